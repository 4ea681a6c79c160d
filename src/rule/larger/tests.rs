use crate::geometry::{Point, Rect};
use crate::limits::Limit;
use crate::pattern::Pattern;
use crate::rule::{Edges, Grid, Rule};
use crate::testing::{naive_states, rule};

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

#[test]
fn each_spelling_is_written_in_its_own_notation() {
    for (spelling, usual) in [
        ("r5,c2,m1,s34..58,b34..45,nm", BOSCO),
        ("r5b34t45s34t58", BOSCO),
        ("5,34,45,34,58", BOSCO),
        ("g4r2b3t4s5t9", "R2,C4,M1,S5..9,B3..4,NM"),
        ("R5,C2,S33-57,B34-45,NM", "R5,C0,S33-57,B34-45"),
        ("R2,C3,S6,2,4-5,B,nx:t4,4", "R2,C3,S2,4-6,B,NX:T4,4"),
        ("R2,C0,S,B3:T3,9", "R2,C0,S,B3:T4,9"),
        ("R2,C0,S,B3,NL:P6,6", "R2,C0,S,B3,NL:P8,8"),
        ("r2b000008s03ff00z", "R2,C0,S0,9-18,B4"),
    ] {
        assert_eq!(rule(spelling).to_string(), usual);
        assert_eq!(rule(spelling), rule(usual));
    }
}

#[test]
fn a_refusal_gives_its_reason() {
    for (rules, reason) in [
        ("R0,C0,S,B R501,C0,S,B R99999999999,C0,S,B", "1 to 500"),
        ("R2,C257,S,B3", "256 states"),
        ("R2,C0,S25,B3 R1,C0,M1,S1..10,B3..3,NM R2,C0,S1-99999999999,5,B3", "has cells"),
        ("R2,C0,S5-3,B3", "lower limit"),
        ("R2,C3,S,B0", "B0"),
        ("R1,C0,S,B3,NW111101111 R1,C0,S,B3,NG", "weighted"),
        ("R1,C0,S,B3,NQ R1,C0,S,B3,Né", "one of"),
        ("R2,C0,S,B3,N@FF", "hexadecimal"),
        ("R2,C0 R2,C0,M2,S1..2,B1..2,NM R2,C0,S1-,B3", "written like"),
        ("R2,C0,S,B3:K9*,9 R2,C0,S,B3:T9+1,9 R2,C0,S,B3:T0,9 R2,C0,S,B3:S9", "plainly wrapped"),
    ] {
        for text in rules.split(' ') {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(reason), "{message}");
        }
    }
    let on_a_sphere = rule(BOSCO).on(Grid::new(40, 40, Edges::Sphere));
    assert_eq!(Pattern::default().with_rule(on_a_sphere).err(), Some(Limit::Edges));
}

#[test]
fn shapes_are_as_drawn() {
    for (shape, expected) in [
        ("N", "..O../.OOO./OOOOO/.OOO./..O.."),
        ("C", ".OOO./OOOOO/OOOOO/OOOOO/.OOO."),
        ("2", "..O../.OOO./OOOOO/.OOO./..O.."),
        ("+", "..O../..O../OOOOO/..O../..O.."),
        ("X", "O...O/.O.O./..O../.O.O./O...O"),
        ("*", "O.O.O/.OOO./OOOOO/.OOO./O.O.O"),
        ("#", ".O.O./OOOOO/.OOO./OOOOO/.O.O."),
        ("B", ".O.O./O.O.O/.OOO./O.O.O/.O.O."),
        ("D", "O.O.O/.O.O./O.O.O/.O.O./O.O.O"),
        ("H", "OOO../OOOO./OOOOO/.OOOO/..OOO"),
        ("A", "O.O../.OO../OOOOO/..OO./..O.O"),
        ("3", "..O../..O../OOO../...O./....O"),
        ("@C00801", "OO.../...../..OO./...../....O"),
        ("L", ".OOOOOOO./OOOOOOOOO/OOOOOOOOO/.OOOOOOO./..OOOOO.."),
    ] {
        let larger = rule(&format!("R2,C0,S,B1,N{shape}")).transition().larger().unwrap();
        let cells = larger.offsets(false).map(|(x, y)| (Point::new(x, y), 1)).collect();
        assert_eq!(crate::testing::picture(&cells), expected, "{shape}");
    }
}

#[test]
fn triangles_take_turns_from_the_corner_of_their_grid() {
    const NARROW_TOP: &str = ".OOO./OO.OO/OOOOO";
    const NARROW_BOTTOM: &str = "OOOOO/OO.OO/.OOO.";
    for (shape, expected) in [
        ("L", NARROW_BOTTOM),
        ("L:P20,20", NARROW_BOTTOM),
        ("L:P22,20", NARROW_TOP),
        ("L:T21,23", NARROW_TOP),
        // The cell to the left, and the one above or below.
        ("@50L", "O./.O"),
    ] {
        let rule = rule(&format!("R1,C0,S,B1,N{shape}"));
        let cells = naive_states(&[(Point::default(), 1)], rule, 0).into_iter().collect();
        assert_eq!(crate::testing::picture(&cells), expected, "{shape}");
    }
}

#[test]
fn range_1_runs_as_the_rule_that_it_spells() {
    let soup = Rect::centred(9, 9).points().filter(|at| (at.x * at.x + 7 * at.y) % 3 == 0);
    let soup: Vec<_> = soup.map(|at| (at, 1)).collect();
    for (larger, usual) in [
        ("R1,C0,M1,S3..4,B3..3,NM", "B3/S23"),
        ("R1,C4,S3-5,B2:T12,12", "345/2/4:T12,12"),
        ("R1,C0,S3-4,B2,NH", "B2/S34H"),
        ("R1,C0,S1,B0-2:P12,12", "B012/S1:P12,12"),
        ("R1,C0,S0-4,6-8,B0-4,7-8", "B0123478/S01234678"),
    ] {
        let mut cells = soup.clone();
        for generation in 0..6 {
            let next = naive_states(&cells, rule(larger), generation);
            assert_eq!(next, naive_states(&cells, rule(usual), generation), "{larger}");
            cells = next;
        }
    }
}

#[test]
fn past_the_allowance_only_the_rules_that_are_kept_can_be_read() {
    use super::{Allowance, Larger, Notation};

    let allowance = Allowance::new(120_000);
    let read = |text: &str| Larger::interned(Notation::parse(text).unwrap().unwrap(), &allowance);
    // A chequerboard of this range takes over half of the allowance, and is shared.
    let first = read("R61,C2,S7,B7,NB").unwrap();
    assert!(read("R62,C2,S7,B7,NB").unwrap_err().contains("256 MiB"));
    let kept = (8..1000).take_while(|birth| read(&format!("R61,C2,S7,B{birth},NB")).is_ok());
    assert!((30..200).contains(&kept.count()));
    assert_eq!(read("r61,c0,s7,b7,nb"), Ok(first));
}

#[test]
fn a_rule_that_is_refused_or_known_leaves_nothing_in_memory() {
    let parse = |text: &str| text.parse::<crate::rule::Rule>().is_ok();
    assert!(parse("R41,C2,S7,B7,NB"));
    let kept = allocation_counter::measure(|| {
        assert!(parse("R41,C2,S7,B7,NB"));
        assert!(!parse("R42,C2,S7,B99999,NB"));
        assert!(!parse("R43,C2,S7,B7,NBHistory"));
    });
    assert_eq!(kept.bytes_current, 0);
}
