//! Plain PBM: `P1`, a width, a height, and then digits whose lines need not be the rows.

use crate::format::error::ReadError;
use crate::format::parsing::notation::{Notation, Piece};
use crate::format::parsing::partial::PartialPattern;
use crate::geometry::Point;

pub(super) fn is_pbm(text: &str) -> bool {
    let Some(rest) = text.trim_start().strip_prefix("P1") else { return false };
    let mut words = rest.lines().flat_map(|line| split_comment(line).0.split_whitespace());
    rest.starts_with(char::is_whitespace) && words.next().and_then(parse_side).is_some()
}

fn split_comment(line: &str) -> (&str, &str) {
    line.split_at(line.find('#').unwrap_or(line.len()))
}

fn parse_side(word: &str) -> Option<u64> {
    word.parse::<u32>().ok().filter(|_| !word.starts_with('0')).map(u64::from)
}

/// Gives the numbers of rows and columns.
pub(super) fn read(text: &str, partial: &mut PartialPattern) -> Result<[u64; 2], ReadError> {
    let mut sides = Vec::new();
    let mut size_line = 1;
    let mut count = 0;
    let mut notation = Notation::unbroken('0', '1');
    for (number, line) in (1..).zip(text.lines()) {
        let (content, comment) = split_comment(line);
        if !comment.is_empty() {
            partial.note(comment);
            partial.losses.add_text_on(number);
        }
        for word in content.split_whitespace() {
            let [width, _] = sides[..] else {
                if word != "P1" {
                    let cause = "PBM needs a width and a height after P1";
                    sides.push(parse_side(word).ok_or_else(|| ReadError::at(number, cause))?);
                    size_line = number;
                }
                continue;
            };
            if count == 1 {
                notation.separator = " ".into();
            }
            for c in word.chars() {
                let at = Point::new((count % width) as i64, (count / width) as i64);
                match c {
                    '0' => {}
                    '1' => partial.add_run(number, at, 1)?,
                    _ => return Err(ReadError::stray(number, c, "PBM holds only 0 and 1")),
                }
                count += 1;
            }
        }
    }
    let [width, height] = sides[..] else {
        return Err(ReadError::at(size_line, "PBM needs a width and a height after P1"));
    };
    if count != width * height {
        let cause = format!("this PBM states {width}x{height} cells, but holds {count}");
        return Err(ReadError::at(size_line, cause));
    }
    let words = |text: &str| Piece::Text(text.to_owned());
    notation.heading = vec![words("P1\n"), Piece::Width, words(" "), Piece::Height, words("\n")];
    partial.notation = Some(notation);
    Ok([height, width])
}
