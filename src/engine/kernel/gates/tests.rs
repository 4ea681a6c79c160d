//! Rules that are tables: their programs, and every engine on every instruction set.

use base64::Engine as _;
use proptest::prelude::*;

use super::*;
use crate::cells::Cells;
use crate::engine::kernel::vector::Plain;
use crate::engine::{Isa, Resources};
use crate::geometry::{Point, Rect};
use crate::pattern::Pattern;
use crate::soup::Soup;
use crate::testing::{naive_states, rule, seeded};
use crate::universe::{EngineKind, Settings, Universe};

/// A MAP rule with no symmetry. Its first bit is for the empty square, and its last for the full.
fn map_rule(seed: u64, [empty, full]: [u8; 2]) -> String {
    let mut bytes = [0; 64];
    Soup::new(seed, 0.5).for_each_row(8, 64, |y, cells| bytes[y as usize] = cells[0] as u8);
    bytes[0] = bytes[0] & 0x7F | empty << 7;
    bytes[63] = bytes[63] & 0xFE | full;
    format!("MAP{}", base64::prelude::BASE64_STANDARD_NO_PAD.encode(bytes))
}

/// Without B0, with a background that blinks, and with one that stays alive.
fn map_rules() -> [String; 3] {
    [map_rule(1, [0, 1]), map_rule(2, [1, 0]), map_rule(3, [1, 1])]
}

fn assert_engines_are_naive(name: &str, area: Rect, generations: u64) {
    let rule = rule(name);
    let area = rule.grid().map_or(area, |grid| grid.rect().intersection(area).unwrap());
    let cells = Soup::new(5, 0.5).cells(area, usize::MAX).unwrap();
    let expected: Cells = (0..generations)
        .fold(cells.points_with_states(), |cells, now| naive_states(&cells, rule, now))
        .into_iter()
        .collect();
    let start = Pattern { cells, rule, ..Pattern::default() };
    let engines = [EngineKind::Auto, EngineKind::Dense, EngineKind::Tiles, EngineKind::HashLife];
    for engine in engines.into_iter().filter(|engine| engine.can_run(rule)) {
        for isa in Isa::available() {
            let resources = Resources { isa, threads: 1, ..Resources::default() };
            let mut universe =
                Universe::with_settings(&start, Settings { engine, resources }).unwrap();
            // The rest then starts on an odd generation.
            universe.advance(1).unwrap();
            universe.advance(generations - 1).unwrap();
            assert_eq!(universe.pattern().cells, expected, "{name} {engine:?} {isa:?}");
        }
    }
}

#[test]
fn every_family_on_the_plane() {
    let named = ["B3/S2-i34q", "B02e3/S1c8", "B2/S34H", "B2o/S2m34H", "B013/S2V", "W30", "W110"];
    for name in named.map(String::from).into_iter().chain(map_rules()) {
        assert_engines_are_naive(&name, Rect::at(Point::new(-9, -7), 18, 13), 19);
    }
}

#[test]
fn asymmetric_rules_on_every_kind_of_edge() {
    let grids = [
        "P1,1", "T1,2", "P9,7", "T64,5", "T65,3", "P130,4", "T193,2", "T5,140", "P3,140", "T9+4,7",
        "T70,9-2", "K8*,5", "K8*+1,6", "K7,66*+1", "C9,6", "S2", "S13", "T0,5", "T6,0", "P0,4",
    ];
    for grid in grids {
        for name in map_rules() {
            assert_engines_are_naive(&format!("{name}:{grid}"), Rect::centred(200, 140), 6);
        }
    }
}

#[test]
fn rules_near_a_count_take_few_gates() {
    for name in ["B34-i/S34", "B3/S2-i34q", "B2/S34H", "B2/S013V", "W30"] {
        let gates = Program::of(rule(name).transition()).gates.len();
        assert!(gates <= 24, "{name} takes {gates}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_program_computes_its_table(noise: [u8; 32], density in 0u8..=255, seen in 0u16..512) {
        let function = |square: u16| {
            let square = usize::from(square & (seen | seen >> 3));
            square != 0 && noise[square % 32].wrapping_add(noise[square / 32]) < density
        };
        let (network, output) = search::small_network(Truth::from_fn(function));
        let program = Program::new(&network, output);
        // One vector holds all the squares.
        let squares = std::array::from_fn(|cell| vector_of(|square| square >> cell & 1 == 1));
        let interpreter = Interpreter::new(&program);
        let mut batch = interpreter.batch();
        batch.put(0, 0, squares);
        prop_assert_eq!(batch.decide::<Plain>()[0].0, vector_of(function).word().0);
    }
}

fn vector_of(function: impl Fn(u16) -> bool) -> Plain {
    let mut word = Word::default();
    for square in (0..512).filter(|&square| function(square)) {
        word.0[usize::from(square / 64)] |= 1 << (square % 64);
    }
    Plain::load(&word)
}
