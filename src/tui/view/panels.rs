//! The two panels under the board: the population graph and the explanation.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::Axis;
use ratatui::widgets::{Block, Borders, Chart, Dataset, GraphType, Paragraph, Widget};

use super::status::rounded;
use crate::analysis::explain::Fate;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::camera::Zoom;

pub(super) fn draw_graph(buffer: &mut Buffer, area: Rect, app: &App) {
    let samples = app.scene.graph.as_ref().map_or(&[][..], |graph| graph.samples());
    let (Some(&(first, _)), Some(&(last, _))) = (samples.first(), samples.last()) else { return };
    let (least, most) = samples.iter().fold((u128::MAX, 0), |(least, most), &(_, population)| {
        (population.min(least), population.max(most))
    });
    let points: Vec<_> = samples
        .iter()
        .map(|&(generation, population)| ((generation - first) as f64, (population - least) as f64))
        .collect();
    let title =
        format!(" population, generation {} to {} ", rounded(first.into()), rounded(last.into()));
    let line = Dataset::default()
        .marker(Marker::Braille)
        .graph_type(GraphType::Line)
        .style(app.skin.accent.remove_modifier(Modifier::BOLD));
    Chart::new(vec![line.data(&points)])
        .block(Block::new().borders(Borders::TOP).border_style(app.skin.faint).title(title))
        .x_axis(Axis::default().bounds([0.0, ((last - first) as f64).max(1.0)]))
        .y_axis(
            Axis::default()
                .bounds([0.0, ((most - least) as f64).max(1.0)])
                .labels([least, most.max(least + 1)].map(|label| format!(" {}", rounded(label))))
                .style(app.skin.faint),
        )
        .style(app.skin.text)
        .render(area, buffer);
}

pub(super) fn draw_explanation(buffer: &mut Buffer, area: Rect, app: &App) {
    let skin = &app.skin;
    let sentence = app.scene.explanation.as_deref().unwrap_or("Move the cursor onto the grid.");
    let has_numbers = app.look.camera.zoom >= Zoom::BLOCKS;
    let swatch = |fate, plain: &'static str| {
        Span::styled(if skin.is_plain { plain } else { " ██" }, Style::new().fg(skin.fate(fate)))
    };
    let born = if has_numbers { " -3" } else { " +" };
    let legend = Line::from(vec![
        swatch(Fate::Born, born),
        " will be born ".into(),
        swatch(Fate::Survives, " ██"),
        " survives ".into(),
        swatch(Fate::Dies, " x"),
        " dies".into(),
    ]);
    let method = match has_numbers {
        true => {
            " A live cell shows 1 plus its live neighbours, a dead cell 0 minus them.".to_owned()
        }
        false => {
            format!(" Zoom in with {} to see each cell's count.", app.keymap.key(Action::ZoomIn))
        }
    };
    let lines = vec![
        Line::styled(format!(" {sentence}"), Modifier::BOLD),
        legend,
        Line::styled(method, skin.faint),
    ];
    Paragraph::new(lines).render(area, buffer);
}
