//! Each built-in pattern does what the first line of its description claims.

use std::fs;

use lifescope::{Interrupt, Pattern, Settings, Universe, identify, read_file};

fn later(pattern: &Pattern, generations: u64) -> Universe {
    let mut universe = Universe::new(pattern).unwrap();
    universe.advance(generations).unwrap();
    universe
}

fn population(pattern: &Pattern, generation: u64) -> u128 {
    later(pattern, generation).population()
}

fn holds(claim: &str, pattern: &Pattern) -> bool {
    let numbers: Vec<u64> =
        claim.split(' ').filter_map(|word| word.replace(',', "").parse().ok()).collect();
    let (kind, detail) = claim.split_once(", ").unwrap_or((claim, ""));
    match (kind, &numbers[..]) {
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
                "methuselah" | "example" | "other rule" | "growth" | "puffer" => detail,
                _ => claim,
            };
            let sentence = found.unwrap().to_string() + " ";
            // The library files rakes and switch engines with the puffers.
            let leaves_a_trail = sentence.starts_with("puffer") || sentence.starts_with("rake");
            leaves_a_trail == matches!(kind, "growth" | "puffer")
                && [" ", ", "].iter().any(|end| sentence.contains(&format!("{wording}{end}")))
        }
    }
}

#[test]
fn every_claim_is_true() {
    let files: Vec<_> = fs::read_dir("assets")
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    assert!(files.len() >= 60);
    let is_false = |path: &&std::path::PathBuf| {
        let reading = read_file(path).unwrap();
        let claim = reading.pattern.comments()[0].trim_end_matches('.').to_lowercase();
        !reading.warnings.is_empty() || !holds(&claim, &reading.pattern)
    };
    let false_claims: Vec<_> = files.iter().filter(is_false).collect();
    assert!(false_claims.is_empty(), "{false_claims:?}");
}
