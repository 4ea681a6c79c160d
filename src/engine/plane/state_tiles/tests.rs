//! Every family, on every instruction set that this machine has, against the naive model.

use std::time::Duration;

use proptest::prelude::*;
use rustc_hash::FxHashMap;

use super::StateTiles;
use crate::cells::Cells;
use crate::engine::supervisor::{EngineKind, Start, Task};
use crate::engine::{Engine, Isa, Resources};
use crate::geometry::{Point, Rect};
use crate::limits::{Interrupt, Limit, MIB};
use crate::raster::{Raster, Viewport};
use crate::rule::Rule;
use crate::soup::Soup;
use crate::testing::{classic, naive_states, rule, seeded};

/// It has no symmetry, and no B0.
const MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgAC3AAkAAAUAAQ";

fn transitions() -> Vec<String> {
    let generations = ["/2/3", "345/2/4", "23/3/5", "12/34/18", "23/36/256", "12/2-a/3"];
    let neighbourhoods = ["34/2/4H", "12/2/6V", "B2/S34HHistory", "B2/S13VSuper", "B2/S34HSuper"];
    let marks = ["LifeHistory", "LifeSuper", "B25/S1245Super", "B0123478/S34678History"];
    let maps = ["/7", "History", "Super"].map(|family| format!("{MAP}{family}"));
    generations
        .into_iter()
        .chain(neighbourhoods)
        .chain(marks)
        .map(String::from)
        .chain(maps)
        .collect()
}

/// Cells in state 1, and over them few or many in any state.
fn soup(seed: u64, area: Rect, rule: Rule) -> Cells {
    let random = |seed, density| Soup::new(seed, density).cells(area, usize::MAX).unwrap();
    let any_state = |cell: Point| {
        let hash = std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, (seed, cell));
        (cell, (1 + (hash >> 20) % u64::from(rule.states() - 1)) as u8)
    };
    let others = random(!seed, [0.1, 0.3, 0.9][seed as usize % 3]);
    random(seed, 0.3).union(&others.points().into_iter().map(any_state).collect())
}

fn naive_after(start: &Cells, rule: Rule, generations: u64) -> Cells {
    let step = |cells: Vec<_>, generation| naive_states(&cells, rule, generation);
    (0..generations).fold(start.points_with_states(), step).into_iter().collect()
}

fn engine_with(start: &Cells, rule: Rule, isa: Isa) -> Box<dyn Engine> {
    let resources = Resources { isa, ..Resources::default() };
    let task = Task { rule, wanted: EngineKind::Tiles, resources };
    let mut engine = task.candidates(Start::Cells(start))[0].build(task).unwrap();
    engine.load(start).unwrap();
    engine
}

fn assert_is_naive(start: &Cells, rule: Rule, generations: u64) {
    let expected = naive_after(start, rule, generations);
    for isa in Isa::available() {
        let mut engine = engine_with(start, rule, isa);
        engine.advance(&mut 0, generations, &Interrupt::default()).unwrap();
        assert_eq!(engine.population(), expected.population(), "{rule} {isa:?}");
        assert_eq!(engine.bounds(), expected.bounds(), "{rule} {isa:?}");
        assert_eq!(engine.into_cells(), expected, "{rule} {isa:?}");
    }
}

#[test]
fn every_family_across_the_corners_of_tiles() {
    for (seed, transition) in (0..).zip(transitions()) {
        let rule = rule(&transition);
        assert_is_naive(&soup(seed, Rect::centred(24, 20), rule), rule, 11);
    }
}

#[test]
fn every_kind_of_edge() {
    let grids = [
        "P9,7", "P1,1", "P112,3", "T1,2", "T12,9", "T112,2", "T3,113", "T9+4,7", "T70,3-2",
        "K8*,5", "K8*+1,6", "K3,66*+1", "C9,6", "C1,1", "S1", "S2", "S13", "T0,5", "T6,0", "P0,4",
    ];
    for (seed, grid) in (0..).zip(grids) {
        for transition in ["345/2/4", "B2/S34HSuper", &format!("{MAP}History")] {
            let rule = rule(&format!("{transition}:{grid}"));
            let area = rule.finite_grid().map_or(Rect::centred(20, 20), |grid| grid.rect());
            assert_is_naive(&soup(seed, area.intersection(rule.area()).unwrap(), rule), rule, 9);
        }
    }
}

/// Few live states at a time, so that births meet every mixture of neighbours.
#[test]
fn births_under_super_take_their_state_from_the_neighbours() {
    let live_states = [1, 3, 5, 7, 9, 11, 13, 25];
    let mut cells = FxHashMap::default();
    for (index, corner) in Rect::centred(8, 64).points().enumerate() {
        for (x, digit) in (0..).zip([index % 8, index / 8 % 8, index / 64]) {
            cells.insert(Point::new(corner.x * 5 + x, corner.y * 3), live_states[digit]);
        }
    }
    assert_is_naive(&cells.into_iter().collect(), rule("B123/S23Super"), 1);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn edits_and_interruptions(
        transition in prop::sample::select(transitions()),
        grid in prop::sample::select(&["", "", ":T20,19", ":P30,20", ":K20*,22", ":T0,19"][..]),
        seed: u64,
        rounds in prop::collection::vec((1u64..9, -9i64..9, -9i64..9, any::<Option<u16>>()), 1..5),
    ) {
        let rule = rule(&format!("{transition}{grid}"));
        let mut expected = soup(seed, Rect::centred(12, 12), rule);
        let mut engine = engine_with(&expected, rule, Isa::chosen());
        for (generations, x, y, state) in rounds {
            let mut done = 0;
            engine.advance(&mut done, generations, &Interrupt::default().or_after(Duration::ZERO)).unwrap();
            prop_assert!(done > 0);
            expected = naive_after(&expected, rule, done);
            let cell = Point::new(x, y);
            if let Some(state) = state.map(|state| (state % rule.states()) as u8) {
                engine.set_state(cell, state).unwrap();
                expected = expected.with_state(cell, state);
            }
            prop_assert_eq!(engine.state(cell), expected.state(cell));
            prop_assert_eq!(&engine.cells(), &expected);
        }
    }

    #[test]
    fn it_paints_the_cells_that_it_holds(
        transition in prop::sample::select(transitions()),
        seed: u64,
        shift in 0u32..8,
        x in -60i64..60,
    ) {
        let rule = rule(&transition);
        let cells = soup(seed, Rect::centred(130, 120), rule);
        let expected = Raster::of(&cells, Viewport::around(Point::new(x, -x), 17, 9, shift));
        let mut raster = Raster::new(expected.viewport);
        engine_with(&cells, rule, Isa::chosen()).paint(&mut raster);
        prop_assert_eq!(&raster.populations, &expected.populations);
        prop_assert_eq!(raster.states(), expected.states());
    }
}

/// The smallest spaceship of Brian's Brain, which flies east at one cell a generation.
fn brain_ship(x: i64) -> Cells {
    [(0, 0, 2), (0, 1, 2), (1, 0, 1), (1, 1, 1)]
        .into_iter()
        .map(|(dx, y, state)| (Point::new(x + dx, y), state))
        .collect()
}

#[test]
fn settled_tiles_sleep_and_empty_ones_are_freed() {
    let mut tiles = StateTiles::new(rule("LifeHistory").transition(), Resources::default());
    tiles.load(&classic("blinker").cells).unwrap();
    tiles.advance(&mut 0, 1_000_000_000_000, &Interrupt::default()).unwrap();
    assert_eq!((tiles.population(), tiles.awake_count()), (5, 0));

    let mut tiles = StateTiles::new(rule("/2/3").transition(), Resources::default());
    tiles.load(&brain_ship(0)).unwrap();
    tiles.advance(&mut 0, 20_000, &Interrupt::default()).unwrap();
    assert_eq!(tiles.cells(), brain_ship(20_000));
    assert!(tiles.tile_count() < 200, "{}", tiles.tile_count());
}

#[test]
fn a_ship_goes_round_a_torus_whose_tiles_sleep_and_are_freed() {
    let mut engine = engine_with(&brain_ship(0), rule("/2/3:T500,300"), Isa::chosen());
    engine.advance(&mut 0, 1507, &Interrupt::default()).unwrap();
    assert_eq!(engine.cells(), brain_ship(7));
}

/// Each edge is reached long after its tiles have gone to sleep, and some cells come to rest on it.
#[test]
fn gliders_cross_every_kind_of_edge_of_a_large_grid() {
    let glider = classic("glider").cells;
    let start = [(35, 20), (10, 40), (45, 45)]
        .iter()
        .fold(Cells::default(), |all, &(x, y)| all.union(&glider.moved(x, y).unwrap()));
    for grid in ["T112,112", "T120+9,113", "K113*,120", "K120,113*", "C112,120", "S120"] {
        assert_is_naive(&start, rule(&format!("LifeHistory:{grid}")), 130);
    }
}

#[test]
fn a_limit_stops_at_a_whole_generation() {
    let start = Rect::WORLD.right - 300;
    let mut tiles = StateTiles::new(rule("/2/3").transition(), Resources::default());
    tiles.load(&brain_ship(start)).unwrap();
    let mut generation = 0;
    let outcome = tiles.advance(&mut generation, 1000, &Interrupt::default());
    assert_eq!(outcome, Err(Limit::Coordinates));
    assert!(generation > 200);
    assert_eq!(tiles.cells(), brain_ship(start + generation as i64));

    let rule = rule("/1/3");
    let start = soup(1, Rect::centred(9, 9), rule);
    let resources = Resources { memory: MIB / 32, ..Resources::default() };
    let mut tiles = StateTiles::new(rule.transition(), resources);
    tiles.load(&start).unwrap();
    let mut generation = 0;
    assert_eq!(tiles.advance(&mut generation, 1000, &Interrupt::default()), Err(Limit::Memory));
    let mut unlimited = engine_with(&start, rule, Isa::chosen());
    unlimited.advance(&mut 0, generation, &Interrupt::default()).unwrap();
    assert!(generation > 40);
    assert_eq!(tiles.cells(), unlimited.cells());
}
