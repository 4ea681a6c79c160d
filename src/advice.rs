//! Which flag helps with an error of the library, which knows of no flags.

use crate::format::parsing::carried_rule::NOT_A_PATTERN;
use crate::limits::Limit;

/// `message` with the advice after each cause in it. It works on text, because most errors are
/// part of a longer sentence by the time that they are shown.
pub(crate) fn with_advice(message: impl ToString) -> String {
    let advice = [
        (Limit::Memory.to_string(), "raise the limit with --memory"),
        (NOT_A_PATTERN.to_owned(), "choose it as the rule, as with --rule FILE"),
    ];
    advice.iter().fold(message.to_string(), |message, (cause, advice)| {
        message.replace(cause, &format!("{cause}; {advice}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::Pattern;

    #[test]
    fn only_the_program_speaks_of_flags() {
        let rule_file = Pattern::parse("@RULE Mine\n").unwrap_err().to_string();
        for (error, flag) in [(Limit::Memory.to_string(), "--memory"), (rule_file, "--rule")] {
            assert!(!error.contains("--"), "{error}");
            assert!(with_advice(&error).contains(flag), "{error}");
        }
    }
}
