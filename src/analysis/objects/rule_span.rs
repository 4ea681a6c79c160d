//! The rules in which an object goes through the very same phases.

use super::stepper::{self, Cell};
use crate::rule::{Rule, RuleSpan, Transition};

/// `phases` are the generations from 0 to the period, inclusive, of an object that no edge holds.
/// `None` unless the rule is isotropic.
pub(crate) fn of(phases: &[Vec<Cell>], transition: Transition) -> Option<RuleSpan> {
    if !transition.is_isotropic() {
        return None;
    }
    // The phases that are given may lie across the seam of a torus, so it is run again.
    let mut occurs = [false; 512];
    let mut cells = phases[0].clone();
    for generation in 0..phases.len() as u64 - 1 {
        let background = transition.background(generation);
        let next_background = transition.background(generation + 1);
        let squares = stepper::squares(&cells, Rule::LIFE);
        cells.clear();
        for (place, states) in squares {
            let bits = (0..9).map(|bit| u16::from((states[bit] != 0) != background) << bit);
            let square: u16 = bits.sum();
            occurs[usize::from(square)] = true;
            if transition.next(square) != next_background {
                cells.push((place, 1));
            }
        }
    }
    Some(transition.span(|square| occurs[usize::from(square)]))
}

#[cfg(test)]
mod tests {
    use crate::analysis::identify;
    use crate::limits::Interrupt;
    use crate::pattern::Pattern;
    use crate::rule::{Rule, RuleSpan, Transition};
    use crate::testing::{naive_states, pattern, rule};
    use crate::universe::{Settings, Universe};

    fn span(object: &Pattern) -> (u64, Option<RuleSpan>) {
        let identity = identify(object, 100, Settings::default(), &Interrupt::default()).unwrap();
        (identity.period.unwrap(), identity.figures.unwrap().rules)
    }

    #[test]
    fn an_object_works_at_both_ends_of_its_span_and_not_one_letter_beyond() {
        for (text, cells) in [
            ("B3/S23", "bo$2bo$3o!"),
            ("B3/S23", "2o$2o!"),
            ("B3/S23", "b3o$3o!"),
            ("B2/S", "o2bo$b2o!"),
            ("B2/S34H", "2o!"),
            ("B/S1V", "2o!"),
            ("B0123478/S01234678", "bo$2bo$3o!"),
            ("B01245/S0125", "xp4_272"),
        ] {
            let object = pattern(cells).with_rule(rule(text)).unwrap();
            let (period, span) = span(&object);
            let RuleSpan { least, greatest } = span.unwrap();
            let history = |transition: Transition| {
                let rule = Rule::LIFE.with_transition(transition);
                let mut cells = object.cells.points_with_states();
                let step = |generation| {
                    cells = naive_states(&cells, rule, generation);
                    (cells.clone(), transition.background(generation))
                };
                (0..period.max(2)).map(step).collect::<Vec<_>>()
            };
            let own = history(object.rule.transition());
            for (end, outwards) in [(least, false), (greatest, true)] {
                assert_eq!(history(end), own, "{text} {cells} {end}");
                for (other, has_gained) in end.one_letter_away() {
                    assert!(has_gained != outwards || history(other) != own, "{cells} {other}");
                }
            }
        }
    }

    #[test]
    fn where_empty_space_blinks_an_odd_generation_has_the_span_of_an_even_one() {
        // Both generations of this rule act on the stored cells as Day & Night does.
        let even = pattern("xp4_272").with_rule(rule("B01245/S0125")).unwrap();
        let mut universe = Universe::new(&even).unwrap();
        universe.advance(1).unwrap();
        assert_eq!(span(&universe.pattern()), span(&even));
    }

    #[test]
    fn a_torus_changes_no_span_and_other_families_have_none() {
        let of = |text, cells| span(&pattern(cells).with_rule(rule(text)).unwrap()).1;
        let blinker = of("B3/S23", "3o!");
        assert_eq!(blinker.unwrap().least.to_string(), "B3i/S2i");
        assert_eq!(of("B3/S23:T8,8", "3o!"), blinker);
        assert_eq!(of("23/3/3", "2o$2o!"), None);
        assert_eq!(of("R2,C0,S3,B", "2o$2o!"), None);
    }
}
