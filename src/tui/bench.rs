//! The way in for the benchmarks of drawing.

use std::time::Instant;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Size;

use super::app::App;
use super::exchange::capabilities::{Capabilities, ColourDepth};
use super::exchange::frame::{PaintRequest, Scene};
use super::exchange::graphics::Picture;
use super::launch::{Launch, Mode};
use super::terminal::encode_afresh;
use super::view;
use super::viewport::layout;
use crate::config::Graphics;
use crate::document::Document;
use crate::document::saving::files::Origin;
use crate::limits::Limit;
use crate::rule::{Edges, Grid, Rule};
use crate::soup::Soup;
use crate::universe::{Settings, Universe};

/// A screen that shows two generations of a soup in turn.
struct Show {
    app: App,
    documents: [Document; 2],
    terminal: Terminal<TestBackend>,
    generation: u64,
}

impl Show {
    fn new(
        screen: Size,
        (width, height): (u64, u64),
        age: u64,
        graphics: Graphics,
    ) -> Result<Self, Limit> {
        let rule = Rule::LIFE.on(Grid::new(width, height, Edges::Dead));
        let open = |age| {
            let soup = Soup::new(1, Soup::DEFAULT_DENSITY);
            let mut universe = Universe::from_soup(soup, rule.area(), rule, Settings::default())?;
            universe.advance(age)?;
            let launch = Launch { origin: Origin::Soup, graphics, ..Launch::bare(universe) };
            Ok(App::new(
                launch,
                screen,
                Capabilities::with_depth(ColourDepth::True),
                Instant::now(),
            ))
        };
        let (app, first) = open(age)?;
        let (_, second) = open(age + 1)?;
        let Ok(terminal) = Terminal::new(TestBackend::new(screen.width, screen.height));
        Ok(Self { app, documents: [first, second], terminal, generation: 0 })
    }

    fn paint_next(&mut self) {
        self.generation += 1;
        let request = PaintRequest {
            viewport: self.app.viewing.camera().viewport(),
            name_object_at: None,
            explain_cell: None,
            wants_counts: false,
            count_cells_in: None,
            wants_graph: false,
            wants_pattern: false,
        };
        let scene = Scene::paint(&mut self.documents[self.generation as usize % 2], request);
        let scene = Scene { generation: self.generation, ..scene };
        self.app.display.end_paint(scene.after(&self.app.display.scene().past()));
    }

    fn draw(&mut self) -> Option<Picture> {
        let picture = view::draw(&mut self.terminal.get_frame(), &self.app);
        self.terminal.swap_buffers();
        picture
    }
}

/// Each call of the result builds a frame of a soup that fills the screen: it paints the next of
/// two generations, colours it and draws everything. With `compares`, ratatui then also finds
/// what has changed and hands that to a terminal in memory.
///
/// # Errors
/// If the soup does not fit in memory.
pub fn frame_builder(width: u16, height: u16, compares: bool) -> Result<impl FnMut(), Limit> {
    let screen = Size::new(width, height);
    let mut show =
        Show::new(screen, layout::soup_size(screen, Mode::Interactive), 0, Graphics::Text)?;
    Ok(move || {
        show.paint_next();
        if compares {
            let Ok(_) = show.terminal.draw(|frame| drop(view::draw(frame, &show.app)));
        } else {
            show.draw();
        }
    })
}

/// Each call of the result paints a soup of 1920x1080 cells in its hundredth generation, a pixel
/// to a cell, and encodes all of it for `graphics`. It gives the number of bytes.
///
/// # Errors
/// If the soup does not fit in memory, or there are no such graphics.
pub fn picture_builder(graphics: &str) -> anyhow::Result<impl FnMut() -> usize + use<>> {
    let graphics = graphics.parse().map_err(anyhow::Error::msg)?;
    // Characters are taken to be 10x20, and two rows are not the canvas's.
    let mut show = Show::new(Size::new(192, 56), (1920, 1080), 100, graphics)?;
    Ok(move || {
        show.paint_next();
        show.draw().map_or(0, |picture| encode_afresh(picture).len())
    })
}
