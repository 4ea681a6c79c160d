//! The ways of asking what the cells are.

use std::time::Duration;

use super::App;
use crate::analysis::{self, Identity, Kind};
use crate::limits::Interrupt;
use crate::pattern::Pattern;
use crate::text::counted;
use crate::tui::camera::Zoom;
use crate::tui::overlay::{Overlay, Page};
use crate::universe::Settings;

/// A page is wrapped anew for each frame.
const MOST_TEXT: usize = 100_000;
/// After this long, a pattern is reported as not settled after the generations seen so far.
const LONGEST_SEARCH: Duration = Duration::from_secs(20);

impl App {
    /// Pauses and comes close enough to read the numbers, which is what a first look needs.
    pub(super) fn toggle_explain(&mut self) {
        self.look.explains = !self.look.explains;
        if self.look.explains {
            self.pause();
            // A camera that follows the pattern leaves the cursor behind.
            if !self.look.camera.visible().contains(self.look.cursor) {
                self.place_cursor(self.look.camera.centre);
            }
            if self.look.camera.zoom < Zoom::BLOCKS {
                self.zoom(1);
                self.look.camera.zoom = Zoom::BLOCKS;
            }
        }
    }

    pub(super) fn show_info(&mut self) {
        self.with_world(
            |world| Ok(world.pattern()),
            |app, pattern| {
                let mut room = MOST_TEXT;
                let fitting = |line: String| {
                    let start: String = line.chars().take(room.checked_sub(1)?).collect();
                    room = room.saturating_sub(start.len().max(50));
                    Some(start)
                };
                let lines = pattern.description(None).into_iter().map_while(fitting).collect();
                app.overlay = Some(Overlay::Page(Page::new("About this pattern", lines)));
            },
        );
    }

    /// A selection is identified as it would be alone on the plane.
    pub(super) fn identify(&mut self) {
        let selection = self.editor.selected();
        self.pause();
        self.with_world(
            |world| Ok((world.pattern(), world.universe().settings())),
            move |app, (whole, settings)| match selection {
                Some(area) => app.start_identifying("The selection", whole.excerpt(area), settings),
                None => app.start_identifying("The pattern", whole, settings),
            },
        );
    }

    fn start_identifying(&mut self, title: &'static str, pattern: Pattern, settings: Settings) {
        if pattern.population() == 0 {
            return self.say("there are no live cells to identify");
        }
        let work = move |interrupt: &Interrupt| {
            analysis::identify(
                &pattern,
                analysis::DEFAULT_LIMIT,
                settings,
                &interrupt.or_after(LONGEST_SEARCH),
            )
            .map(|identity| report(&identity, &pattern))
        };
        self.start_task("identifying", work, move |app, outcome| match outcome {
            Ok(lines) => {
                app.overlay.get_or_insert(Overlay::Page(Page::new(title, lines)));
            }
            Err(limit) => app.warn(limit),
        });
    }
}

fn report(identity: &Identity, pattern: &Pattern) -> Vec<String> {
    let mut lines = identity.report();
    if identity.kind == Kind::Settles && identity.settles_at == Some(pattern.generation) {
        lines[0] = format!("has settled, with {}", counted(pattern.population(), "cell"));
    }
    lines
}
