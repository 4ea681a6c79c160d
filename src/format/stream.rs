//! Many patterns in one text, as other programs pipe them and as `cat` joins their files.

use std::io::Read;
use std::ops::Range;

use super::bytes::decode;
use super::codecs::{apgcode, hashsoup, rle};
use super::error::ReadError;
use super::parsing::partial::Reading;
use super::parsing::rule_file::FindRule;
use super::read::read_text;
use crate::cells::Node;
use crate::text::grouped;

/// What begins a file in a format that has no mark for its end.
const ANNOUNCEMENTS: [&str; 4] = ["!Name", "#Life", "#MCell", "[M2]"];

/// Gives each pattern with its name, such as `pattern 3 (line 17)`. An error has that name too.
pub(crate) fn read_each(
    input: impl Read,
    mut memory: usize,
    find: FindRule,
) -> Result<Vec<(String, Reading)>, ReadError> {
    let text = decode::text(input, None, memory)?.text;
    memory = memory.saturating_sub(text.len());
    let (mut lines_above, mut counted_to) = (0, 0);
    let mut readings = Vec::new();
    for (number, span) in (1u64..).zip(spans(&text)) {
        lines_above += text[counted_to..span.start].matches('\n').count();
        counted_to = span.start;
        let own = &text[span];
        let name = format!("pattern {} (line {})", grouped(number), lines_above + 1);
        let reading = read_text(own.to_owned(), memory, find)
            .map_err(|error| error.below(lines_above).in_source(&name))?;
        // The nodes above its blocks, and its description, take about as much as two blocks more.
        let blocks = reading.pattern.cells.block_count() as usize + 2;
        memory = memory.saturating_sub(blocks * Node::LEAF_BYTES + own.len());
        readings.push((name, reading));
    }
    Ok(readings)
}

/// What the text so far ends in.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Nothing,
    /// RLE that has yet to reach its `!`.
    Runs,
    /// A file that has said what it is.
    Announced,
    /// A rule file's text, below its pattern.
    Rule,
    Other,
}

/// Where each pattern lies, with the comments above it. Only comments belong to none.
fn spans(text: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::<Range<usize>>::new();
    let mut within = Within::Nothing;
    let mut comments = None;
    let mut next = 0;
    while let Some(whole) = text[next..].split_inclusive('\n').next() {
        let start = next;
        next += whole.len();
        let line = whole.trim();
        if line.is_empty() {
            continue;
        }
        let is_announcement = ANNOUNCEMENTS.iter().any(|mark| line.starts_with(mark));
        let is_note = line.starts_with('#') && !line.starts_with("#L ") && !line.starts_with("#T ");
        if !is_announcement && (is_note || (line.starts_with('!') && within != Within::Runs)) {
            comments.get_or_insert(start);
            continue;
        }
        let first_comment = comments.take();
        let may_be_runs = match within {
            Within::Nothing | Within::Other => true,
            // The rows of a macrocell look like runs too.
            Within::Announced => line.ends_with('!'),
            Within::Runs | Within::Rule => false,
        };
        let begun = if is_announcement {
            Some(Within::Announced)
        } else if line.starts_with("@RULE") && !spans.is_empty() {
            within = Within::Rule;
            None
        } else if apgcode::is_code_or_address(line) || hashsoup::is_soup(line) {
            Some(Within::Nothing)
        } else if rle::find_header(line).is_some() || (may_be_runs && rle::looks_like_body(line)) {
            Some(Within::Runs)
        } else {
            (within == Within::Nothing).then_some(Within::Other)
        };
        if let Some(begun) = begun {
            // Comments above a code would keep it from being known for one.
            let first_comment = first_comment.filter(|_| begun != Within::Nothing);
            spans.push(first_comment.unwrap_or(start)..next);
            within = begun;
        }
        // A file may end at its `!`, so that the next begins on the same line.
        if within == Within::Runs
            && let Some(mark) = whole.find('!')
        {
            within = Within::Nothing;
            next = start + mark + 1;
        }
        if let Some(span) = spans.last_mut() {
            span.end = next;
        }
    }
    spans
}
