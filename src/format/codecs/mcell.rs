//! MCell: header such as `#RULE 345/2/4` and `#BOARD 80x60`, then runs on lines that start with `#L`.

use super::rle::letters::state_of;
use crate::cells::Cells;
use crate::format::error::ReadError;
use crate::format::parsing::lines;
use crate::format::parsing::partial::PartialPattern;
use crate::geometry::{Point, Rect};
use crate::text;

const EXPECTED: &str = "MCell holds counts, . for dead, A to X for states and $ for the next row";

/// The games whose rules are spelled as Golly spells them.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

pub(crate) fn read(text: &str, partial: &mut PartialPattern) -> Result<Cells, ReadError> {
    let mut header = Header::default();
    for (number, line) in lines::numbered_lines(text) {
        header.read_line(number, line)?;
    }
    header.set_rule(partial)?;
    let mut runs = Runs { colours: header.colours, ..Runs::default() };
    for (number, line) in lines::numbered_lines(text).filter(|(_, line)| !line.is_empty()) {
        let (key, value) = split_key(line);
        match key.as_str() {
            "#L" => runs.read_line(number, value, partial)?,
            "#D" => partial.comment(value),
            "#MCELL" | "#GAME" | "#RULE" | "#GOLLY" | "#BOARD" | "#WRAP" => {}
            // These only say how MCell showed the pattern.
            "#SPEED" | "#CCOLORS" | "#COLORING" | "#PALETTE" => {}
            "#DIV" if value.contains("act=0") || value.contains("#SYSTEM") => {}
            "#DIV" => {
                let cause = "cannot run MCell's diversities, such as noise; remove the #DIV lines";
                return Err(ReadError::at(number, cause));
            }
            _ if line.starts_with('#') => partial.note(line),
            _ if !partial.has_rows() || lines::is_prose(line, is_tag) => partial.skip_prose(number),
            _ => return Err(ReadError::at(number, "a line of cells must start with #L")),
        }
    }
    runs.finish(partial)?;
    match (partial.rule.grid(), runs.bounds) {
        (Some(grid), Some(bounds)) => {
            let dx = centring(grid.width, bounds.width()) - bounds.left;
            let dy = centring(grid.height, bounds.height()) - bounds.top;
            partial.moved_cells(dx, dy)
        }
        _ => partial.cells(),
    }
}

/// Where cells of this length start, along a side of the board.
fn centring(side: u32, length: u64) -> i64 {
    let side = i64::from(side);
    -(side / 2) + (side + 1 - length as i64).div_euclid(2)
}

fn is_tag(c: char) -> bool {
    matches!(c, '0'..='9' | '.' | '$' | 'A'..='X')
}

/// The first word in capitals, and the rest. The runs may follow `#L` without a space.
fn split_key(line: &str) -> (String, &str) {
    if let Some(runs) = line.strip_prefix("#L").or(line.strip_prefix("#l")) {
        return ("#L".to_owned(), runs);
    }
    let (key, value) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    (key.to_ascii_uppercase(), value)
}

/// Each setting with the number of its line.
#[derive(Default)]
struct Header<'a> {
    game: Option<(usize, &'a str)>,
    rule: Option<(usize, &'a str)>,
    board: Option<(u32, u32)>,
    wraps: bool,
    colours: u32,
}

impl<'a> Header<'a> {
    fn read_line(&mut self, number: usize, line: &'a str) -> Result<(), ReadError> {
        let (key, value) = split_key(line);
        let value = value.trim();
        if ["#L ", "#RULE ", "#BOARD ", "#WRAP "].iter().any(|key| value.contains(key)) {
            return Err(ReadError::at(number, "two lines have run together; start one at each #"));
        }
        match key.as_str() {
            "#GAME" if self.rule.is_none() => self.game = Some((number, value)),
            "#RULE" if self.rule.is_none() => self.rule = Some((number, value)),
            // Golly's name for the rule holds in any game.
            "#GOLLY" if self.rule.is_none() => {
                self.rule = Some((number, value));
                self.game = None;
            }
            "#BOARD" => {
                let error = || ReadError::at(number, "#BOARD needs a size, such as 80x60");
                self.board = Some(parse_size(value).ok_or_else(error)?);
            }
            "#CCOLORS" => self.colours = value.parse().unwrap_or(0),
            "#WRAP" if matches!(value, "0" | "1") => self.wraps = value == "1",
            "#WRAP" => return Err(ReadError::at(number, "#WRAP needs 0 or 1")),
            _ => {}
        }
        Ok(())
    }

    fn set_rule(&self, partial: &mut PartialPattern) -> Result<(), ReadError> {
        if let Some((line, game)) = self.game {
            let quoted = text::quoted(game);
            if !GAMES.iter().any(|known| known.eq_ignore_ascii_case(game)) {
                return Err(ReadError::at(
                    line,
                    format!("cannot run the rules of the game {quoted}"),
                ));
            }
            if self.rule.is_none() && !game.eq_ignore_ascii_case("Life") {
                return Err(ReadError::at(line, format!("the game {quoted} needs a #RULE line")));
            }
        }
        let (line, rule) = self.rule.unwrap_or((1, "Life"));
        partial.set_rule(line, rule)?;
        if let (Some((width, height)), None) = (self.board, partial.rule.grid()) {
            let edges = if self.wraps { 'T' } else { 'P' };
            partial.rule = partial.parse_rule(line, &format!("{rule}:{edges}{width},{height}"))?;
        }
        Ok(())
    }
}

fn parse_size(text: &str) -> Option<(u32, u32)> {
    let (width, height) = text.split_once(['x', 'X'])?;
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}

/// A count or a prefix may be parted from its letter by the end of a line.
#[derive(Default)]
struct Runs {
    at: Point,
    count: Option<u64>,
    /// 1 after `a`, which adds 24 to a state, and so on to `j`.
    prefixes: u8,
    /// How many colours the file says that its cells have.
    colours: u32,
    bounds: Option<Rect>,
    line: usize,
}

impl Runs {
    fn read_line(
        &mut self,
        line: usize,
        runs: &str,
        partial: &mut PartialPattern,
    ) -> Result<(), ReadError> {
        partial.begin_row()?;
        self.line = line;
        for c in runs.chars().filter(|c| !c.is_whitespace()) {
            match c {
                'A'..='X' => self.add_cells(c as u8, partial)?,
                _ if self.prefixes > 0 => return Err(ReadError::stray(line, c, EXPECTED)),
                'a'..='j' => self.prefixes = c as u8 - b'a' + 1,
                '0'..='9' => {
                    let tens = self.count.unwrap_or(0).saturating_mul(10);
                    self.count = Some(tens.saturating_add((c as u8 - b'0').into()));
                }
                '.' => self.at.x = self.at.x.saturating_add_unsigned(self.take_count()?),
                '$' => {
                    self.at = Point::new(0, self.at.y.saturating_add_unsigned(self.take_count()?))
                }
                _ => return Err(ReadError::stray(line, c, EXPECTED)),
            }
        }
        Ok(())
    }

    fn take_count(&mut self) -> Result<u64, ReadError> {
        match self.count.take() {
            Some(0) => Err(ReadError::at(self.line, "a count is 0; remove that run")),
            count => Ok(count.unwrap_or(1)),
        }
    }

    fn add_cells(&mut self, capital: u8, partial: &mut PartialPattern) -> Result<(), ReadError> {
        let mut state = state_of(std::mem::take(&mut self.prefixes), capital);
        // Under a rule of two states, MCell colours live cells by age, and saves the colours.
        if partial.rule.states() == 2 && state < self.colours {
            state = 1;
        }
        let state = partial.checked_state(self.line, state)?;
        let length = self.take_count()?;
        partial.add_state_run(self.line, self.at, length, state)?;
        let run = Rect::at(self.at, length, 1);
        self.bounds = Some(self.bounds.map_or(run, |bounds| bounds.union(run)));
        self.at.x = self.at.x.saturating_add_unsigned(length);
        Ok(())
    }

    fn finish(&self, partial: &mut PartialPattern) -> Result<(), ReadError> {
        if self.count.is_some() || self.prefixes > 0 {
            return Err(ReadError::at(
                self.line,
                "the last run has no state; the file is cut short",
            ));
        }
        if !partial.has_rows() {
            return Err(ReadError::new("there are no #L lines; the file is cut short"));
        }
        Ok(())
    }
}
