//! A generation that the timeline keeps, and its forms with and without the envelope.

use crate::pattern::Pattern;

#[derive(Clone)]
pub(crate) struct Keyframe {
    pub(crate) pattern: Pattern,
    /// True if the pattern has a History rule only to show its envelope.
    pub(crate) has_envelope: bool,
}

impl Keyframe {
    pub(crate) fn with_envelope(&self) -> Self {
        match with_history(&self.pattern) {
            Some(pattern) => Self { pattern, has_envelope: true },
            None => self.clone(),
        }
    }

    pub(crate) fn without_envelope(&self) -> Self {
        if !self.has_envelope {
            return self.clone();
        }
        Self { pattern: without_marks(&self.pattern), has_envelope: false }
    }
}

pub(crate) fn with_history(pattern: &Pattern) -> Option<Pattern> {
    let rule = pattern.rule.with_transition(pattern.rule.transition().with_history()?);
    Some(Pattern { rule, ..pattern.clone() })
}

pub(crate) fn without_marks(pattern: &Pattern) -> Pattern {
    let rule = pattern.rule.with_transition(pattern.rule.transition().base());
    Pattern { cells: pattern.live_cells(), rule, ..pattern.clone() }
}
