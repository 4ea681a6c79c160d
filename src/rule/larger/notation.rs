//! The spellings of Larger than Life: MCell's, HROT, Kellie Evans's and Catagolue's.

use std::fmt;

use rand::{Rng, RngExt};

const MAX_RANGE: u32 = 500;
const MALFORMED: &str = "Larger than Life is written like R5,C0,M1,S34..58,B34..45,NM \
                         or R5,C0,S33-57,B34-45";

/// The least and the greatest of some counts in a row.
type Interval = (u32, u32);

/// The two spellings that are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// One interval for each of birth and survival.
    MCell { counts_centre: bool },
    /// Lists of counts, without the centre.
    Hrot,
}

/// A rule as it is spelt.
#[derive(Clone)]
pub(super) struct Notation {
    style: Style,
    pub(super) range: u32,
    pub(super) states: u16,
    survival: Vec<Interval>,
    birth: Vec<Interval>,
    /// What follows the `N`, in capitals.
    pub(super) shape: String,
}

impl Notation {
    /// `None` if `text` is not meant as a rule of this family.
    pub(super) fn parse(text: &str) -> Option<Result<Self, &'static str>> {
        let text = text.to_ascii_uppercase();
        let mut reader = Reader(&text);
        let notation = if reader.field("R").is_some() && reader.skip(",") {
            Reader(&text).golly()
        } else if text.contains(',') && text.starts_with(|c: char| c.is_ascii_digit()) {
            Some(Reader(&text).evans()?)
        } else {
            let mut start = Reader(&text);
            start.field("G");
            start.field("R")?;
            start.skip("B").then_some(())?;
            // Anything else could be the name of a rule file.
            Some(Reader(&text).catagolue()?)
        };
        Some(notation.ok_or(MALFORMED).and_then(Self::with_checked_range))
    }

    fn with_checked_range(self) -> Result<Self, &'static str> {
        if (1..=MAX_RANGE).contains(&self.range) {
            Ok(self)
        } else {
            Err("the range of Larger than Life is from 1 to 500")
        }
    }

    /// `size` is that of the neighbourhood, with its centre.
    pub(super) fn check(&self, size: u32) -> Result<(), &'static str> {
        let most = if self.style == Style::Hrot { size - 1 } else { size };
        let intervals = || self.survival.iter().chain(&self.birth);
        if self.states > 256 {
            Err("Larger than Life has at most 256 states")
        } else if intervals().any(|&(least, greatest)| least > greatest) {
            Err("the lower limit of a count must come first")
        } else if intervals().any(|&(_, greatest)| greatest > most) {
            Err("a count is more than the neighbourhood has cells")
        } else if self.states > 2 && self.lives(false, 0) {
            Err("Larger than Life with more than two states cannot have B0")
        } else {
            Ok(())
        }
    }

    pub(super) fn bytes(&self) -> usize {
        (self.survival.capacity() + self.birth.capacity()) * size_of::<Interval>()
            + self.shape.capacity()
    }

    pub(super) fn counts_centre(&self) -> bool {
        self.style == Style::MCell { counts_centre: true }
    }

    /// `count` takes in the cell itself.
    pub(super) fn lives(&self, is_alive: bool, count: u32) -> bool {
        let intervals = if is_alive { &self.survival } else { &self.birth };
        let count = count.wrapping_sub((is_alive && !self.counts_centre()).into());
        intervals.iter().any(|&(least, greatest)| (least..=greatest).contains(&count))
    }

    /// One limit moved by one, which may leave a rule that [`Notation::check`] refuses.
    pub(super) fn nearby(&self, random: &mut impl Rng) -> Option<Self> {
        let mut changed = self.clone();
        let intervals =
            if random.random_bool(0.5) { &mut changed.birth } else { &mut changed.survival };
        if intervals.is_empty() {
            intervals.push((2, 2));
            return Some(changed);
        }
        let index = random.random_range(0..intervals.len());
        let (least, greatest) = &mut intervals[index];
        let limit = if random.random_bool(0.5) { least } else { greatest };
        *limit = limit.checked_add_signed(if random.random_bool(0.5) { 1 } else { -1 })?;
        *intervals = merged(intervals.clone());
        (changed.lives(false, 0) == self.lives(false, 0)).then_some(changed)
    }
}

/// In order, and with gaps between them. An interval that is back to front stays, to be refused.
fn merged(mut intervals: Vec<Interval>) -> Vec<Interval> {
    if intervals.iter().any(|(least, greatest)| least > greatest) {
        return intervals;
    }
    intervals.sort_unstable();
    intervals.dedup_by(|(least, greatest), (_, earlier_end)| {
        let touches = *least <= earlier_end.saturating_add(1);
        if touches {
            *earlier_end = (*earlier_end).max(*greatest);
        }
        touches
    });
    intervals
}

/// What is left of a spelling, in capitals.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn skip(&mut self, prefix: &str) -> bool {
        let Some(rest) = self.0.strip_prefix(prefix) else { return false };
        self.0 = rest;
        true
    }

    /// The number after `prefix`. Nothing is consumed unless both are there.
    fn field(&mut self, prefix: &str) -> Option<u32> {
        let rest = self.0.strip_prefix(prefix)?;
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            return None;
        }
        self.0 = &rest[digits..];
        Some(rest[..digits].parse().unwrap_or(u32::MAX))
    }

    fn interval(&mut self, prefix: &str, between: &str) -> Option<Vec<Interval>> {
        Some(vec![(self.field(prefix)?, self.field(between)?)])
    }

    /// Such as `2,4-6`, or nothing.
    fn list(&mut self, prefix: &str) -> Option<Vec<Interval>> {
        self.skip(prefix).then_some(())?;
        let mut intervals = Vec::new();
        while let Some(least) = self.field(if intervals.is_empty() { "" } else { "," }) {
            let greatest = self.field("-").or_else(|| self.field(".."));
            intervals.push((least, greatest.unwrap_or(least)));
        }
        Some(merged(intervals))
    }

    /// `R5,C0,M1,S34..58,B34..45,NM` or `R5,C0,S33-57,B34-45`.
    fn golly(mut self) -> Option<Notation> {
        let range = self.field("R")?;
        let states = states(self.field(",C")?);
        let (style, survival, birth) = match self.field(",M") {
            Some(middle @ (0 | 1)) => (
                Style::MCell { counts_centre: middle == 1 },
                self.interval(",S", "..")?,
                self.interval(",B", "..")?,
            ),
            Some(_) => return None,
            None => (Style::Hrot, self.list(",S")?, self.list(",B")?),
        };
        let shape = match self.0 {
            "" | "," => "M",
            rest => rest.strip_prefix(",N")?,
        };
        Some(Notation { style, range, states, survival, birth, shape: shape.to_owned() })
    }

    /// `5,34,45,34,58`.
    fn evans(mut self) -> Option<Notation> {
        let range = self.field("")?;
        let birth = self.interval(",", ",")?;
        let survival = self.interval(",", ",")?;
        let style = Style::MCell { counts_centre: true };
        let notation = Notation { style, range, states: 2, survival, birth, shape: "M".to_owned() };
        self.0.is_empty().then_some(notation)
    }

    /// `r5b34t45s34t58` or `r2b000008s03ff00`, perhaps after `g` and the number of states.
    fn catagolue(mut self) -> Option<Notation> {
        let states = states(self.field("G").unwrap_or(2));
        let range = self.field("R")?;
        let shape = "M".to_owned();
        if self.0.contains('T') {
            let birth = self.interval("B", "T")?;
            let survival = self.interval("S", "T")?;
            let style = Style::MCell { counts_centre: true };
            let notation = Notation { style, range, states, survival, birth, shape };
            return self.0.is_empty().then_some(notation);
        }
        let (birth, survival) = self.0.strip_prefix('B')?.split_once('S')?;
        let birth = hexadecimal_counts(birth, range)?;
        let survival = match survival.strip_suffix('Z') {
            Some(digits) => merged([vec![(0, 0)], hexadecimal_counts(digits, range)?].concat()),
            None => hexadecimal_counts(survival, range)?,
        };
        Some(Notation { style: Style::Hrot, range, states, survival, birth, shape })
    }
}

/// C0 and C1 mean two states.
fn states(number: u32) -> u16 {
    u16::try_from(number).unwrap_or(u16::MAX).max(2)
}

/// Bit `i` stands for `i + 1` neighbours.
fn hexadecimal_counts(digits: &str, range: u32) -> Option<Vec<Interval>> {
    let range = u64::from(range);
    if digits.len() as u64 != range * (range + 1) {
        return None;
    }
    let mut intervals = Vec::new();
    for (digit, place) in digits.chars().rev().zip(0..) {
        let bits = digit.to_digit(16)?;
        let counts = (0..4).filter(|bit| bits >> bit & 1 == 1).map(|bit| 4 * place + bit + 1);
        intervals.extend(counts.map(|count| (count, count)));
    }
    Some(merged(intervals))
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = |intervals: &[Interval]| {
            let items = intervals.iter().map(|&(least, greatest)| match self.style {
                Style::MCell { .. } => format!("{least}..{greatest}"),
                Style::Hrot if least == greatest => least.to_string(),
                Style::Hrot => format!("{least}-{greatest}"),
            });
            items.collect::<Vec<_>>().join(",")
        };
        write!(f, "R{},C{}", self.range, if self.states == 2 { 0 } else { self.states })?;
        if let Style::MCell { counts_centre } = self.style {
            write!(f, ",M{}", u8::from(counts_centre))?;
        }
        write!(f, ",S{},B{}", list(&self.survival), list(&self.birth))?;
        if self.style != Style::Hrot || self.shape != "M" {
            write!(f, ",N{}", self.shape)?;
        }
        Ok(())
    }
}
