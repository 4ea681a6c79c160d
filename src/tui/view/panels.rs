//! The panels around the canvas: the population graph, the explanation and the tour's caption.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{
    Axis, Block, Borders, Chart, Dataset, GraphType, Padding, Paragraph, Widget, Wrap,
};

use super::canvas::glyph::plain_mark;
use super::widgets::rounded;
use crate::analysis::explain::{Counts, Fate, has_four_rules, why_no_first_pass};
use crate::document::time::graph::Graph;
use crate::render::dot::{Dot, Mark};
use crate::tui::input::action::Action;
use crate::tui::input::keymap::Keymap;
use crate::tui::lesson::Piece;
use crate::tui::parts::display::Display;
use crate::tui::parts::tour::Tour;
use crate::tui::parts::viewing::Viewing;
use crate::tui::styles::Styles;
use crate::tui::viewport::layout::Numbers;
use crate::tui::viewport::zoom::Zoom;

pub(super) fn draw_graph(buffer: &mut Buffer, area: Rect, graph: &Graph, styles: &Styles) {
    let samples = graph.samples();
    let (Some(&(first, _)), Some(&(last, _))) = (samples.first(), samples.last()) else { return };
    let populations = || samples.iter().map(|&(_, population)| population);
    let least = populations().min().unwrap_or(0);
    let most = populations().max().unwrap_or(0);
    let points: Vec<_> = samples
        .iter()
        .map(|&(generation, population)| ((generation - first) as f64, (population - least) as f64))
        .collect();
    let title =
        format!(" population, generation {} to {} ", rounded(first.into()), rounded(last.into()));
    let line = Dataset::default()
        .marker(Marker::Braille)
        .graph_type(GraphType::Line)
        .style(styles.accent.remove_modifier(Modifier::BOLD));
    Chart::new(vec![line.data(&points)])
        .block(Block::new().borders(Borders::TOP).border_style(styles.faint).title(title))
        .x_axis(Axis::default().bounds([0.0, ((last - first) as f64).max(1.0)]))
        .y_axis(
            Axis::default()
                .bounds([0.0, ((most - least) as f64).max(1.0)])
                .labels([least, most.max(least + 1)].map(|label| format!(" {}", rounded(label))))
                .style(styles.faint),
        )
        .style(styles.text)
        .render(area, buffer);
}

pub(super) fn draw_explanation(
    buffer: &mut Buffer,
    area: Rect,
    display: &Display,
    viewing: &Viewing,
    keymap: &Keymap,
    styles: &Styles,
) {
    let sentence =
        display.scene().explanation.as_deref().unwrap_or("Move the cursor onto the grid.");
    let has_numbers = display.camera().zoom >= Zoom::ONE_ROW;
    let is_signed = viewing.panels().explanation == Some(Numbers::Signed);
    let has_four_rules = has_four_rules(display.scene().rule.transition());
    let legend = legend(has_four_rules, if has_numbers && is_signed { "-3" } else { "+" }, styles);
    let method = if display.scene().counts.as_ref().is_some_and(Counts::is_too_large) {
        " Too many cells are in view to count so wide a neighbourhood for each.".to_owned()
    } else if !has_numbers {
        format!(" Zoom in with {} to see each cell's count.", keymap.key(Action::ZoomIn))
    } else if is_signed && let Some(reason) = why_no_first_pass(display.scene().rule.transition()) {
        format!(" No values: {reason}.")
    } else if is_signed {
        let key = keymap.key(Action::Explain);
        format!(" The in-place stepper's values: 1 + count if alive, -count if dead. {key} closes.")
    } else if display.scene().rule.transition().larger().is_some() {
        " Each number counts a cell's live neighbours. Counts above 9 are not drawn.".to_owned()
    } else if viewing.panels().caption {
        " Each number counts a cell's live neighbours.".to_owned()
    } else {
        let key = keymap.key(Action::Explain);
        format!(" Each number counts a cell's live neighbours. {key} shows the stepper's values.")
    };
    let lines = vec![
        Line::styled(format!(" {sentence}"), Modifier::BOLD),
        legend,
        Line::styled(method, styles.faint),
    ];
    Paragraph::new(lines).render(area, buffer);
}

/// How each fate looks. `born` is the sign in a cell that is about to be.
fn legend(has_four_rules: bool, born: &str, styles: &Styles) -> Line<'static> {
    let fates: &[_] = if has_four_rules {
        &[
            (Fate::Lonely, "loneliness 0 or 1"),
            (Fate::Survives, "survival 2 or 3"),
            (Fate::Crowded, "crowding 4 or more"),
            (Fate::Born, "birth 3"),
        ]
    } else {
        &[(Fate::Survives, "survives"), (Fate::Dies, "dies"), (Fate::Born, "will be born")]
    };
    let entry = |&(fate, words): &(Fate, &str)| {
        let mark = Mark::Fate(fate);
        let sample = match plain_mark(Dot { mark, ..Dot::default() }) {
            _ if fate == Fate::Born => format!(" {born}"),
            Some(symbol) if styles.is_plain => format!(" {symbol}"),
            _ => " ██".to_owned(),
        };
        [Span::styled(sample, styles.mark(mark)), Span::raw(format!(" {words} "))]
    };
    fates.iter().flat_map(entry).collect()
}

/// The present stop of the tour.
pub(super) fn draw_caption(
    buffer: &mut Buffer,
    area: Rect,
    tour: &Tour,
    keymap: &Keymap,
    styles: &Styles,
) {
    let Some(stop) = tour.stops().get(tour.index()) else { return };
    let place = format!(" {} of {} ", tour.index() + 1, tour.stops().len());
    let mut lines = vec![Line::styled(stop.title.as_str(), styles.accent)];
    let span = |piece: &Piece| match piece {
        Piece::Words(_) => Span::raw(piece.text(keymap)),
        Piece::Key(_) => Span::styled(piece.text(keymap), styles.accent),
    };
    for paragraph in &stop.paragraphs {
        lines.extend([Line::default(), paragraph.iter().map(span).collect()]);
    }
    let border = if area.x > 0 { Borders::LEFT } else { Borders::TOP };
    let block = Block::new()
        .borders(border)
        .border_style(styles.faint)
        .padding(Padding::horizontal(1))
        .title(place);
    Paragraph::new(lines).wrap(Wrap { trim: true }).block(block).render(area, buffer);
}
