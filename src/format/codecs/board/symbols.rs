//! Tells whether a text is a board drawn with two symbols, and which of them lives.

use std::cmp::Reverse;

use super::heading::{bare_sides, named_sides};
use super::values::is_punctuation;
use crate::format::error::ReadError;

/// The symbols are judged by this many cells, once two kinds have been seen.
const ENOUGH_CELLS: usize = 4096;
/// A line is judged by this many characters.
const LINE_SAMPLE: usize = 400;

/// What stands for a dead cell beside any symbol that is not one of these.
fn is_faint(c: char) -> bool {
    ".-_·∙⋅░□◻▫☐○◦⬜".contains(c)
}

/// What stands for a live cell even where it is the only symbol.
fn is_bold(c: char) -> bool {
    "#@*OoXx█▓■◼▪●•⬛".contains(c)
}

/// Whether people draw cells with it.
pub(super) fn is_usual(c: char) -> bool {
    is_faint(c) || is_bold(c)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Symbols {
    pub(super) dead: char,
    pub(super) alive: char,
}

impl Default for Symbols {
    fn default() -> Self {
        Self::DIGITS
    }
}

impl Symbols {
    pub(super) const DIGITS: Self = Self { dead: '0', alive: '1' };

    pub(super) fn value(self, c: char) -> Option<bool> {
        (c == self.dead || c == self.alive).then_some(c == self.alive)
    }

    /// A row with a typo in it is still a row, so that the typo is reported.
    pub(super) fn is_row(self, line: &str) -> bool {
        let own = marks(line).filter(|&c| self.value(c).is_some()).count();
        !line.trim_start().starts_with('!') && (2 * own > marks(line).count() || !is_text(line))
    }
}

fn marks(line: &str) -> impl Iterator<Item = char> {
    line.chars().take(LINE_SAMPLE).filter(|&c| !is_punctuation(c))
}

/// Whether a line is a comment or words, whatever the symbols turn out to be.
fn is_text(line: &str) -> bool {
    let line = line.trim();
    let mut kinds: Vec<char> = marks(line).collect();
    let count = kinds.len();
    let alphanumerics = kinds.iter().filter(|c| c.is_alphanumeric()).count();
    kinds.sort_unstable();
    kinds.dedup();
    let letters = kinds.iter().filter(|c| c.is_alphabetic()).count();
    let is_remark = line.starts_with('#') && kinds.len() > 2 && 2 * alphanumerics > count;
    let is_tag = matches!(line, "#C" | "#D" | "#N");
    let is_setting = letters > 0 && alphanumerics > letters && line.contains('=');
    line.starts_with('!') || letters > 2 || is_remark || is_tag || is_setting
}

/// Parts a program's `board = ` from the bracket that follows it.
pub(super) fn split_lead_in(line: &str) -> (&str, &str) {
    let mut brackets = line.match_indices(['[', '{']).take(4).map(|(bracket, _)| bracket);
    let bracket = brackets.find(|&bracket| {
        let before = line[..bracket].trim();
        before.starts_with(char::is_alphabetic) && before.ends_with(['=', ':', '('])
    });
    line.split_at(bracket.unwrap_or(0))
}

/// How often each symbol occurs in some lines.
#[derive(Default)]
struct Census {
    counts: Vec<(char, usize)>,
    cells: usize,
    lines: usize,
    /// There is more than spaces between the symbols.
    has_punctuation: bool,
    has_strokes: bool,
    indentation: Option<usize>,
    /// There are spaces inside a line, or the indentation varies.
    has_spaces: bool,
}

impl Census {
    fn add(&mut self, line: &str) {
        let content = line.trim();
        let indentation = line.len() - line.trim_start().len();
        self.has_spaces |= *self.indentation.get_or_insert(indentation) != indentation;
        self.lines += 1;
        // Large sparse files have many rows of one symbol.
        let first = content.as_bytes()[0];
        let is_uniform = content.bytes().fold(true, |same, byte| same & (byte == first));
        let sample = if is_uniform { LINE_SAMPLE } else { usize::MAX };
        for c in content.chars().take(sample) {
            if self.is_complete() {
                break;
            } else if is_punctuation(c) {
                self.has_spaces |= c.is_whitespace();
                self.has_punctuation |= !c.is_whitespace();
                self.has_strokes |= c == '|' || c == '/';
                continue;
            }
            self.cells += 1;
            match self.counts.iter_mut().find(|(symbol, _)| *symbol == c) {
                Some((_, count)) => *count += 1,
                None => self.counts.push((c, 1)),
            }
        }
    }

    fn is_complete(&self) -> bool {
        self.cells >= ENOUGH_CELLS && (self.counts.len() > 1 || self.has_any(|c| c == '0'))
    }

    fn has_any(&self, is_wanted: impl Fn(char) -> bool) -> bool {
        self.counts.iter().any(|&(symbol, _)| is_wanted(symbol))
    }
}

/// `None` for a text that is no drawn board, such as a 0/1 grid or plaintext. An error for a board
/// in which it is unclear which symbol lives.
pub(super) fn find(text: &str) -> Option<Result<Symbols, ReadError>> {
    let mut all = Census::default();
    let mut without_hash_lines = Census::default();
    let mut size_lines = 0;
    let mut named = 0;
    for line in text.lines() {
        let cells = split_lead_in(line).1;
        if marks(cells.trim_start()).next().is_none() {
            continue;
        } else if is_text(cells) {
            if all.lines == 0 && !line.trim_start().starts_with(['#', '!']) {
                named += named_sides(line).len();
            }
            continue;
        } else if without_hash_lines.lines == 0 && size_lines < 2 && bare_sides(line).is_some() {
            size_lines += 1;
            continue;
        }
        all.add(cells);
        if !cells.trim_start().starts_with('#') {
            without_hash_lines.add(cells);
        }
        if without_hash_lines.is_complete() {
            break;
        }
    }
    // Where other lines draw with another symbol, lines that start with # are comments.
    let has_comments =
        !without_hash_lines.has_any(|c| c == '#') && without_hash_lines.has_any(|c| !is_faint(c));
    judge(if has_comments { without_hash_lines } else { all }, size_lines > 0 || named == 2)
}

fn judge(mut census: Census, has_size: bool) -> Option<Result<Symbols, ReadError>> {
    let board = |dead, alive| Some(Ok(Symbols { dead, alive }));
    if census.has_any(|c| c.is_control() || c == '!') {
        return None;
    }
    let is_bare = !has_size && !census.has_punctuation;
    let is_plaintext = is_bare && !census.has_any(|c| !".Oo*Xx".contains(c));
    if is_plaintext && census.has_any(|c| c == '.') {
        return None;
    }
    let has_several_rows = census.lines > 1 || !is_bare;
    census.counts.sort_by_key(|&(symbol, count)| (Reverse(count), !is_faint(symbol)));
    let (first, second) = match census.counts[..] {
        [(only, _)] if is_bold(only) && (census.has_spaces || census.has_punctuation) => {
            return board(' ', only);
        }
        [_] if is_plaintext || !has_several_rows => return None,
        [(only, _)] if is_bold(only) => return board('.', only),
        [(only, _)] if is_faint(only) && !census.has_strokes => return board(only, '*'),
        [(first, _), (second, _)] => (first, second),
        // A few strays are typos in a board, which its reader will report.
        [(first, most), (second, next), ..]
            if 4 * (most + next) >= 3 * census.cells
                && !census.has_any(|c| c.is_ascii_digit() || c == '$') =>
        {
            (first, second)
        }
        _ => return None,
    };
    for (dead, alive) in [(first, second), (second, first)] {
        let is_clear = match (dead, alive) {
            ('X', 'O') | ('x', 'o') | ('0', '#' | '*' | '@' | 'X') => has_several_rows,
            ('b', 'o') => census.lines > 1,
            ('.' | '_', '1') => has_several_rows && !census.has_punctuation && !census.has_spaces,
            // Which of these looks filled depends on the background.
            ('⬜', '⬛') => false,
            _ if !is_faint(dead) || is_faint(alive) || alive.is_ascii_digit() => false,
            _ => is_bold(alive) || has_several_rows,
        };
        if is_clear {
            return board(dead, alive);
        }
    }
    if census.lines < 2 || census.has_any(|c| c.is_ascii_digit() || c == '$') {
        return None;
    }
    Some(Err(ReadError::new(format!(
        "it is unclear whether {first:?} or {second:?} is alive; write . for the dead cells"
    ))))
}
