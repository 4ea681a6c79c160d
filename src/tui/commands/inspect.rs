//! The ways of asking what the cells are.

use std::time::Duration;

use super::time;
use crate::analysis::{self, Identity, Kind};
use crate::document::Document;
use crate::format::viewer_script;
use crate::library::{self, Entry};
use crate::pattern::Pattern;
use crate::render::periods::Periods;
use crate::text::counted;
use crate::tui::app::App;
use crate::tui::exchange::reply::{Reply, Task, TaskKind};
use crate::tui::overlay::page::{Page, Verdict};
use crate::tui::parts::matches::{Future, Matches};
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

fn identifying(title: &'static str, pattern: Pattern, document: &mut Document) -> Task {
    let settings = document.universe().settings();
    let future = Future::of(document);
    let whole = document.pattern();
    let is_whole = pattern.rule == whole.rule && pattern.cells == whole.cells;
    Task::new(TaskKind::Identifying, move |interrupt| {
        match analysis::identify_promptly(&pattern, settings, interrupt, &|_| {}) {
            Ok(identity) => {
                let sentence = identity.in_plain_words(pattern.generation);
                let (story, figures) = (story(&identity, &pattern), report(&identity, &pattern));
                let generation = identity.settles_at.unwrap_or(pattern.generation);
                // What a selection would become alone may never happen among its neighbours.
                let is_real = is_whole || generation == pattern.generation;
                let rows = identity.census.iter().filter(|_| is_real);
                let census =
                    rows.map_while(|row| Matches::new(&row.places, &future, generation)).collect();
                let period = identity.period.filter(|_| identity.kind == Kind::Oscillator);
                let oscillator =
                    period.map(|period| Box::new(Oscillator { pattern, period, future }));
                let verdict =
                    Verdict { sentence, story, figures, census, chosen: None, oscillator };
                Reply::ShowPage(Page::of_verdict(title, verdict))
            }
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

/// What the pattern says of itself, or else what the library says of the object that it is.
fn story(identity: &Identity, pattern: &Pattern) -> Vec<String> {
    const MOST_WORDS: usize = 60;
    let in_library = || {
        let name = identity.name.as_ref().filter(|_| pattern.name().is_none())?;
        let is_it = |entry: &Entry| entry.title.as_ref() == Some(name);
        Some(library::built_in().into_iter().find(is_it)?.read().ok()?.pattern.about)
    };
    let about = in_library().unwrap_or_else(|| pattern.about.clone());
    // The first comment of a built-in pattern is a verdict, which the figures give already.
    let is_proved = identity.kind != Kind::Unsettled || !identity.growth.is_empty();
    let repeats_verdict = is_proved && library::built_in_described_as(&about).is_some();
    let prose = viewer_script::prose(&about.comments[usize::from(repeats_verdict)..]);
    let mut words: Vec<&str> = prose.split_whitespace().collect();
    if words.len() > MOST_WORDS {
        words.splice(MOST_WORDS.., ["…"]);
    }
    let credit =
        about.author.as_ref().map(|author| format!("By {}.", author.trim_end_matches('.')));
    [words.join(" ")].into_iter().filter(|text| !text.is_empty()).chain(credit).collect()
}

fn report(identity: &Identity, pattern: &Pattern) -> Vec<String> {
    let mut lines = identity.report();
    if identity.kind == Kind::Settles && identity.settles_at == Some(pattern.generation) {
        lines[0] = format!("has settled, with {}", counted(pattern.population(), "cell"));
    }
    lines
}
