//! Small pieces of text for people: numbers both ways, and foreign text made safe to show.

/// Text from a file or a file's name, with nothing left in it that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let reorders_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| match c {
            '\t' => ' ',
            _ if c.is_control() || reorders_text(c) => char::REPLACEMENT_CHARACTER,
            _ => c,
        })
        .collect()
}

/// A short, printable excerpt in quotation marks, for an error message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((cut, _)) => format!("\"{}…\"", printable(&text[..cut])),
        None => format!("\"{}\"", printable(text)),
    }
}

pub(crate) fn path(path: &std::path::Path) -> String {
    printable(&path.to_string_lossy())
}

/// `1103` as `1,103`.
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    let digits = number.into().to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index) % 3 == 0 {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 cell`, `2 cells`.
pub(crate) fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Reads a whole number written as `1000000`, `1,000,000`, `1_000_000`, `1e6`, `2.5e6` or `2^20`.
pub(crate) fn parse_count(text: &str) -> Result<u64, String> {
    let plain = text.trim().replace('_', "").to_ascii_lowercase();
    let in_thousands = plain.split(',').skip(1).all(|group| group.len() == 3);
    let plain = if in_thousands { plain.replace(',', "") } else { plain };
    let value = || -> Option<u64> {
        if let Some((base, exponent)) = plain.split_once('^') {
            return base.parse::<u64>().ok()?.checked_pow(exponent.parse().ok()?);
        }
        let (mantissa, exponent) = plain.split_once('e').unwrap_or((&plain, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
        format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
    };
    value().ok_or_else(|| {
        format!("{} is not a whole number below 2^64, such as 1000, 1e6 or 2^20", quoted(text))
    })
}

pub(crate) fn parse_step_size(text: &str) -> Result<u64, String> {
    match parse_count(text)? {
        0 => Err("a step is at least 1 generation".to_owned()),
        generations => Ok(generations),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_exactly() {
        for million in ["1000000", "1e6", "1E6", "1_000_000", "1,000,000", "10^6", "0.1e7"] {
            assert_eq!(parse_count(million), Ok(1_000_000), "{million}");
        }
        assert_eq!(parse_count("1.000000000000000001e18"), Ok(1_000_000_000_000_000_001));
        for wrong in ["", "-1", "1.5", "1,5", "1.000", "2^64", "1e20", "ten", "1e-1"] {
            assert!(parse_count(wrong).is_err(), "{wrong}");
        }
    }

    #[test]
    fn numbers_are_grouped_in_thousands() {
        assert_eq!([0u32, 999, 1103, 1_000_000].map(grouped), ["0", "999", "1,103", "1,000,000"]);
    }

    #[test]
    fn control_characters_are_defused() {
        assert_eq!(printable("a\x1b[2J\u{9b}\té"), "a\u{fffd}[2J\u{fffd} é");
    }
}
