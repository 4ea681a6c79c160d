use crate::limits::Limit;
use proptest::prelude::*;

use super::*;
use crate::testing::{seeded, sorted};

fn points() -> impl Strategy<Value = Vec<Point>> {
    let coordinate = || prop_oneof![-3i64..3, -140i64..140, -(1i64 << 60)..1 << 60];
    prop::collection::vec((coordinate(), coordinate()).prop_map(|(x, y)| Point::new(x, y)), 0..40)
        .prop_map(sorted)
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_tree_holds_the_cells_that_it_was_given(points in points()) {
        let cells = Cells::from_iter(points.clone());
        prop_assert_eq!(&cells.points(), &points);
        prop_assert_eq!(cells.bounds(), Rect::around(points.clone()));
        prop_assert!(points.iter().all(|&point| cells.get(point)));
        let mut from_runs = Vec::new();
        cells.try_for_each_run(|run| {
            from_runs.extend(Rect::at(run.start, run.length, 1).points());
            Ok::<_, ()>(())
        }).unwrap();
        prop_assert_eq!(from_runs, points);
    }

    #[test]
    fn moving_moves_every_cell(points in points(), dx in -200i64..200, dy in -(1i64 << 40)..1 << 40) {
        let moved = Cells::from_iter(points.clone()).moved(dx, dy).unwrap();
        prop_assert_eq!(moved, points.iter().map(|point| point.offset(dx, dy)).collect());
    }

    #[test]
    fn a_cut_parts_the_cells_and_a_union_rejoins_them(points in points(), x in -99i64..9, side in 1u64..150) {
        let (cells, rect) = (Cells::from_iter(points.clone()), Rect::at(Point::new(x, x / 2), side, side));
        prop_assert_eq!(cells.within(rect), points.iter().copied().filter(|&point| rect.contains(point)).collect());
        prop_assert_eq!(cells.without(rect), points.iter().copied().filter(|&point| !rect.contains(point)).collect());
        prop_assert_eq!(cells.within(rect).union(&cells.without(rect)), cells);
    }

    #[test]
    fn turning_is_about_the_centre_of_the_tree(points in points()) {
        let cells = Cells::from_iter(points.clone());
        let each = |to: fn(&Point) -> Point| points.iter().map(to).collect::<Cells>();
        prop_assert_eq!(cells.turned(Turn::Clockwise), each(|p| Point::new(-p.y, p.x + 1)));
        prop_assert_eq!(cells.turned(Turn::LeftRight), each(|p| Point::new(-1 - p.x, p.y)));
        prop_assert_eq!(cells.turned(Turn::UpsideDown), each(|p| Point::new(p.x, 1 - p.y)));
        prop_assert_eq!(cells.turned(Turn::Clockwise).turned(Turn::Anticlockwise), cells);
    }
}

#[test]
fn a_full_world_is_never_expanded() {
    let full = (BLOCK_LEVEL + 1..=WORLD_LEVEL)
        .fold(Node::leaf(Box::new([u64::MAX; 64])), |node, level| {
            Node::branch(level, [(); 4].map(|()| node.clone()))
        });
    let world = Cells::from_root(full, WORLD_LEVEL);
    assert_eq!((world.population(), world.bounds()), (1 << 126, Some(Rect::WORLD)));
    assert_eq!(world.moved(1, 0), Err(Limit::Coordinates));
    let part = world.within(Rect::centred(1_000_000_007, 1 << 40));
    assert_eq!(
        part.moved(5, -3).unwrap().turned(Turn::Clockwise).population(),
        1_000_000_007 << 40
    );
}

fn any_states() -> impl Strategy<Value = Vec<(Point, u8)>> {
    let state = prop_oneof![1u8..4, 1u8..=255];
    let cells = prop::collection::btree_map((-70i64..70, -70i64..70), state, 0..60);
    cells.prop_map(|cells| {
        cells.into_iter().map(|((y, x), state)| (Point::new(x, y), state)).collect()
    })
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn states_are_kept_through_every_operation(list in any_states(), over in any_states(), dx in -99i64..99) {
        let cells: Cells = list.iter().copied().collect();
        prop_assert_eq!(&cells.points_with_states(), &list);
        prop_assert_eq!(cells.highest_state(), list.iter().map(|cell| cell.1).max().unwrap_or(0));

        let mut from_runs = Vec::new();
        let Ok(()) = cells.try_for_each_state_run(|run, state| {
            from_runs.extend((0..run.length as i64).map(|x| (run.start.offset(x, 0), state)));
            Ok::<(), std::convert::Infallible>(())
        });
        prop_assert_eq!(&from_runs, &list);

        let moved = cells.moved(dx, 7).unwrap();
        let turned = cells.turned(Turn::Clockwise);
        let above: Cells = over.iter().copied().collect();
        let overlaid = cells.union(&above);
        for &(point, state) in &list {
            prop_assert_eq!(moved.state(point.offset(dx, 7)), state);
            prop_assert_eq!(turned.state(Turn::Clockwise.rect(Rect::at(point, 1, 1)).corner()), state);
            prop_assert_eq!(overlaid.state(point), if above.get(point) { above.state(point) } else { state });
            prop_assert_eq!(cells.with_state(point, 2).state(point), 2);
        }
        let half = Rect::at(Point::new(dx, -70), 200, 200);
        prop_assert_eq!(&cells.within(half).union(&cells.without(half)), &cells);
        let thirds: Cells = list.iter().map(|&(point, state)| (point, state / 3)).collect();
        prop_assert_eq!(cells.map_states(|state| state / 3), thirds);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn each_paste_mode_does_what_it_says(under in any_states(), other in any_states(), shared in 0usize..30) {
        let near_misses = under.iter().take(shared).map(|&(point, state)| (point, state.min(2)));
        let over = Cells::from_iter(other.clone()).union(&near_misses.collect());
        let cells = Cells::from_iter(under.clone());
        for mode in [PasteMode::Or, PasteMode::Xor, PasteMode::Replace] {
            let state = |point| match (mode, cells.state(point), over.state(point)) {
                (PasteMode::Replace, _, upper) if over.bounds().is_some_and(|area| area.contains(point)) => upper,
                (PasteMode::Xor, lower, upper) if lower == upper => 0,
                (_, lower, 0) => lower,
                (_, _, upper) => upper,
            };
            let expected = cells.union(&over).points().into_iter().map(|point| (point, state(point)));
            prop_assert_eq!(cells.pasted(&over, mode), expected.collect());
        }
        prop_assert_eq!(cells.pasted(&cells, PasteMode::Xor), Cells::default());
    }

    #[test]
    fn no_cell_is_nearer_than_the_nearest(cells in points(), others in points()) {
        let tree = Cells::from_iter(cells.clone());
        for from in others {
            let distance = |to: Point| i128::from(to.x - from.x).pow(2) + i128::from(to.y - from.y).pow(2);
            let nearest = tree.nearest_to(from);
            prop_assert!(nearest.is_none_or(|cell| tree.get(cell)));
            prop_assert_eq!(nearest.map(distance), cells.iter().copied().map(distance).min());
        }
    }
}

#[test]
fn a_line_across_the_world_is_pasted_and_searched_without_being_expanded() {
    let mut line = Node::leaf(Box::new(std::array::from_fn(|y| 1 << y)));
    for level in BLOCK_LEVEL + 1..=WORLD_LEVEL {
        line = Node::branch(level, [line.clone(), Node::EMPTY, Node::EMPTY, line]);
    }
    let line = Cells::from_root(line, WORLD_LEVEL);
    let cross = line.pasted(&line.turned(Turn::LeftRight), PasteMode::Xor);
    assert_eq!(cross.population(), 1 << 64);
    assert_eq!(line.nearest_to(Point::new(10, -9)), Some(Point::new(0, 1)));
    for far in [Point::new(1 << 62, -(1 << 62)), Point::new(i64::MIN, i64::MAX)] {
        assert!(line.get(line.nearest_to(far).unwrap()));
    }
}
