//! The ways of asking what the cells are.

use super::App;
use crate::analysis::{self, Identity, Kind};
use crate::text::counted;
use crate::tui::camera::Zoom;
use crate::tui::overlay::{Overlay, Page};
use crate::{Pattern, Settings};

const MOST_COMMENTS: usize = 2000;

impl App {
    /// Pauses and comes close enough to read the numbers, which is what a first look needs.
    pub(super) fn toggle_explain(&mut self) {
        self.look.explains = !self.look.explains;
        if self.look.explains {
            self.pause();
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
                let lines = pattern.description(None).into_iter().take(MOST_COMMENTS).collect();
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
        let work = move |interrupt: &_| {
            analysis::identify(&pattern, analysis::DEFAULT_LIMIT, settings, interrupt)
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
