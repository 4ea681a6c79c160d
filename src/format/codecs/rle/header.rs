//! The header line, which copying may have broken in two or joined to its neighbours.

use super::body::looks_like_body;
use crate::rule::{Rule, could_be_name};

pub(super) struct Header<'a> {
    pub(super) size: (i64, i64),
    pub(super) rule: Option<&'a str>,
    pub(super) rest: &'a str,
}

/// Where the first header starts.
pub(crate) fn find_header(text: &str) -> Option<usize> {
    find_header_within(text, text.len())
}

/// Like [`find_header`], for a header that starts within the first `length` bytes.
pub(super) fn find_header_within(text: &str, length: usize) -> Option<usize> {
    text[..length].match_indices('=').find_map(|(equals, _)| {
        let start = text[..equals].trim_end_matches([' ', '\t']).strip_suffix(['x', 'X'])?.len();
        let rest = parse(&text[start..])?.rest;
        // In the middle of a sentence, `x = 5, y = 7` is just part of it.
        let starts_line = text[..start]
            .trim_end_matches([' ', '\t'])
            .chars()
            .next_back()
            .is_none_or(|c| c == '\n');
        let next =
            rest.trim_start_matches([' ', '\t']).split([' ', '\n']).next().unwrap_or_default();
        let is_word = next.chars().all(|c| c.is_alphabetic() || ".,)".contains(c))
            && !next.chars().all(|c| "bo".contains(c));
        (starts_line || !is_word).then_some(start)
    })
}

pub(super) fn parse(text: &str) -> Option<Header<'_>> {
    let (width, text) = number(value_of("x", text)?)?;
    let (height, text) = number(value_of("y", text)?)?;
    let size = (width, height);
    let text = past_view_keys(text);
    let Some(text) = value_of("rule", text) else {
        return Some(Header { size, rule: None, rest: text.trim_start_matches(',') });
    };
    let (rule, rest) = text.split_at(rule_length(text));
    Some(Header { size, rule: Some(rule.trim_end_matches([',', ' '])), rest: past_view_keys(rest) })
}

/// Some old editors add `h` and `v`, for where their view was. They do not place the cells.
fn past_view_keys(mut text: &str) -> &str {
    for key in ["h", "v"] {
        if let Some((_, rest)) = value_of(key, text).and_then(number) {
            text = rest;
        }
    }
    text
}

/// What follows `key =`.
fn value_of<'a>(key: &str, text: &'a str) -> Option<&'a str> {
    let (word, rest) =
        text.trim_start_matches([',', ';', ' ', '\t', '\n']).split_at_checked(key.len())?;
    word.eq_ignore_ascii_case(key).then_some(rest.trim_start().strip_prefix('=')?.trim_start())
}

/// A size is only a hint, so one that is out of range counts as 0.
fn number(text: &str) -> Option<(i64, &str)> {
    let (digits, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(text.len()));
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(0), rest))
}

/// A rule may hold spaces and runs to the end of its line, unless the body has joined that line.
fn rule_length(text: &str) -> usize {
    const LONGEST_RULE: usize = 200;
    let near =
        &text[..text.char_indices().nth(LONGEST_RULE).map_or(text.len(), |(index, _)| index)];
    let line = near.split('\n').next().unwrap_or_default();
    if line.len() == near.len() && is_larger_than_life(line) {
        // A neighbourhood that is spelled cell by cell takes a digit for every four.
        let is_end = |c: char| !c.is_ascii_alphanumeric() && !",.-+*#@:".contains(c);
        let length = text.find(is_end).unwrap_or(text.len());
        if length >= line.len() {
            return length;
        }
    }
    let is_rule = |length: usize| {
        let rule = line[..length].trim_end_matches([',', ' ']);
        may_name_a_file(rule) || rule.parse::<Rule>().is_ok()
    };
    if is_rule(line.len()) {
        return line.len();
    }
    let mut spaces = line.rmatch_indices([' ', '\t']).map(|(index, _)| index);
    spaces
        .find(|&space| {
            is_rule(space)
                && (looks_like_body(line[space..].trim())
                    || value_of("h", &line[space..]).is_some())
        })
        .unwrap_or(line.len())
}

fn is_larger_than_life(rule: &str) -> bool {
    matches!(rule.as_bytes(), [b'R' | b'r', b'0'..=b'9', ..])
}

fn may_name_a_file(rule: &str) -> bool {
    let name = rule.split(':').next().unwrap_or_default();
    could_be_name(name) && !rule.contains([' ', '\t'])
}
