//! The tools, text, a first glider, and clicking the hints.

use crossterm::event::MouseButton::Left;
use crossterm::event::MouseEventKind::{Down, Drag, Moved, Up};

use super::{ColourDepth, Launch, User};
use crate::document::saving::files::Origin;
use crate::rule::{Edges, Grid, Rule};
use crate::soup::Soup;
use crate::universe::{Settings, Universe};

const DRAW_GLIDER: &str = "Enter l j Enter j Enter h Enter h Enter";

fn at_soup(has_default_edges: bool) -> User {
    let rule = Rule::LIFE.on(Grid::new(80, 44, Edges::Dead));
    let soup = Universe::from_soup(Soup::new(1, 0.3), rule.area(), rule, Settings::default());
    let launch = Launch { origin: Origin::Soup, has_default_edges, ..Launch::bare(soup.unwrap()) };
    User::launching(launch, ColourDepth::None)
}

/// A cell is two columns wide and one row high.
fn at_blank() -> User {
    let mut user = at_soup(true);
    user.presses("c");
    user
}

impl User {
    fn drags(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        self.points(Down(Left), from.0, from.1).points(Drag(Left), to.0, to.1);
        self.points(Up(Left), to.0, to.1)
    }

    fn clicks(&mut self, column: u16, row: u16) -> &mut Self {
        self.points(Down(Left), column, row).points(Up(Left), column, row)
    }

    #[track_caller]
    fn clicks_hint(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        let (before, _) = screen.lines().last().unwrap().split_once(text).expect(&screen);
        self.clicks(before.chars().count() as u16, 23)
    }
}

#[test]
fn a_drag_from_a_live_cell_draws_and_only_a_click_or_the_eraser_erases() {
    let mut user = at_blank();
    user.drags((0, 0), (0, 2)).drags((4, 0), (4, 2)).drags((0, 1), (4, 1));
    assert_eq!(user.cells(), "O.O/OOO/O.O");
    assert_eq!(user.clicks(2, 1).cells(), "O.O/O.O/O.O");
    assert_eq!(user.presses("_").drags((2, 1), (8, 1)).cells(), "O.O/O../O.O");
    assert_eq!(user.presses("u u").cells(), "O.O/OOO/O.O");
}

#[test]
fn a_figure_is_previewed_and_then_drawn_by_drag_clicks_or_keys_in_one_step() {
    let figures = [("\\", "O.../.OO./...O"), ("#", "OOOO/O..O/OOOO"), ("(", ".OO./O..O/.OO.")];
    for (tool, expected) in figures {
        let mut user = at_blank();
        assert_eq!(user.presses(tool).drags((2, 1), (8, 3)).cells(), expected);
        assert_eq!(user.presses("u").clicks(2, 1).points(Moved, 8, 3).sees("4x3").cells(), "");
        assert_eq!(user.clicks(8, 3).cells(), expected);
        assert_eq!(user.presses("u Enter 3 l 2 j Enter").cells(), expected);
        assert_eq!(user.presses("u Enter l Esc Esc Enter").cells(), "O");
    }
}

#[test]
fn filling_inverting_and_tiling_are_one_step_each() {
    let mut user = at_blank();
    user.presses("#").drags((0, 0), (4, 2)).presses("&").clicks(20, 9).sees("not enclosed");
    assert_eq!(user.clicks(2, 1).cells(), "OOO/OOO/OOO");
    assert_eq!(user.presses("u Esc Ctrl-A ~").cells(), "O");
    assert_eq!(user.presses("Esc v 4 l").answers("*", "1").cells(), "O.O.O");
    assert_eq!(user.presses("u u").cells(), "OOO/O.O/OOO");
}

#[test]
fn a_first_glider_flies_for_ever_in_view() {
    let mut user = at_soup(true);
    user.presses("r c").presses(DRAW_GLIDER).presses("Space");
    while user.pattern().generation < 200 {
        let cells = user.waits(70).pattern().cells;
        assert!(cells.population() == 5 && cells.fits(user.app.viewing.camera().visible()));
    }
}

#[test]
fn edges_that_were_asked_for_outlast_clearing_and_show() {
    at_soup(false).presses("r c").sees("80x44 grid").presses(DRAW_GLIDER).sees("dead edges");
    assert!(at_soup(true).presses("w r c").pattern().rule.grid().is_some());
    assert!(at_soup(true).presses("w u c r c").pattern().rule.grid().is_none());
    assert!(User::opening("example-1").presses("c").pattern().rule.grid().is_some());
}

#[test]
fn typed_text_becomes_a_ghost() {
    let mut user = at_blank();
    user.answers("\"", "猫").sees("the font has no").presses("Esc");
    user.answers("\"", "Hi").sees("Enter stamp").presses("Enter");
    assert_eq!(user.cells(), "O...O.O/O...O../O...O.O/OOOOO.O/O...O.O/O...O.O/O...O.O");
}

#[test]
fn a_click_on_a_hint_presses_its_key() {
    for depth in [ColourDepth::None, ColourDepth::True] {
        let mut user = User::launching(super::launch("glider"), depth);
        user.clicks_hint("step").clicks_hint("n b").sees("gen 2").clicks_hint("b step");
        user.sees("gen 1").clicks_hint("help").sees("Watch").clicks_hint("close");
        user.does_not_see("Watch").presses("D").clicks_hint("ellipse").sees("two corners");
        // The words of a message or a question are no keys.
        user.presses("Esc m").clicks_hint("v starts").does_not_see("selected");
        user.presses("N").clicks_hint("a step").sees("1, 30 or");
    }
}

#[test]
fn a_density_lasts_for_later_soups() {
    let mut user = at_soup(true);
    user.answers("%", "101").sees("from 0 to 100").presses("Esc");
    assert_eq!(user.answers("%", "100%").pattern().population(), 80 * 44);
    assert!((250..450).contains(&user.answers("%", "10").presses("r").pattern().population()));
}
