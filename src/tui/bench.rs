//! The way in for the benchmark of drawing.

use std::time::Instant;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Size;

use super::app::App;
use super::capabilities::{Capabilities, ColourDepth};
use super::frame::{PaintRequest, Scene};
use super::launch::{Launch, Mode};
use super::{layout, view};
use crate::document::origin::Origin;
use crate::limits::{Interrupt, Limit};
use crate::rule::{Edges, Grid, Rule};
use crate::soup::Soup;
use crate::universe::{Settings, Universe};

/// Each call of the result builds a frame of a soup that fills the screen: it paints the next of
/// two generations, colours it and draws everything. With `compares`, ratatui then also finds
/// what has changed and hands that to a terminal in memory.
///
/// # Errors
/// If the soup does not fit in memory.
pub fn frame_builder(width: u16, height: u16, compares: bool) -> Result<impl FnMut(), Limit> {
    let size = Size::new(width, height);
    let (columns, rows) = layout::soup_size(size, Mode::Interactive);
    let rule = Rule::LIFE.on(Grid::new(columns, rows, Edges::Dead));
    let open = || {
        let soup = Soup::new(1, Soup::DEFAULT_DENSITY);
        let universe = Universe::from_soup(soup, rule.area(), rule, Settings::default())?;
        let launch = Launch { origin: Origin::Soup, ..Launch::bare(universe) };
        Ok(App::new(launch, size, Capabilities::with_depth(ColourDepth::True), Instant::now()))
    };
    let (mut app, first) = open()?;
    let (_, mut second) = open()?;
    second.step(1, &Interrupt::default())?;
    let mut documents = [first, second];
    let request = PaintRequest {
        viewport: app.viewing.camera().viewport(),
        name_object_at: None,
        explain_cell: None,
        wants_counts: false,
        count_cells_in: None,
        wants_graph: false,
        wants_pattern: false,
    };

    let Ok(mut terminal) = Terminal::new(TestBackend::new(width, height));
    let mut generation = 0;
    Ok(move || {
        generation += 1;
        let scene = Scene::paint(&mut documents[generation as usize % 2], request);
        app.display.end_paint(Scene { generation, ..scene }.after(&app.display.scene().past()));
        if compares {
            let Ok(_) = terminal.draw(|frame| drop(view::draw(frame, &app)));
        } else {
            view::draw(&mut terminal.get_frame(), &app);
            terminal.swap_buffers();
        }
    })
}
