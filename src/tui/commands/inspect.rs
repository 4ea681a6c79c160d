//! The ways of asking what the cells are.

use std::time::Duration;

use super::time;
use crate::analysis::{self, Identity, Kind};
use crate::pattern::Pattern;
use crate::text::counted;
use crate::tui::app::App;
use crate::tui::layout::{Numbers, Panels};
use crate::tui::overlay::page::Page;
use crate::tui::reply::{Reply, Task, TaskKind};
use crate::tui::zoom::Zoom;
use crate::universe::Settings;

/// After this long, a pattern is reported as not settled after the generations seen so far.
const LONGEST_SEARCH: Duration = Duration::from_secs(20);

pub(super) fn toggle_graph(app: &mut App) {
    let panels = app.viewing.panels();
    app.viewing.set_panels(Panels { graph: !panels.graph, ..panels });
}

/// Opening it pauses and comes close enough to read the numbers, which is what a first look needs.
pub(super) fn next_explanation(app: &mut App) {
    let panels = app.viewing.panels();
    if panels.explanation.is_none() {
        time::pause(app);
        let camera = app.viewing.camera();
        // A camera that follows the pattern leaves the cursor behind.
        if !camera.visible().contains(app.viewing.cursor()) {
            app.viewing.place_cursor(camera.centre);
        }
        if camera.zoom < Zoom::ONE_ROW {
            app.viewing.zoom_to(Zoom::ONE_ROW);
        }
    }
    let explanation = match panels.explanation {
        None => Some(Numbers::Neighbours),
        Some(Numbers::Neighbours) => Some(Numbers::Signed),
        Some(Numbers::Signed) => None,
    };
    app.viewing.set_panels(Panels { explanation, ..panels });
}

/// A selection is identified as it would be alone on the plane.
pub(super) fn identify(app: &mut App) {
    let selection = app.selected();
    time::pause(app);
    app.on_document(move |document| {
        let (title, pattern) = match selection {
            Some(area) => ("The selection", document.pattern().excerpt(area)),
            None => ("The pattern", document.pattern()),
        };
        if pattern.population() == 0 {
            return Ok(Reply::Say("there are no live cells to identify".to_owned()));
        }
        Ok(Reply::StartTask(identifying(title, pattern, document.universe().settings())))
    });
}

fn identifying(title: &'static str, pattern: Pattern, settings: Settings) -> Task {
    Task::new(TaskKind::Identifying, move |interrupt| {
        let interrupt = interrupt.or_after(LONGEST_SEARCH);
        match analysis::identify(&pattern, analysis::DEFAULT_LIMIT, settings, &interrupt) {
            Ok(identity) => Reply::ShowPage(Page::new(title, report(&identity, &pattern))),
            Err(limit) => Reply::Warn(limit.to_string()),
        }
    })
}

fn report(identity: &Identity, pattern: &Pattern) -> Vec<String> {
    let mut lines = identity.report();
    if identity.kind == Kind::Settles && identity.settles_at == Some(pattern.generation) {
        lines[0] = format!("has settled, with {}", counted(pattern.population(), "cell"));
    }
    lines
}
