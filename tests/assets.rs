//! Each built-in pattern does what the first line of its description claims.

use std::fs;

use lifescope::{Interrupt, Pattern, Point, Settings, Universe, identify, read_file};

fn later(pattern: &Pattern, generations: u64) -> Universe {
    let mut universe = Universe::new(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe
}

fn population(pattern: &Pattern, generation: u64) -> u128 {
    later(pattern, generation).population()
}

/// The cells in a window that has moved from the origin by `twelfths` of a cell each generation.
fn window(pattern: &Pattern, twelfths: (i64, i64), generation: u64) -> Vec<Point> {
    let (x, y) = (twelfths.0 * generation as i64 / 12, twelfths.1 * generation as i64 / 12);
    let (later, mut cells) = (later(pattern, generation).pattern(), Vec::new());
    for (dx, dy) in (-70..70).flat_map(|dx| (-70..70).map(move |dy| (dx, dy))) {
        cells.extend(later.get(Point::new(x + dx, y + dy)).then_some(Point::new(dx, dy)));
    }
    cells
}

/// Whether the part that makes the growth has this least period, at rest or at a usual speed.
fn engine_has_period(pattern: &Pattern, period: u64, is_at_rest: bool) -> bool {
    const UNDER_WAY: u64 = 12_000;
    let moving = [(6, 0), (-6, 0), (0, 6), (0, -6), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let velocities = if is_at_rest { &[(0, 0)][..] } else { &moving };
    velocities.iter().any(|&velocity| {
        let first = window(pattern, velocity, UNDER_WAY);
        let repeats = |after: &u64| window(pattern, velocity, UNDER_WAY + after) == first;
        let mut divisors = (1..=period).filter(|divisor| period.is_multiple_of(*divisor));
        first.len() > 20 && divisors.find(repeats) == Some(period)
    })
}

fn holds(claim: &str, pattern: &Pattern) -> bool {
    let numbers: Vec<u64> =
        claim.split(' ').filter_map(|word| word.replace(',', "").parse().ok()).collect();
    let (kind, detail) = claim.split_once(", ").unwrap_or((claim, ""));
    match (kind, &numbers[..]) {
        ("gun" | "puffer" | "growth", &[period]) => {
            population(pattern, 20_000) > population(pattern, 10_000) + 100
                && engine_has_period(pattern, period, kind == "gun")
        }
        _ if detail == "grows quadratically" => {
            let (early, late) = (population(pattern, 2048), population(pattern, 4096));
            (5 * early..9 * early).contains(&(2 * late))
        }
        (_, &[generations]) if detail.starts_with("doubles") => {
            population(pattern, generations) == 2 * population(pattern, 0)
        }
        (_, &[copies, generations]) if detail.starts_with("makes") => {
            population(pattern, generations) == u128::from(copies) * population(pattern, 0)
        }
        (_, &[cells, generations]) if detail.starts_with("has") => {
            population(pattern, generations) == u128::from(cells)
        }
        _ => {
            let found = identify(pattern, 30_000, Settings::default(), &Interrupt::default());
            let wording = match kind {
                "methuselah" | "example" | "other rule" => detail,
                _ => claim,
            };
            let sentence = found.unwrap().to_string() + " ";
            sentence.contains(&format!("{wording} ")) || sentence.contains(&format!("{wording}, "))
        }
    }
}

#[test]
fn every_claim_is_true() {
    let files: Vec<_> =
        fs::read_dir("assets").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 60);
    let is_false = |path: &&std::path::PathBuf| {
        let reading = read_file(path).unwrap();
        let claim = reading.pattern.comments()[0].trim_end_matches('.').to_lowercase();
        !reading.warnings.is_empty() || !holds(&claim, &reading.pattern)
    };
    let false_claims: Vec<_> = files.iter().filter(is_false).collect();
    assert!(false_claims.is_empty(), "{false_claims:?}");
}
