//! The rule files that need no installing.

use super::RuleFile;
use crate::rule::allowance::Allowance;

const BUILT_IN: &[(&str, &str)] = &[
    ("WireWorld", include_str!("built_in/WireWorld.rule")),
    ("LangtonAnt", include_str!("built_in/LangtonAnt.rule")),
    ("TopplingSand", include_str!("built_in/TopplingSand.rule")),
    ("SumModThree", include_str!("built_in/SumModThree.rule")),
];

pub(in crate::rule) fn built_in(name: &str) -> Option<&'static RuleFile> {
    let (name, text) = BUILT_IN.iter().find(|(known, _)| *known == name)?;
    // They are few, and must work however many others have been read.
    RuleFile::read_within(name, text, &Allowance::new(usize::MAX)).ok()
}
