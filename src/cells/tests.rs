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
