//! Catagolue's soups, by address and by id.

use crate::pattern::Pattern;
use crate::rule::{Rule, Transition};
use crate::soup::{SoupKind, Symmetry, address, hashsoup};

#[test]
fn every_form_of_address_gives_the_same_soup() {
    let cells = hashsoup("k_abc12", "D4_+1".parse().unwrap(), Transition::LIFE);
    for text in [
        "https://catagolue.hatsya.com/hashsoup/D4_+1/k_abc12/b3s23",
        "http://catagolue.appspot.com/hashsoup/D4_%2B1/k_abc12/b3s23/?a=b#c",
        "catagolue.hatsya.com/hashsoup/H4_+1/k_abc12",
        "/hashsoup/D4_+1/k_abc12/",
        " hashsoup/d4_+1/k_abc12/B3/S23\r\n",
        "D4_+1/k_abc12",
    ] {
        let pattern = Pattern::parse(text).unwrap();
        assert_eq!((&pattern.cells, pattern.rule), (&cells, Rule::LIFE), "{text}");
        assert_eq!(pattern.name(), Some("soup k_abc12 D4_+1"));
    }
    assert_eq!(
        Pattern::parse("k_abc12").unwrap().cells,
        hashsoup("k_abc12", SoupKind::C1, Transition::LIFE)
    );
}

#[test]
fn an_oblong_soup_has_an_address() {
    let cells = hashsoup("k_1", SoupKind::Oblong { height: 4 }, Transition::LIFE);
    for text in ["hashsoup/4x64/k_1/b3s23", "4x64/k_1"] {
        assert_eq!(Pattern::parse(text).unwrap().cells, cells, "{text}");
    }
}

#[test]
fn an_address_opens_any_id_under_any_rule() {
    let rules = [
        "B36/S23",
        "B2/S",
        "B3/S2-i34q",
        "B2o/S2m34H",
        "B13/S13V",
        "W110",
        "B0123478/S01234678",
        "Bosco",
        "MAPAAAA+w",
        "WireWorld",
    ];
    for rule in rules.map(|rule| rule.parse::<Rule>().unwrap()) {
        for id in ["k_1", "", "..", "a b/c?d#e%41'$(x)", "é\n"] {
            let suits = |symmetry: &Symmetry| symmetry.suits(rule.transition());
            let symmetry =
                SoupKind::Square(Symmetry::ALL[..8].iter().copied().rfind(suits).unwrap());
            let text = address(id, symmetry, rule.transition());
            assert!(text.chars().all(|c| c.is_ascii_alphanumeric() || "/%_-+,".contains(c)));
            let pattern = Pattern::parse(&text).unwrap();
            assert_eq!(
                (pattern.cells, pattern.rule),
                (hashsoup(id, symmetry, rule.transition()), rule)
            );
        }
    }
}

#[test]
fn a_faulty_address_is_refused() {
    for (text, cause) in [
        ("hashsoup/8x33/k_1/b3s23", "C1, C2_1"),
        ("hashsoup/C1", "SYMMETRY/ID"),
        ("hashsoup/C1/", "SYMMETRY/ID"),
        ("hashsoup/C1/%ff", "UTF-8"),
        ("hashsoup/C1/k_1/b9s", "b9s"),
        ("hashsoup/D8_1/k_1/b2s34h", "choose from C1, C2_1, C2_2, C2_4, D2_x, D4_x1, D4_x4"),
    ] {
        let error = Pattern::parse(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
