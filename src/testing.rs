//! What the tests share: pictures, a naive Life, and seeded randomness.

use std::io::{Cursor, Write};

use proptest::test_runner::{Config, RngSeed};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::cells::Cells;
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::rule::Rule;

/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override this, for a longer search.
pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..Config::default() }
}

/// In reading order, without repeats.
pub(crate) fn sorted(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by_key(|point| (point.y, point.x));
    points.dedup();
    points
}

/// The live cells within their bounds, as rows of `.` and `O` with slashes between.
pub(crate) fn picture(cells: &Cells) -> String {
    let Some(bounds) = cells.bounds() else { return String::new() };
    let row = |y| {
        Rect { top: y, bottom: y, ..bounds }
            .points()
            .map(|at| if cells.get(at) { 'O' } else { '.' })
            .collect()
    };
    (bounds.top..=bounds.bottom).map(row).collect::<Vec<String>>().join("/")
}

pub(crate) fn rule(text: &str) -> Rule {
    text.parse().unwrap()
}

pub(crate) fn pattern(text: &str) -> Pattern {
    Pattern::parse(text).unwrap_or_else(|error| panic!("{error}"))
}

pub(crate) fn classic(name: &str) -> Pattern {
    crate::library::find(name).unwrap().read().unwrap().pattern
}

/// One generation, straight from the definition. `live` holds the cells that differ from the background.
pub(crate) fn naive_step(live: &[Point], rule: Rule, generation: u64) -> Vec<Point> {
    let stored: FxHashSet<Point> = live.iter().copied().collect();
    let mut counts = FxHashMap::default();
    if let Some(grid) = rule.finite_grid() {
        for cell in grid.rect().points() {
            let neighbours = cell.neighbours().into_iter().filter_map(|place| grid.resolve(place));
            counts.insert(
                cell,
                neighbours.filter(|neighbour| stored.contains(neighbour)).count() as u8,
            );
        }
    } else {
        for &cell in live {
            counts.entry(cell).or_insert(0);
            cell.neighbours()
                .into_iter()
                .filter_map(|place| rule.resolve(place))
                .for_each(|at| *counts.entry(at).or_insert(0) += 1);
        }
    }
    let (before, after) =
        (rule.transition().background(generation), rule.transition().background(generation + 1));
    let differs = |cell: &Point, count: u8| {
        rule.transition()
            .counts()
            .unwrap()
            .next(stored.contains(cell) != before, if before { 8 - count } else { count })
            != after
    };
    sorted(
        counts
            .into_iter()
            .filter(|(cell, count)| differs(cell, *count))
            .map(|(cell, _)| cell)
            .collect(),
    )
}

/// Like [`naive_step`] for any rule, by trying every cell of the grid, or else around the pattern.
pub(crate) fn naive_states(cells: &[(Point, u8)], rule: Rule, generation: u64) -> Vec<(Point, u8)> {
    let states: FxHashMap<Point, u8> = cells.iter().copied().collect();
    let Some(around) = Rect::around(states.keys().copied()) else { return Vec::new() };
    let mut area = around.grown(rule.transition().range().into());
    if let Some(grid) = rule.grid() {
        if grid.width != 0 {
            (area.left, area.right) = (grid.rect().left, grid.rect().right);
        }
        if grid.height != 0 {
            (area.top, area.bottom) = (grid.rect().top, grid.rect().bottom);
        }
    }
    let transition = rule.transition().at(generation);
    let next = |cell: Point| {
        if let Some(larger) = transition.larger() {
            let places = larger
                .offsets(larger.is_flipped(cell, rule.grid()))
                .map(|(dx, dy)| cell.offset(dx, dy));
            let neighbours = places.filter_map(|place| rule.resolve(place));
            let count = neighbours.filter(|at| states.get(at) == Some(&1)).count();
            return (cell, larger.next_state(*states.get(&cell).unwrap_or(&0), count as u32));
        }
        let square: Vec<u8> = Rect::at(cell, 1, 1)
            .grown(1)
            .points()
            .map(|place| rule.resolve(place).and_then(|at| states.get(&at).copied()).unwrap_or(0))
            .collect();
        (cell, transition.next_state(square.try_into().unwrap()))
    };
    area.points().map(next).filter(|&(_, state)| state != 0).collect()
}

pub(crate) fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}
