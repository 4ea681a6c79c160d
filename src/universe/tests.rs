//! Long runs, held to runs in steps that are too short for anything to be skipped.

use std::time::Duration;

use super::*;

const GLIDER: &str = "bo$2bo$3o!";
const SPACESHIP: &str = "bo2bo$o$o3bo$4o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";
const TRILLION: u64 = 1_000_000_000_000;

fn start(body: &str, rule: &str, engine: EngineKind) -> Universe {
    let cells = Pattern::parse(&format!("x = 0, y = 0\n{body}")).unwrap().cells;
    let pattern =
        Pattern { cells, rule: rule.parse().unwrap(), generation: 0, about: Arc::default() };
    Universe::with_settings(&pattern, Settings { engine, ..Settings::default() }).unwrap()
}

fn stepped(mut universe: Universe, generations: u64) -> Cells {
    while universe.generation() < generations {
        universe.advance((generations - universe.generation()).min(500)).unwrap();
    }
    universe.pattern().cells
}

fn after(mut universe: Universe, generations: u64) -> Cells {
    universe.advance(generations).unwrap();
    assert_eq!(universe.generation(), generations);
    universe.pattern().cells
}

#[test]
fn a_grid_that_repeats_is_skipped_in_every_family() {
    // Each case has settled by then, with a period that divides this.
    const PERIOD: u64 = 1680;
    let cases = [
        (GLIDER, "Life:T10,12"),
        (GLIDER, "Life:K10*,10"),
        (GLIDER, "Life:P20,20"),
        (GLIDER, "Life:T10+5,10"),
        (GLIDER, "LifeHistory:T10,12"),
        (GLIDER, "R1,C2,S2-3,B3:T10,12"),
        (GLIDER, "B0123478/S01234678:T10,12"),
        ("2o$2o!", "B2/S/C3:P12,12"),
        ("3o!", "WireWorld:T10,10"),
        ("!", "Life:P3,3"),
    ];
    for (body, rule) in cases {
        let expected = stepped(start(body, rule, EngineKind::Auto), PERIOD + 37);
        for engine in [EngineKind::Auto, EngineKind::Counting, EngineKind::Tiles] {
            let found = after(start(body, rule, engine), PERIOD * TRILLION + 37);
            assert_eq!(found, expected, "{rule} on {engine:?}");
        }
    }
}

#[test]
fn a_spaceship_is_moved_along_the_plane_or_a_strip() {
    let cases = [
        ("Life", EngineKind::Tiles),
        ("Life", EngineKind::Patches),
        ("R1,C2,S2-3,B3", EngineKind::Auto),
        ("Life:P0,20", EngineKind::Auto),
        ("Life:T0,20", EngineKind::Auto),
    ];
    for (rule, engine) in cases {
        let expected = stepped(start(SPACESHIP, rule, engine), 3).moved(-2 * TRILLION as i64, 0);
        assert_eq!(Ok(after(start(SPACESHIP, rule, engine), 4 * TRILLION + 3)), expected, "{rule}");
    }
}

#[test]
fn a_glider_comes_round_a_torus_wherever_the_run_ends() {
    for generations in (0..80).step_by(3) {
        let glider = || start(GLIDER, "Life:T0,20", EngineKind::Auto);
        let expected = stepped(glider(), generations).moved(20 * TRILLION as i64, 0);
        assert_eq!(Ok(after(glider(), 80 * TRILLION + generations)), expected);
    }
    let glider = || start(GLIDER, "Life:T8192,8192", EngineKind::Auto);
    assert_eq!(after(glider(), (1 << 50) + 2), stepped(glider(), 2));
}

#[test]
fn skipping_stops_at_the_limit_of_the_coordinates() {
    for (rule, engine) in [("Life", EngineKind::Patches), ("Life:T0,20", EngineKind::Auto)] {
        let mut universe = start(SPACESHIP, rule, engine);
        assert_eq!(universe.advance(u64::MAX), Err(Limit::Coordinates));
        assert!(universe.bounds().unwrap().left < Rect::WORLD.left + 1000);
    }
}

#[test]
fn the_search_outlasts_interrupts_but_not_an_edit() {
    let mut universe = start(GLIDER, "Life:T25,25", EngineKind::Auto);
    let first = universe.pattern().cells;
    while universe.generation() < TRILLION {
        let interrupt = Interrupt::default().or_after(Duration::ZERO);
        universe.advance_until(TRILLION - universe.generation(), &interrupt).unwrap();
    }
    assert_eq!(universe.pattern().cells, first);

    let block = Pattern { cells: Pattern::parse("2o$2o!").unwrap().cells, ..universe.pattern() };
    universe.restore(&block).unwrap();
    universe.advance(TRILLION + 12_345).unwrap();
    assert_eq!(universe.pattern().cells, block.cells);

    let mut universe = start(GLIDER, "Life", EngineKind::Patches);
    universe.advance(TRILLION).unwrap();
    universe.points().into_iter().for_each(|point| universe.set(point, false).unwrap());
    block.cells.points().into_iter().for_each(|point| universe.set(point, true).unwrap());
    universe.advance(TRILLION).unwrap();
    assert_eq!(universe.pattern().cells, block.cells);
}

#[test]
fn a_plane_inside_a_grid_agrees_with_dense() {
    let cases = [
        ("Life:T70,33", EngineKind::Patches, 700),
        ("B2/S:T300,290", EngineKind::Tiles, 600),
        ("B2/S:T730,730", EngineKind::Auto, 500),
        ("Life:K730*,730", EngineKind::Auto, 1700),
    ];
    for (rule, engine, generations) in cases {
        let expected = stepped(start(R_PENTOMINO, rule, EngineKind::Dense), generations);
        assert_eq!(after(start(R_PENTOMINO, rule, engine), generations), expected, "{rule}");
    }
}
