use super::*;

fn canonical(rule: &str) -> String {
    rule.parse::<Rule>().unwrap_or_else(|error| panic!("{error}")).to_string()
}

#[test]
fn life_has_many_spellings() {
    for life in [
        "B3/S23",
        "b3/s23",
        "23/3",
        "S23/B3",
        "b3s23",
        "s23b3",
        "Life",
        "B3 / S32",
        "B3_S23",
        "LifeHistory",
    ] {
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
    for named in NAMED_RULES {
        let rule: Rule = named.name.parse().unwrap();
        assert_eq!(
            (rule.to_string().as_str(), rule.transition.name()),
            (named.notation, Some(named.name))
        );
    }
    assert_eq!(canonical("day-and-night"), "B3678/S34678");
}

#[test]
fn other_kinds_of_rule_are_refused_by_name() {
    for rule in [
        "WireWorld",
        "B9/S23",
        "B2-a/S12",
        "345/3/6",
        "B2/S34H",
        "B3/S23V",
        "B3/S233",
        "23",
        "",
        "B3/B3",
    ] {
        let message = rule.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(&format!("\"{rule}\"")), "{message}");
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
    let transition = |rule: &str| rule.parse::<Rule>().unwrap().transition;
    assert_eq!(transition("AntiLife").at(0), Transition::LIFE);
    let blinking = transition("B03/S23");
    assert_eq!(
        [0, 1].map(|generation| blinking.at(generation).to_string()),
        ["B1245678/S0145678", "B56/S58"]
    );
}
