//! The status line.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::text::grouped;

use crate::tui::app::App;
use crate::tui::camera::Tracking;

pub(super) const GAP: &str = "  ";
const LONGEST_NAME: usize = 28;

pub(super) fn draw_status(buffer: &mut Buffer, area: Rect, app: &App) {
    let (scene, skin) = (&app.scene, &app.skin);
    let state = if app.is_running {
        Span::styled("running", skin.accent)
    } else {
        Span::styled("paused ", Modifier::BOLD)
    };
    let counts = |format: fn(u128) -> String| {
        format!("{GAP}gen {}{GAP}pop {}", format(scene.generation.into()), format(scene.population))
    };
    let counts = Some(counts(grouped))
        .filter(|exact| exact.len() + 9 <= area.width.into())
        .unwrap_or_else(|| counts(rounded));
    let mut left = Line::from(vec![" ".into(), state, counts.into()]);
    let finding = match (scene.population, scene.period) {
        (0, _) => (scene.generation > 0).then(|| "died out".to_owned()),
        (_, Some(1)) => Some("settled, still".to_owned()),
        (_, period) => period.map(|period| format!("settled, period {}", grouped(period))),
    };
    let object = scene
        .object
        .as_deref()
        .filter(|_| !app.is_running)
        .map(|name| format!("cursor on {}", shortened(name)));
    let unsaved = app.has_unsaved_edits.then(|| Span::raw(format!("{GAP}*unsaved")));
    let findings = [finding, object]
        .into_iter()
        .flatten()
        .map(|finding| Span::styled(format!("{GAP}{finding}"), skin.accent));
    left.extend(unsaved.into_iter().chain(findings));

    // The details that fit, in the order of their importance.
    let mut room = usize::from(area.width).saturating_sub(left.width() + 1);
    let fits = |detail: &String| {
        room.checked_sub(Span::raw(detail).width() + GAP.len()).map(|rest| room = rest).is_some()
    };
    let right =
        Line::from(details(app).into_iter().filter(fits).collect::<Vec<_>>().join(GAP) + " ")
            .right_aligned();
    buffer.set_style(area, skin.bar);
    right.render(area, buffer);
    left.render(area, buffer);
}

fn details(app: &App) -> Vec<String> {
    let (rule, cursor) = (app.scene.rule, app.look.cursor);
    let details = [
        app.title().as_deref().map(shortened),
        Some(rule.transition().to_string()),
        Some(app.pace.speed().to_string()),
        rule.grid().map(|grid| grid.edges.description().to_owned()),
        (app.look.tracking == Tracking::Follow).then(|| "following".to_owned()),
        app.editor.selected().map(|area| format!("selected {}x{}", area.width(), area.height())),
        Some(format!("zoom {}", app.look.camera.zoom)),
        Some(format!("at {cursor}")),
    ];
    details.into_iter().flatten().collect()
}

fn shortened(name: &str) -> String {
    name.char_indices()
        .nth(LONGEST_NAME)
        .map_or(name.to_owned(), |(cut, _)| format!("{}…", &name[..cut]))
}

/// For when the exact number has no room.
pub(super) fn rounded(number: u128) -> String {
    if number < 10_000_000 { grouped(number) } else { format!("{:.2e}", number as f64) }
}
