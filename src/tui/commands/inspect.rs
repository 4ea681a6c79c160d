//! The ways of asking what the cells are.

use std::time::Duration;

use super::time;
use crate::analysis::{self, Identity, Kind};
use crate::document::Document;
use crate::pattern::Pattern;
use crate::render::periods::Periods;
use crate::text::counted;
use crate::tui::app::App;
use crate::tui::exchange::reply::{Reply, Task, TaskKind};
use crate::tui::overlay::page::Page;
use crate::tui::parts::period_colours::Colouring;
use crate::tui::parts::period_colours::Oscillator;
use crate::tui::viewport::layout::{Numbers, Panels};
use crate::tui::viewport::zoom::Zoom;

/// After this long, an oscillator counts as too large to colour.
const LONGEST_COLOURING: Duration = Duration::from_secs(20);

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
        Ok(Reply::StartTask(identifying(title, pattern, document)))
    });
}

fn identifying(title: &'static str, pattern: Pattern, document: &Document) -> Task {
    let settings = document.universe().settings();
    let timeline = document.timeline_id();
    let keyframe = document.latest_keyframe().clone();
    Task::new(TaskKind::Identifying, move |interrupt| {
        match analysis::identify_promptly(&pattern, settings, interrupt, &|_| {}) {
            Ok(identity @ Identity { kind: Kind::Oscillator, period: Some(period), .. }) => {
                let lines = report(&identity, &pattern);
                let oscillator = Oscillator { pattern, period, timeline, keyframe };
                Reply::ShowPage(Page::of_oscillator(title, lines, oscillator))
            }
            Ok(identity) => Reply::ShowPage(Page::new(title, report(&identity, &pattern))),
            Err(limit) => Reply::Warn(limit.to_string()),
        }
    })
}

pub(super) fn colour_by_period(app: &mut App, oscillator: Oscillator) {
    let settings = app.settings().engine;
    app.start_task(Task::new(TaskKind::Identifying, move |interrupt| {
        let interrupt = interrupt.or_after(LONGEST_COLOURING);
        match analysis::cell_periods(&oscillator.pattern, oscillator.period, settings, &interrupt) {
            Some(rising) => {
                let periods = Periods::new(rising);
                Reply::PeriodsFound(Box::new(Colouring { oscillator, periods }))
            }
            None => Reply::Warn("this oscillator is too large to colour by period".to_owned()),
        }
    }));
}

pub(in crate::tui) fn periods_found(app: &mut App, colouring: Colouring) {
    // A selection would hide the colours.
    app.editor.deselect();
    app.period_colours.show(colouring);
    // The next scene tells whether the cells have been changed meanwhile.
    app.display.mark_stale();
}

fn report(identity: &Identity, pattern: &Pattern) -> Vec<String> {
    let mut lines = identity.report();
    if identity.kind == Kind::Settles && identity.settles_at == Some(pattern.generation) {
        lines[0] = format!("has settled, with {}", counted(pattern.population(), "cell"));
    }
    lines
}
