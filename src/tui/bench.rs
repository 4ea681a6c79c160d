//! The way in for the benchmark of drawing.

use std::sync::mpsc;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Size;

use super::app::{App, Launch};
use super::view::{self, Areas, Depth};
use super::{Opening, camera};
use crate::limits::Limit;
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
    let (columns, rows) = camera::soup_size(Areas::bare(size, false).board.as_size());
    let rule = Rule::LIFE.on(Grid::new(columns, rows, Edges::Dead));
    let soup = || {
        Universe::from_soup(
            Soup { seed: 1, density: Soup::DEFAULT_DENSITY },
            rule.area(),
            rule,
            Settings::default(),
        )
    };
    let mut generations = [soup()?, soup()?];
    generations[1].advance(1)?;

    let launch = Launch { opening: Opening::Soup { fills_screen: true }, ..Launch::bare(soup()?) };
    let mut app = App::new(launch, size, Depth::True, mpsc::channel().0);
    let Ok(mut terminal) = Terminal::new(TestBackend::new(width, height));
    let mut frame = 0;
    Ok(move || {
        frame += 1;
        app.glow.update(&generations[frame % 2].paint(app.look.camera.viewport()), frame as u64);
        if compares {
            let Ok(_) = terminal.draw(|frame| view::draw(frame, &app));
        } else {
            view::draw(&mut terminal.get_frame(), &app);
            terminal.swap_buffers();
        }
    })
}
