use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::base::Base;
use super::letters::Class;
use super::*;
use crate::text;

fn canonical(rule: &str) -> String {
    rule.parse::<Rule>().unwrap_or_else(|error| panic!("{error}")).to_string()
}

#[test]
fn life_has_many_spellings() {
    for life in
        ["B3/S23", "b3/s23", "23/3", "S23/B3", "b3s23", "s23b3", "Life", "B3 / S32", "B3_S23"]
    {
        assert_eq!(canonical(life), "B3/S23", "{life}");
    }
}

#[test]
fn either_list_may_be_empty_or_absent() {
    for (rule, meaning) in
        [("B2/S", "B2/S"), ("B2", "B2/S"), ("/2", "B2/S"), ("S23", "B/S23"), ("23/", "B/S23")]
    {
        assert_eq!(canonical(rule), meaning);
    }
}

#[test]
fn names_lead_to_their_rules_and_back() {
    for named in names::named_rules() {
        let rule: Rule = named.name.parse().unwrap();
        assert_eq!(
            (rule.to_string().as_str(), rule.transition.name()),
            (named.notation, Some(named.name))
        );
    }
    assert_eq!(canonical("day-and-night"), "B3678/S34678");
}

fn transition(rule: &str) -> Transition {
    rule.parse::<Rule>().unwrap_or_else(|error| panic!("{error}")).transition
}

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

#[test]
fn each_family_is_written_as_golly_writes_it() {
    for (spellings, usual) in [
        ("b3s23-a 23-a/3 B3_S23-A", "B3/S23-a"),
        ("B2-ceai/S3ceaiknj4ceaikny", "B2kn/S3-qry4aceikny"),
        ("B3aceijknqry/S2aceikn3", "B3/S23"),
        ("34/2h b2s34h B2omp/S34H", "B2/S34H"),
        ("b2os2m34h B2-mp/S2-op34H", "B2o/S2m34H"),
        ("13/13v", "B13/S13V"),
        ("w110 Rule110", "W110"),
        ("B2/S/3 B2/S/C3 b2/s/g3 g3b2s BriansBrain", "/2/3"),
        ("B2-a/S12/3 g3b2-as12", "12/2-a/3"),
        ("345/2/4h B2/S345H/4 g4b2s345h", "345/2/4H"),
        ("23/3/256", "23/3/256"),
        ("23/3/2", "B3/S23"),
        ("23/3History lifehistory", "LifeHistory"),
        ("b36s23super HighLifeSuper", "B36/S23Super"),
        ("TLifeHistory", "B3/S2-i34qHistory"),
        ("b2s34hhistory:t8", "B2/S34HHistory:T8,8"),
        (&format!("{LIFE_AS_MAP} {LIFE_AS_MAP}=="), "B3/S23"),
        (&format!("{LIFE_AS_MAP}/5 {LIFE_AS_MAP}==/5"), "23/3/5"),
        ("mapAAD//w==", "MAPAAD//w"),
        ("MAPAAD//w/3", "MAPAAD//w/3"),
        ("MAPASuper", "MAPASupeg"),
    ] {
        for spelling in spellings.split(' ') {
            assert_eq!(canonical(spelling), usual, "{spelling}");
        }
    }
}

#[test]
fn a_count_that_is_given_twice_adds_up() {
    assert_eq!(canonical("B2a32c/S11"), "B2ac3/S1");
}

#[test]
fn a_refusal_names_the_rule_and_the_reason() {
    for (rules, reason) in [
        ("NoSuchRule 23 B3/B3 B2-/S History 23/3/ 23/3/4/5 é/é", "rule files"),
        ("B9/S23", "eight"),
        ("B7/SH", "six"),
        ("B5/SV", "four"),
        ("B22a B2a2 B2a2-c B2-a2-c", "twice"),
        ("B45/S34L b4xs3le 34/45/4LV B45/S34LHistory", "triangular"),
        ("B36/S23Investigator LifeInvestigator StateInvestigator", "Investigator rules"),
        ("R2,C0,S,B3History BoscoSuper", "on Larger than Life"),
        ("JvN29 Nobili32 hutton32", "not supported"),
        ("B2z/S B8a/S B2a/SH B2e/SV B2o/S B2/S3HV", "letter"),
        ("W111 W256", "even number"),
        ("MAPAAAA MAPAAAA!A", "base64"),
        ("/2/1 /2/257 /2/99999999", "2 to 256"),
        ("8/03/4", "B0"),
        ("B03/S23History /2/3Super", "History and Super"),
    ] {
        for rule in rules.split(' ') {
            let message = rule.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(&text::quoted(rule)) && message.contains(reason), "{message}");
        }
    }
    assert!("".parse::<Rule>().is_err());
}

#[test]
fn random_rules_of_every_family_read_back_as_themselves() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let neighbourhoods =
        [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann];
    for neighbourhood in neighbourhoods.repeat(12) {
        let outcomes: Vec<bool> = (0..512).map(|_| random.random()).collect();
        let first_of_class = |square: u16| {
            let class = Class::of(square, neighbourhood);
            let first = (0..512).find(|&other| Class::of(other, neighbourhood) == class);
            first.unwrap() | square & CENTRE
        };
        let any = Base::from_fn(neighbourhood, |square| outcomes[usize::from(square)]);
        let isotropic = Base::from_fn(neighbourhood, |square| any.next(first_of_class(square)));
        assert!(Transition::two_states(isotropic).to_string().starts_with('B'));
        for plain in [any, isotropic].map(Transition::two_states) {
            let decaying = plain.with_decay(random.random_range(3..=256)).ok();
            let forms = [Some(plain), decaying, plain.with_history(), plain.with_super()];
            for form in forms.into_iter().flatten() {
                assert_eq!(transition(&form.to_string()), form, "{form}");
            }
        }
    }
}

/// A square from a picture of its three rows.
fn square(picture: &str) -> u16 {
    let cells = picture.chars().filter(|&c| c != ' ').enumerate();
    cells.filter(|&(_, c)| c == 'o').map(|(bit, _)| 1 << bit).sum()
}

#[test]
fn rules_look_at_the_right_cells() {
    for (rule, born, not_born) in [
        ("B2i/S", ".o. ... .o.", "o.. ... ..o"),
        ("B6i/S", "ooo ... ooo", ".oo o.o oo."),
        ("B1/SH", "o.o ... o..", "..o ... ..."),
        ("B2p/SH", "o.. ... ..o", "oo. ... ..."),
        ("B1/SV", "ooo ... o.o", "o.. ... ..."),
        ("W2", "..o ... ...", "o.. ... ..."),
        // Only the outcome at index 1 is set.
        ("MAPQAAAAA", "... ... .o.", ".o. ... ..."),
        ("MAPQAAAAAAAAAAAAAAAAAAAAA", ".o. ... ...", "... ... ..o"),
        ("MAPQAAAAAAAAAAAAAAAAAAAAA/3", "... ... ..o", ".o. ... ..."),
    ] {
        assert!(transition(rule).next(square(born)), "{rule}");
        assert!(!transition(rule).next(square(not_born)), "{rule}");
    }
}

#[test]
fn states_decay_and_marks_follow_their_cells() {
    for (rule, states, next) in [
        ("345/2/4", [1, 1, 2, 3, 0, 0, 0, 0, 0], 1),
        ("345/2/4", [1, 1, 0, 0, 1, 0, 0, 0, 0], 2),
        ("345/2/4", [1, 1, 0, 0, 3, 0, 0, 0, 0], 0),
        ("/2/256", [0, 0, 0, 0, 255, 0, 0, 0, 0], 0),
        ("LifeHistory", [1, 3, 5, 0, 4, 0, 0, 0, 6], 3),
        ("LifeHistory", [1, 1, 0, 0, 5, 0, 0, 0, 6], 4),
        ("B2/S2HHistory", [1, 1, 6, 0, 1, 0, 0, 0, 0], 1),
        ("LifeSuper", [9, 9, 7, 0, 0, 0, 0, 0, 0], 9),
        ("LifeSuper", [15, 17, 7, 0, 2, 0, 0, 0, 0], 13),
        ("LifeSuper", [15, 15, 1, 0, 0, 0, 0, 0, 0], 1),
        ("LifeSuper", [14, 0, 0, 0, 16, 0, 0, 0, 0], 14),
    ] {
        assert_eq!(transition(rule).next_state(states), next, "{rule} {states:?}");
    }
}

#[test]
fn a_rule_respects_only_its_own_symmetries() {
    type Turn = fn(i64, i64) -> (i64, i64);
    let turns: [Turn; 4] = [|x, y| (-y, x), |x, y| (-x, y), |x, y| (y, x), |x, y| (x - y, x)];
    for (rule, respected) in [
        ("tlife", [true, true, true, false]),
        ("B2o/S2m34H", [false, false, true, true]),
        ("W90", [false, true, false, false]),
        ("W110", [false; 4]),
    ] {
        assert_eq!(turns.map(|turn| transition(rule).respects(turn)), respected, "{rule}");
    }
}

#[test]
fn a_nearby_rule_is_another_of_the_same_kind() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let kind = |rule: Transition| {
        let background = [0, 1].map(|generation| rule.background(generation));
        (rule.states(), rule.neighbourhood(), background, rule.to_string().starts_with("MAP"))
    };
    for named in names::named_rules() {
        let start = transition(named.notation);
        let nearby = start.nearby(&mut random);
        if start.file().is_some() {
            assert_eq!(nearby, start);
            continue;
        }
        assert_ne!(nearby, start);
        assert_eq!(kind(nearby), kind(start), "{start} became {nearby}");
    }
}

#[test]
fn grids_are_normalised_as_golly_does() {
    let pairs = [
        ("t10", "T10,10"),
        ("P0,5", "P0,5"),
        ("T6+8,4", "T6+2,4"),
        ("T6,4-1", "T6,4-1"),
        ("K6,4", "K6,4*"),
        ("K5*+1,4", "K5*,4"),
        ("K6*+3,4", "K6*+1,4"),
        ("C5", "C5,5"),
        ("S7", "S7"),
    ];
    for (suffix, usual) in pairs {
        assert_eq!(canonical(&format!("Life:{suffix}")), format!("B3/S23:{usual}"));
    }
    assert_eq!(canonical("Life:T0,0"), "B3/S23");
}

#[test]
fn impossible_grids_are_refused() {
    for suffix in [
        "T6+2,4+1",
        "K6*,4+1",
        "K6*,4*",
        "S5,6",
        "K0,4",
        "T0,4+1",
        "P4*,4",
        "Q4",
        "T",
        "T4,",
        "T3000000000",
    ] {
        assert!(format!("Life:{suffix}").parse::<Rule>().is_err(), "{suffix}");
    }
}

/// A grid of letters, inside the ring of letters that its edges see.
fn surroundings(suffix: &str) -> String {
    let grid = Grid::parse(suffix).unwrap().unwrap();
    let letter = |point| match grid.resolve(point) {
        Some(cell) => {
            char::from(b'a' + grid.rect().points().position(|p| p == cell).unwrap() as u8)
        }
        None => '.',
    };
    let ring: Vec<char> = grid.rect().grown(1).points().map(letter).collect();
    ring.chunks(grid.width as usize + 2).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_kind_of_grid_sees_the_right_cells_beyond_its_edges() {
    assert_eq!(surroundings("P3,2"), "..... .abc. .def. .....");
    assert_eq!(surroundings("T3,2"), "fdefd cabca fdefd cabca");
    assert_eq!(surroundings("T3+1,2"), "efdef cabca fdefd abcab");
    assert_eq!(surroundings("K3*,2"), "dfedf cabca fdefd acbac");
    assert_eq!(surroundings("C3,2"), "afedc fabcd cdefa dcbaf");
    assert_eq!(surroundings("S2"), "aacb aabc bcdd cbdd");
}

#[test]
fn stored_cells_under_b0_follow_transitions_without_it() {
    assert_eq!(transition("AntiLife").at(0), Transition::LIFE);
    let blinking = transition("B03/S23");
    assert_eq!(
        [0, 1].map(|generation| blinking.at(generation).to_string()),
        ["B1245678/S0145678", "B56/S58"]
    );
}
