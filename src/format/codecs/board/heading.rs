//! The lines above a board: its size, its generation, and titles and comments.

use super::values::words;
use crate::format::error::ReadError;
use crate::format::parsing::notation::{Notation, Piece, Remarks};
use crate::format::parsing::partial::PartialPattern;
use crate::text;

const LONGEST_TITLE: usize = 4096;
const LONGEST_REMARKS: usize = 1 << 16;

/// The numbers of a line such as `5`, `5 10`, `5,10` or `5x10`.
pub(super) fn bare_sides(line: &str) -> Option<Vec<u64>> {
    if line.len() > LONGEST_TITLE || line.contains('[') {
        return None;
    }
    let numbers =
        words(line).flat_map(|word| word.split(['x', 'X', '×'])).filter(|word| !word.is_empty());
    let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
    let sides: Vec<u64> = numbers.take(3).map(side).collect::<Option<_>>()?;
    let is_between_digits =
        !line.trim().starts_with(['x', 'X']) && !line.trim().ends_with(['x', 'X']);
    (matches!(sides.len(), 1 | 2) && is_between_digits).then_some(sides)
}

/// The sides that a line names, as in `N = 5, M = 10`, each with what it measures.
pub(super) fn named_sides(line: &str) -> Vec<(u64, Piece)> {
    let line: String = line.chars().take(LONGEST_TITLE).collect();
    let spaced = line.to_ascii_lowercase().replace(['=', ':'], " = ");
    let side = |triple: &[&str]| match triple {
        ["n" | "m" | "r" | "h" | "rows" | "height", "=", length] => {
            Some((length.parse().ok()?, Piece::Height))
        }
        ["c" | "w" | "cols" | "columns" | "width", "=", length] => {
            Some((length.parse().ok()?, Piece::Width))
        }
        _ => None,
    };
    words(&spaced).collect::<Vec<_>>().windows(3).filter_map(side).collect()
}

/// The number in a line such as `Generation 7:`.
pub(super) fn generation(line: &str) -> Option<u64> {
    let line = line.trim();
    let (word, rest) = line.split_at(line.find(|c: char| !c.is_ascii_alphabetic())?);
    if !["generation", "gen"].iter().any(|name| word.eq_ignore_ascii_case(name)) {
        return None;
    }
    rest.trim_matches([' ', ':', '=', '#', '.']).parse().ok()
}

/// What a number in the heading says.
enum Number {
    Generation(u64),
    Side(u64),
}

#[derive(Default)]
pub(super) struct Heading {
    remarks: String,
    /// The lines that state something.
    text: String,
    numbers: Vec<Number>,
    sides: Vec<u64>,
    /// Whether the first side is the width, if the text says.
    is_width_first: Option<bool>,
    /// The line of the last side.
    line: usize,
}

impl Heading {
    /// Takes a line that [`bare_sides`] accepts.
    pub(super) fn read_bare_size(&mut self, number: usize, line: &str) {
        // A bare size counts for more than numbers that a title happens to name.
        if self.is_width_first.take().is_some() {
            self.sides.clear();
            self.numbers.retain(|number| matches!(number, Number::Generation(_)));
        }
        for side in bare_sides(line).unwrap_or_default() {
            self.sides.push(side);
            self.numbers.push(Number::Side(side));
        }
        self.line = number;
        self.keep(line);
    }

    /// Takes what a line of text states, or else skips it.
    pub(super) fn read_title(&mut self, number: usize, title: &str, partial: &mut PartialPattern) {
        let is_above = !partial.has_rows();
        let has_generation = self.numbers.iter().any(|n| matches!(n, Number::Generation(_)));
        if let Some(generation) = generation(title).filter(|_| is_above && !has_generation) {
            partial.generation = generation;
            self.numbers.push(Number::Generation(generation));
            return self.keep(title);
        }
        let has_bare_size = self.is_width_first.is_none() && !self.sides.is_empty();
        // Only exactly two are a size, so there is no need to collect many.
        let named =
            if has_bare_size || self.sides.len() > 2 { Vec::new() } else { named_sides(title) };
        if !named.is_empty() && is_above {
            self.keep(title);
        } else if !self.keep_remark(title, partial) {
            partial.skip_prose(number);
        }
        for (side, measure) in named {
            self.is_width_first.get_or_insert(measure == Piece::Width);
            self.sides.push(side);
            self.line = number;
            if is_above {
                self.numbers.push(Number::Side(side));
            }
        }
    }

    pub(super) fn read_comment(&mut self, number: usize, line: &str, partial: &mut PartialPattern) {
        partial.note(line.trim().trim_start_matches('!'));
        if !self.keep_remark(line, partial) {
            partial.losses.add_text_on(number);
        }
    }

    fn keep(&mut self, line: &str) {
        self.text += &printable_line(line);
    }

    /// False for one below the first row, which has no place when the board is written.
    fn keep_remark(&mut self, line: &str, partial: &PartialPattern) -> bool {
        let has_place = !partial.has_rows() && self.remarks.len() + line.len() <= LONGEST_REMARKS;
        if has_place {
            self.remarks += &printable_line(line);
        }
        has_place
    }

    /// The heights and widths that the heading may mean, the likeliest first.
    pub(super) fn sizes(&self) -> Vec<[u64; 2]> {
        match (&self.sides[..], self.is_width_first) {
            (&[first, second], None) => vec![[first, second], [second, first]],
            (&[height, width], Some(false)) | (&[width, height], Some(true)) => {
                vec![[height, width]]
            }
            (&[side], None) => vec![[side, side]],
            _ => Vec::new(),
        }
    }

    /// Adds itself to the notation of the rows. Fails if the stated size is not the board's.
    pub(super) fn finish(self, size: [u64; 2], rows: Notation) -> Result<Notation, ReadError> {
        let sizes = self.sizes();
        if let Some(&stated) = sizes.first()
            && !sizes.contains(&size)
        {
            let describe = |[rows, columns]: [u64; 2]| {
                format!("{} of {}", text::counted(rows, "row"), text::counted(columns, "column"))
            };
            let cause =
                format!("this states {}, but the grid has {}", describe(stated), describe(size));
            return Err(ReadError::at(self.line, cause));
        }
        let is_width_first = self.is_width_first.unwrap_or(sizes.first() != Some(&size));
        let mut measures = match self.sides.len() {
            _ if sizes.is_empty() => vec![],
            1 => vec![Piece::Height],
            _ if is_width_first => vec![Piece::Width, Piece::Height],
            _ => vec![Piece::Height, Piece::Width],
        };
        measures.truncate(self.numbers.iter().filter(|n| matches!(n, Number::Side(_))).count());
        // From the end, because other numbers come first, as in `Exercise 4: N = 4, M = 5`.
        let mut pieces = Vec::new();
        let mut rest = self.text.as_str();
        for number in self.numbers.iter().rev() {
            let (value, piece) = match *number {
                Number::Generation(value) => (value, Some(Piece::Generation)),
                Number::Side(value) => (value, measures.pop()),
            };
            if let Some(piece) = piece
                && let Some((before, after)) = rest.rsplit_once(&value.to_string())
            {
                pieces.extend([Piece::Text(after.to_owned()), piece]);
                rest = before;
            }
        }
        pieces.push(Piece::Text(rest.to_owned()));
        pieces.reverse();
        let remarks = Remarks { text: self.remarks, ..Remarks::default() };
        Ok(Notation { remarks, heading: pieces, ..rows })
    }
}

fn printable_line(line: &str) -> String {
    let fields: Vec<String> = line.trim_end().split('\t').map(text::printable).collect();
    fields.join("\t") + "\n"
}
