use std::collections::BTreeSet;

use proptest::prelude::*;

use super::*;
use crate::cells::Node;
use crate::testing::{classic, naive_states, pattern, picture, rule, seeded};
use crate::universe::Settings;

type Set = BTreeSet<(i64, i64, u8)>;

fn set(cells: impl IntoIterator<Item = Cell>) -> Set {
    cells.into_iter().map(|(place, state)| (place.x, place.y, state)).collect()
}

fn part(pattern: &Pattern) -> Part {
    Part::of(pattern, Settings::default(), &Interrupt::default()).unwrap()
}

fn found(wanted: &Pattern, within: &Pattern) -> Result<Copies, Unfinished> {
    find(&part(wanted), within, &Interrupt::default())
}

fn oriented((Point { x, y }, state): Cell, turn: usize) -> Cell {
    let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
    (Point::new(if turn & 1 == 0 { x } else { -x }, if turn & 2 == 0 { y } else { -y }), state)
}

/// Tries each shape on each live cell.
fn naive_find(shapes: &[Vec<Cell>], within: &Pattern) -> BTreeSet<Set> {
    let all = within.cells.points_with_states();
    let states: rustc_hash::FxHashMap<Point, u8> = all.iter().copied().collect();
    let mut copies = BTreeSet::new();
    for (shape, &(start, _)) in shapes.iter().flat_map(|s| all.iter().map(move |cell| (s, cell))) {
        let (dx, dy) = (start.x - shape[0].0.x, start.y - shape[0].0.y);
        let lies_there = |&(place, state): &Cell| {
            within.rule.resolve(place.offset(dx, dy)).filter(|at| states.get(at) == Some(&state))
        };
        let Some(own) = shape.iter().map(lies_there).collect::<Option<Vec<_>>>() else { continue };
        let mut around =
            own.iter().flat_map(|at| at.neighbours()).filter_map(|at| within.rule.resolve(at));
        if around.all(|at| own.contains(&at) || !states.contains_key(&at)) {
            copies.insert(set(own.iter().map(|at| (*at, states[at]))));
        }
    }
    copies
}

/// Each with its period.
const PARTS: [(&str, usize); 7] = [
    ("bo$2bo$3o!", 4),
    ("3o!", 2),
    ("2o$obo$2bo$2b2o!", 1),
    ("o!", 1),
    ("2bo4bo$2ob4ob2o$2bo4bo!", 15),
    ("2o$2o5$70b3o!", 2),
    ("x = 2, y = 2, rule = /2/3\n2A$2B!", 1),
];

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn finds_what_a_naive_search_does(
        which in 0..PARTS.len(),
        grid in prop::sample::select(vec!["", ":T140,90", ":P140,90", ":T0,90"]),
        planted in prop::collection::vec((0..120usize, -70..70i64, -45..45i64), 1..24),
        noise in prop::collection::vec((0..24usize, -4..5i64, -2..5i64), 0..24),
    ) {
        let (wanted, period) = (pattern(PARTS[which].0), PARTS[which].1);
        let mut phase = wanted.cells.points_with_states();
        let mut shapes = Vec::new();
        for _ in 0..period {
            shapes.extend((0..8).map(|turn| Vec::from_iter(phase.iter().map(|&c| oriented(c, turn)))));
            phase = naive_states(&phase, wanted.rule, 0);
        }
        let rule = rule(&format!("{}{grid}", wanted.rule));
        let mut cells = rustc_hash::FxHashMap::default();
        for &(shape, x, y) in &planted {
            let moved = shapes[shape % shapes.len()].iter().map(|&cell| stepper::moved(cell, x, y));
            cells.extend(moved.filter_map(|(at, state)| Some((rule.resolve(at)?, state))));
        }
        // Stray cells spoil some of the copies.
        for (which, dx, dy) in noise {
            let (shape, x, y) = planted[which % planted.len()];
            let near = shapes[shape % shapes.len()][0].0.offset(x + dx, y + dy);
            cells.extend(rule.resolve(near).map(|at| (at, 1)));
        }
        let within = Pattern { cells: cells.into_iter().collect(), rule, ..Pattern::default() };

        let part = part(&wanted);
        let matches = find(&part, &within, &Interrupt::default()).unwrap();
        let expected = naive_find(&shapes, &within);
        prop_assert_eq!(matches.count, expected.len() as u128);
        let copies = matches.listed.iter().map(|copy| set(copy.cells(&part, rule)));
        prop_assert_eq!(copies.collect::<BTreeSet<_>>(), expected);
        // Only the right phase, turn and shift put the part back on each of its copies.
        let same = replaced(&within, &part, &matches.listed, &wanted, &Interrupt::default());
        prop_assert_eq!(same.unwrap(), within.cells);
    }
}

/// A block in the middle of each leaf, and another on each corner where four meet.
fn tiled_blocks(level: u32) -> Pattern {
    let mut leaf = Box::new([0; 64]);
    (leaf[0], leaf[63], leaf[30], leaf[31]) = (1 | 1 << 63, 1 | 1 << 63, 3 << 30, 3 << 30);
    let doubled = |node: Node, level| Node::branch(level, [(); 4].map(|()| node.clone()));
    let root = (7..=level).fold(Node::leaf(leaf), doubled);
    Pattern { cells: Cells::from_root(root, level), ..Pattern::default() }
}

#[test]
fn a_repeated_square_is_counted_without_a_second_look() {
    let block = classic("block");
    let (small, vast) = (tiled_blocks(10), tiled_blocks(46));
    let listed = found(&block, &small).unwrap().listed;
    let copies =
        listed.iter().map(|copy| set(copy.cells(&part(&block), small.rule).collect::<Vec<_>>()));
    let expected = naive_find(&[block.cells.points_with_states()], &small);
    assert_eq!(copies.collect::<BTreeSet<_>>(), expected);

    let matches = found(&block, &vast).unwrap();
    let side = 1u128 << 40;
    assert_eq!(matches.count, side.pow(2) + (side - 1).pow(2));
    assert_eq!(matches.listed.len(), MOST_LISTED);
}

#[test]
fn a_replacement_turns_with_the_copy() {
    let within = pattern("3o4bo$7bo$7bo!");
    let at_origin = |text| {
        let cells = pattern(text).cells.placed_at(Point::default()).unwrap();
        Pattern { cells, ..Pattern::default() }
    };
    let part = part(&at_origin("3o!"));
    let copies = find(&part, &within, &Interrupt::default()).unwrap().listed;
    let turns = Vec::from_iter(copies.iter().map(|copy| copy.turn.to_string()));
    assert_eq!(turns, ["upright", "turned right"]);
    let cells = replaced(&within, &part, &copies, &at_origin("2o$o!"), &Interrupt::default());
    assert_eq!(picture(&cells.unwrap()), "OO....OO/O......O");
}

#[test]
fn marks_are_overlooked() {
    let within = pattern("x = 4, y = 2, rule = LifeHistory\nBACB$D2AB!");
    assert_eq!(found(&classic("block"), &within).unwrap().count, 1);
}

#[test]
fn only_the_rules_own_orientations_are_tried() {
    let forms = |rule: &str| part(&pattern(&format!("x = 4, y = 2, rule = {rule}\n2obo$o!"))).forms;
    assert_eq!([forms("B/S").len(), forms("B/SH").len()], [8, 12]);
}

#[test]
fn what_cannot_be_answered_is_refused() {
    let blinker = pattern("3o!");
    let on = |grid: &str| blinker.clone().fitted_to(rule(&format!("Life:{grid}"))).unwrap();
    assert_eq!(found(&blinker, &on("K4*,4")).unwrap_err(), Unfinished::Edge("Klein bottle"));
    assert_eq!(found(&blinker, &on("K40*,40")).unwrap().count, 1);
    assert_eq!(found(&blinker, &on("T3,9")).unwrap_err(), Unfinished::SmallGrid);
    let at_once = Interrupt::default().or_after_work(0);
    assert_eq!(find(&part(&blinker), &blinker, &at_once).unwrap_err(), Unfinished::Interrupted);
}
