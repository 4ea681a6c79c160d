//! The status line.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::widgets::{GAP, rounded, state_in_words};
use crate::geometry::Point;
use crate::text::grouped;
use crate::tui::camera::Tracking;
use crate::tui::frame::Scene;
use crate::tui::parts::editor::Editor;
use crate::tui::parts::playback::Playback;
use crate::tui::parts::viewing::Viewing;
use crate::tui::styles::Styles;

const LONGEST_NAME: usize = 28;

pub(super) fn draw(
    buffer: &mut Buffer,
    area: Rect,
    scene: &Scene,
    viewing: &Viewing,
    playback: &Playback,
    editor: &Editor,
    styles: &Styles,
) {
    let mut left = essentials(scene, playback, area.width, styles);
    if let Some(state) = state_under(viewing.cursor(), scene)
        && !playback.is_running()
    {
        let words = state_in_words(scene.rule.transition(), state);
        left.push_span(Span::styled(format!("{GAP}on {words}"), styles.accent));
    }
    let mut room = usize::from(area.width).saturating_sub(left.width() + 1);
    let mut fitting = Vec::new();
    for detail in details(scene, viewing, playback, editor) {
        if let Some(rest) = room.checked_sub(Span::raw(&detail).width() + GAP.len()) {
            room = rest;
            fitting.push(detail);
        }
    }
    buffer.set_style(area, styles.status);
    Line::from(fitting.join(GAP) + " ").right_aligned().render(area, buffer);
    left.render(area, buffer);
}

fn essentials(scene: &Scene, playback: &Playback, width: u16, styles: &Styles) -> Line<'static> {
    let state = if playback.is_running() {
        Span::styled("running", styles.accent)
    } else {
        Span::styled("paused ", Modifier::BOLD)
    };
    let counts_with = |format: fn(u128) -> String| {
        format!("{GAP}gen {}{GAP}pop {}", format(scene.generation.into()), format(scene.population))
    };
    let mut counts = counts_with(grouped);
    if state.width() + counts.len() + 2 > width.into() {
        counts = counts_with(rounded);
    }
    let mut line = Line::from(vec![" ".into(), state, counts.into()]);
    if scene.has_unsaved_edits {
        line.push_span(format!("{GAP}*unsaved"));
    }
    if scene.is_autosave_failing {
        line.push_span(Span::styled(
            format!("{GAP}autosave failed"),
            styles.status.fg(styles.warning.fg.unwrap_or_default()),
        ));
    }
    if let Some(ending) = ending(scene) {
        line.push_span(Span::styled(format!("{GAP}{ending}"), styles.accent));
    }
    if let Some(name) = &scene.object
        && !playback.is_running()
    {
        line.push_span(Span::styled(format!("{GAP}cursor on {}", shortened(name)), styles.accent));
    }
    line
}

/// `None` for an empty cell, under a rule of two states, and from too far out to tell.
fn state_under(cursor: Point, scene: &Scene) -> Option<u8> {
    let viewport = scene.raster.viewport;
    if scene.rule.states() == 2 || viewport.shift > 0 {
        return None;
    }
    let state = scene.raster.state(viewport.index(viewport.place(cursor))?);
    (state > 0).then_some(state)
}

/// What the cells have come to, once that is known.
fn ending(scene: &Scene) -> Option<String> {
    if scene.population == 0 {
        return (scene.generation > 0).then(|| "died out".to_owned());
    }
    Some(match scene.period? {
        1 => "settled, still".to_owned(),
        period => format!("settled, period {}", grouped(period)),
    })
}

/// In the order of their importance.
fn details(scene: &Scene, viewing: &Viewing, playback: &Playback, editor: &Editor) -> Vec<String> {
    let selected = editor.selected(viewing.cursor());
    let details = [
        (editor.drawing_state() > 1).then(|| format!("drawing state {}", editor.drawing_state())),
        scene.title.as_deref().map(shortened),
        Some(shortened(&scene.rule.transition().to_string())),
        Some(playback.speed().to_string()),
        scene.rule.grid().map(|grid| grid.edges.description().to_owned()),
        (viewing.tracking() == Tracking::Follow).then(|| "following".to_owned()),
        selected.map(|area| format!("selected {}x{}", area.width(), area.height())),
        Some(format!("zoom {}", viewing.camera().zoom)),
        Some(format!("at {}", viewing.cursor())),
    ];
    details.into_iter().flatten().collect()
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((cut, _)) => format!("{}…", &name[..cut]),
        None => name.to_owned(),
    }
}
