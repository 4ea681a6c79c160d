//! A rule that is named in a comment or in the text around the cells, where no format expects one.

use rustc_hash::FxHashSet;

use super::lines;
use super::partial::PartialPattern;
use crate::cells::Cells;
use crate::format::error::ReadError;
use crate::format::kind::Format;
use crate::geometry::Rect;
use crate::rule::Rule;

/// Takes the first rule that the text mentions, for a file that states none in its format's own
/// way. Running such a file as Life would be a misread. Gives the cells back, on the rule's grid.
pub(crate) fn apply(
    text: &str,
    format: Format,
    cells: Cells,
    partial: &mut PartialPattern,
) -> Result<Cells, ReadError> {
    let Some((line, name)) = first(text) else { return Ok(cells) };
    let stated = partial.parse_rule(line, name)?;
    let own_grid = partial.rule.grid();
    partial.rule = stated.on(stated.grid().or(own_grid));
    // A board lies around the origin already, as every grid does.
    let (Some(grid), None, Some(bounds)) = (stated.grid(), own_grid, cells.bounds()) else {
        return Ok(cells);
    };
    let area = match format {
        Format::Plaintext => drawn_area(text, bounds),
        _ if grid.rect().encloses(bounds) => return Ok(cells),
        _ => bounds,
    };
    partial.check_memory(line, cells.bytes(&mut FxHashSet::default()).saturating_mul(2))?;
    let centred = Rect::centred(area.width(), area.height());
    cells.moved(centred.left - area.left, centred.top - area.top).map_err(ReadError::new)
}

/// The number of the line, and the rule as it is written there.
pub(crate) fn first(text: &str) -> Option<(usize, &str)> {
    lines::numbered_lines(text).find_map(|(number, line)| Some((number, rule_in(line)?)))
}

/// Plaintext's rows with their dead margins, so that a drawing of the whole grid fills it.
fn drawn_area(text: &str, live: Rect) -> Rect {
    let is_row = |line: &str| !line.is_empty() && line.chars().all(|c| ".Oo*Xx ".contains(c));
    let mut area = Rect { left: 0, top: 0, ..live };
    let mut first_row = None;
    for (number, row) in lines::numbered_lines(text).filter(|(_, line)| is_row(line)) {
        let width = row.chars().filter(|&c| c != ' ').count();
        area.right = area.right.max(width as i64 - 1);
        area.bottom = area.bottom.max((number - *first_row.get_or_insert(number)) as i64);
    }
    area
}

/// Several words that name no rule, as in `#R is for rake`.
pub(crate) fn is_sentence(text: &str) -> bool {
    let is_words = text.split_whitespace().count() > 2 && !text.contains(['/', ',']);
    is_words && text.parse::<Rule>().is_err()
}

/// As in `rule = B36/S23`, `!Rule: HighLife` or `#R 23/36`.
fn rule_in(line: &str) -> Option<&str> {
    if let Some(name) = line.strip_prefix("#R ").or(line.strip_prefix("#r ")) {
        return Some(name.trim())
            .filter(|name| !is_sentence(name))
            .filter(|name| name.contains(['/', 'B', 'L']) || name.parse::<Rule>().is_ok());
    }
    let line = line.strip_prefix("#C").unwrap_or(line).trim_start_matches(['#', '!', ' ']);
    let (key, rest) = line.split_at_checked("rule".len())?;
    let name = key
        .eq_ignore_ascii_case("rule")
        .then_some(rest)?
        .trim_start()
        .strip_prefix([':', '='])?
        .trim();
    // More than a few words are a sentence about the rule.
    (1..=3).contains(&name.split_whitespace().take(4).count()).then_some(name)
}
