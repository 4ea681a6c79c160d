//! The two panels under the canvas: the population graph and the explanation.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Axis, Block, Borders, Chart, Dataset, GraphType, Paragraph, Widget};

use super::widgets::rounded;
use crate::analysis::explain::{Counts, Fate, why_no_first_pass};
use crate::document::time::graph::Graph;
use crate::render::dot::Mark;
use crate::tui::input::action::Action;
use crate::tui::input::keymap::Keymap;
use crate::tui::parts::display::Display;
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
    let swatch = |fate, plain: &'static str| {
        Span::styled(
            if styles.is_plain { plain } else { " ██" },
            Style::new().fg(styles.mark(Mark::Fate(fate))),
        )
    };
    let born = if has_numbers && is_signed { " -3" } else { " +" };
    let legend = Line::from(vec![
        swatch(Fate::Born, born),
        " will be born ".into(),
        swatch(Fate::Survives, " ██"),
        " survives ".into(),
        swatch(Fate::Dies, " x"),
        " dies".into(),
    ]);
    let method = if display.scene().counts.as_ref().is_some_and(Counts::is_too_large) {
        " Too many cells are in view to count so wide a neighbourhood for each.".to_owned()
    } else if !has_numbers {
        format!(" Zoom in with {} to see each cell's count.", keymap.key(Action::ZoomIn))
    } else if is_signed && let Some(reason) = why_no_first_pass(display.scene().rule.transition()) {
        format!(" No values: {reason}.")
    } else if is_signed {
        " The in-place stepper's values: 1 + neighbours if alive, -neighbours if dead.".to_owned()
    } else if display.scene().rule.transition().larger().is_some() {
        " Each number counts a cell's live neighbours. Counts above 9 are not drawn.".to_owned()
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
