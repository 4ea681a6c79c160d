//! Lists of live cells, as programs and spreadsheets print them: `x,y` or `x y` on each line, or
//! pairs in brackets.

use super::rle;
use crate::cells::Cells;
use crate::format::error::ReadError;
use crate::format::parsing::lines;
use crate::format::parsing::partial::PartialPattern;
use crate::geometry::Point;
use crate::text;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// Whether the text is a list. Anything that may be a 0/1 grid of two columns is not.
pub(crate) fn is_list(text: &str) -> bool {
    Survey::of(text).is_some_and(|survey| survey.is_list())
}

/// For a text that was read as a grid: `[(0, 1), (1, 1)]` is a good list too.
pub(crate) fn warn_if_ambiguous(text: &str, partial: &mut PartialPattern) {
    let is_ambiguous = |survey: Survey| {
        survey.pairs > 0 && survey.faulty_lines == 0 && !survey.repeats_row && survey.has_tuples
    };
    if Survey::of(text).is_some_and(is_ambiguous) {
        partial.warn(
            "the pairs were read as rows of a 0/1 grid; if they are live cells, put the line x,y above them",
        );
    }
}

pub(crate) fn read(text: &str, partial: &mut PartialPattern) -> Result<Cells, ReadError> {
    let mut scanner = Scanner::default();
    let mut order = Order::XFirst;
    let mut last_line = 0;
    for (number, line) in lines::numbered_lines(text) {
        match classify(line) {
            LineKind::Comment => partial.note(line.trim_start_matches('!')),
            LineKind::Header(stated) if last_line == 0 => order = stated,
            LineKind::Header(_) | LineKind::Prose => partial.skip_prose(number),
            LineKind::Pairs("") => {}
            LineKind::Pairs(pairs) => {
                last_line = number;
                scanner.read_line(number, pairs, |[first, second]| {
                    partial.begin_row()?;
                    let cell = match order {
                        Order::XFirst => Point::new(first, second),
                        Order::YFirst => Point::new(second, first),
                    };
                    partial.add_run(number, cell, 1)
                })?;
            }
        }
    }
    if !scanner.numbers.is_empty() {
        return Err(ReadError::at(last_line, "the list of cells ends in the middle of a pair"));
    }
    if scanner.depth > 0 {
        return Err(ReadError::at(last_line, "a bracket is never closed; the list is cut short"));
    }
    partial.cells()
}

#[derive(Clone, Copy)]
enum Order {
    XFirst,
    YFirst,
}

enum LineKind<'a> {
    Comment,
    /// The names of the two columns.
    Header(Order),
    Prose,
    /// Without any leading text, such as `cells =`, or trailing comment.
    Pairs(&'a str),
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '\'')
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

fn classify(line: &str) -> LineKind<'_> {
    if let Some(order) = header(line.trim_start_matches('#')) {
        return LineKind::Header(order);
    }
    // A spreadsheet's `#DIV/0!,3` is a pair with a fault, which must be reported. So is `NaN,3`.
    if is_faulty_pair(line) {
        return LineKind::Pairs(line);
    }
    if line.starts_with(['#', '!']) {
        return LineKind::Comment;
    }
    let line = line.split('#').next().unwrap_or_default();
    let line = line.split("//").next().unwrap_or_default();
    let Some(last_letter) = line.rfind(char::is_alphabetic) else { return LineKind::Pairs(line) };
    if let Some(bracket) = line[last_letter..].find(OPENING) {
        let (title, pairs) = line.split_at(last_letter + bracket);
        if !title.contains(CLOSING) && (title.contains(['=', ':']) || !title.contains(' ')) {
            return LineKind::Pairs(pairs);
        }
    }
    let starts_with_word =
        words(line).next().is_some_and(|word| word.starts_with(char::is_alphabetic));
    if starts_with_word && lines::is_prose(line, |c| ".*Oo".contains(c)) {
        LineKind::Prose
    } else {
        LineKind::Pairs(line)
    }
}

/// Two columns, of which only the second is a number. In a sentence, a space follows the comma.
fn is_faulty_pair(line: &str) -> bool {
    let columns: Vec<&str> = line.splitn(3, [',', ';', '\t']).collect();
    let [first, second] = columns[..] else { return false };
    let is_comment = first.starts_with(['#', '!']) && (first.len() == 1 || first.contains(' '));
    let is_number = |column| coordinate(column).is_some();
    !is_comment && !line.contains(OPENING) && !is_number(first) && is_number(second)
}

fn header(line: &str) -> Option<Order> {
    let is_one_of =
        |word: &str, names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    let is_x = |word| is_one_of(word, &["x", "c", "col", "column"]);
    let is_y = |word| is_one_of(word, &["y", "r", "row"]);
    match words(line).take(3).collect::<Vec<_>>()[..] {
        [first, second] if is_x(first) && is_y(second) => Some(Order::XFirst),
        [first, second] if is_y(first) && is_x(second) => Some(Order::YFirst),
        _ => None,
    }
}

/// A whole number, also as `3.0` or `3e0`. With a leading zero, as in `011`, it is a row of a grid.
fn coordinate(word: &str) -> Option<i64> {
    if word.contains(['e', 'E']) {
        let number = word.parse::<f64>().ok()?;
        return (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64);
    }
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let is_padded = whole.len() > 1 && whole.starts_with('0');
    if is_padded || fraction.bytes().any(|digit| digit != b'0') {
        return None;
    }
    whole.parse().ok()
}

/// Finds the pairs. One ends at a closing bracket or, outside brackets, with its line.
#[derive(Default)]
struct Scanner {
    depth: usize,
    /// Of the pair that has begun.
    numbers: Vec<i64>,
}

impl Scanner {
    fn read_line(
        &mut self,
        number: usize,
        line: &str,
        mut add: impl FnMut([i64; 2]) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let fault = |found: &str| {
            let expected = "a list of cells holds pairs of whole numbers, x and y";
            ReadError::at(number, format!("{expected}, not {}", text::quoted(found.trim())))
        };
        let mut end_pair = |numbers: &mut Vec<i64>| match std::mem::take(numbers)[..] {
            [] => Ok(()),
            [first, second] => add([first, second]),
            _ => Err(fault(line)),
        };
        let is_bracket = |c| OPENING.contains(&c) || CLOSING.contains(&c);
        for piece in line.split_inclusive(is_bracket) {
            for word in words(piece.trim_end_matches(is_bracket)) {
                if self.numbers.len() == 2 {
                    return Err(fault(line));
                }
                self.numbers.push(coordinate(word).ok_or_else(|| fault(word))?);
            }
            if piece.ends_with(CLOSING) {
                self.depth = self.depth.saturating_sub(1);
                end_pair(&mut self.numbers)?;
            } else if piece.ends_with(OPENING) {
                if !self.numbers.is_empty() {
                    return Err(fault(line));
                }
                self.depth += 1;
            }
        }
        if self.depth == 0 { end_pair(&mut self.numbers) } else { Ok(()) }
    }
}

/// What speaks for and against a list, in the whole text.
#[derive(Default)]
struct Survey {
    has_header: bool,
    has_brackets: bool,
    has_tuples: bool,
    pairs: usize,
    faulty_lines: usize,
    /// The pairs that can be neither a row of a grid nor its size.
    certain_pairs: usize,
    /// Which of the four rows of two cells have come.
    seen_rows: [[bool; 2]; 2],
    /// Grids repeat rows, but lists do not repeat cells.
    repeats_row: bool,
}

impl Survey {
    /// `None` as soon as the text is plainly something else.
    fn of(text: &str) -> Option<Self> {
        let mut survey = Self::default();
        let mut scanner = Scanner::default();
        for (number, line) in lines::numbered_lines(text) {
            match classify(line) {
                LineKind::Header(_) => survey.has_header |= survey.pairs == 0,
                LineKind::Comment if announces_format(line) => return None,
                LineKind::Comment => {}
                _ if rle::find_header(line).is_some() || line.contains('$') => return None,
                LineKind::Prose => {}
                LineKind::Pairs(pairs) => {
                    survey.has_brackets |= pairs.contains(OPENING);
                    survey.has_tuples |= pairs.contains('(');
                    let scanned = scanner.read_line(number, pairs, |pair| {
                        survey.add(pair);
                        Ok(())
                    });
                    if scanned.is_err() {
                        scanner = Scanner::default();
                        survey.faulty_lines += 1;
                    }
                    // Other formats have their cells above any pairs, or have no second pair.
                    if survey.faulty_lines > survey.pairs + 1 {
                        return None;
                    }
                }
            }
        }
        Some(survey)
    }

    fn add(&mut self, pair: [i64; 2]) {
        let is_run_of_cells = |number: i64| number.to_string().chars().all(|c| "01".contains(c));
        let may_be_size = self.pairs == 0 && pair.iter().all(|&number| number > 0);
        if let [first @ 0..=1, second @ 0..=1] = pair {
            let seen = &mut self.seen_rows[first as usize][second as usize];
            self.repeats_row |= *seen;
            *seen = true;
        } else if self.has_brackets || !(may_be_size || pair.into_iter().all(is_run_of_cells)) {
            self.certain_pairs += 1;
        }
        self.pairs += 1;
    }

    fn is_list(&self) -> bool {
        let is_mistyped_grid = self.repeats_row && 2 * self.certain_pairs < self.pairs;
        if self.has_header {
            return self.pairs > 0;
        }
        self.certain_pairs > 0 && self.faulty_lines < self.pairs && !is_mistyped_grid
    }
}

fn announces_format(comment: &str) -> bool {
    comment.get(.."#Life 1.0".len()).is_some_and(|start| start.eq_ignore_ascii_case("#Life 1.0"))
}
