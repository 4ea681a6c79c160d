//! Catagolue's soups: the SHA-256 of an id is a square of 16x16 cells, which a symmetry unfolds,
//! or an oblong of as many.

use std::fmt;
use std::str::FromStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use sha2::{Digest, Sha256};

use super::symmetry::{Centre, Group, Symmetry};
use crate::cells::{Block, Builder, Cells, ones};
use crate::geometry::Point;
use crate::rule::{Rule, Transition};
use crate::text;

const HASH_BITS: i64 = 256;

/// Rows from the top, with the leftmost cell in the lowest bit.
type Square = [u16; 16];

/// What Catagolue calls a soup's symmetry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SoupKind {
    Square(Symmetry),
    Oblong { height: i64 },
}

impl SoupKind {
    pub(crate) const C1: Self = Self::Square(Symmetry::C1);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let oblongs = [8, 4, 2, 1].map(|height| Self::Oblong { height });
        Symmetry::ALL.into_iter().map(Self::Square).chain(oblongs)
    }
}

impl fmt::Display for SoupKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Square(symmetry) => symmetry.fmt(f),
            Self::Oblong { height } => write!(f, "{height}x{}", HASH_BITS / height),
        }
    }
}

impl FromStr for SoupKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::all().find(|kind| kind.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = Self::all().map(|kind| kind.to_string()).collect();
            format!("{} is not one of the symmetries {}", text::quoted(name), names.join(", "))
        })
    }
}

/// The top left corner of the soup's box is at (0, 0).
///
/// lifelib, which runs Catagolue's searches, holds the mirror image of the soup that Catagolue
/// shows. A rule that can tell the two apart gets lifelib's.
pub(crate) fn hashsoup(id: &str, kind: SoupKind, transition: Transition) -> Cells {
    match kind {
        SoupKind::Square(symmetry) => unfolded(id, symmetry, transition),
        SoupKind::Oblong { height } => oblong(id, HASH_BITS / height, transition),
    }
}

fn oblong(id: &str, width: i64, transition: Transition) -> Cells {
    let digest = Sha256::digest(id);
    let is_set = |&bit: &i64| digest[bit as usize / 8] << (bit % 8) & 0x80 != 0;
    let is_the_same = transition.counts().is_some() || transition.respects(|x, y| (-x, y));
    let column = |bit| if is_the_same { bit % width } else { width - 1 - bit % width };
    (0..HASH_BITS).filter(is_set).map(|bit| Point::new(column(bit), bit / width)).collect()
}

fn unfolded(id: &str, symmetry: Symmetry, transition: Transition) -> Cells {
    let (left, top) = lower_right_corner(id, symmetry);
    let mut rows = shown_rows(id, symmetry);
    let respects = |turn: fn(i64, i64) -> (i64, i64)| {
        transition.counts().is_some() || transition.respects(turn)
    };
    // lifelib also lays the upright kind of `C2_2` on its side.
    let is_on_its_side = (left, top) == (15, 16);
    let is_the_same = respects(|x, y| (-x, y)) && (!is_on_its_side || respects(|x, y| (y, x)));
    if !is_the_same {
        let mut width = 16 + left;
        if is_on_its_side {
            rows = std::array::from_fn(|x| (0..32).map(|y| (rows[y] >> x & 1) << y).sum());
            width = 16 + top;
        }
        rows = rows.map(|row| row.reverse_bits() >> (64 - width));
    }
    let mut builder = Builder::default();
    builder.add_block(Point::new(0, 0), &rows);
    builder.finish()
}

/// Refuses a symmetry that the rule lacks. In lifelib's image, `D2_x` has the other diagonal.
pub(crate) fn check_hashsoup(kind: SoupKind, transition: Transition) -> Result<(), String> {
    let SoupKind::Square(symmetry) = kind else { return Ok(()) };
    symmetry.check_by(transition, |symmetry, transition| match symmetry.group {
        Group::Diagonal => transition.respects(|x, y| (-y, -x)),
        _ => symmetry.suits(transition),
    })
}

/// The soup as Catagolue shows it.
fn shown_rows(id: &str, symmetry: Symmetry) -> Block {
    let digest = Sha256::digest(id);
    let square: Square = std::array::from_fn(|y| {
        u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits()
    });
    let (left, top) = lower_right_corner(id, symmetry);
    let mut block: Block = [0; 64];
    let quarters = quarters(square, symmetry.group);
    for y in 0..16 {
        let row_of = |left_part: &Square, right_part: &Square| {
            u64::from(left_part[y].reverse_bits()) | u64::from(right_part[y]) << left
        };
        block[15 - y] |= row_of(&quarters[0], &quarters[1]);
        block[top + y] |= row_of(&quarters[2], &quarters[3]);
    }
    block
}

/// Where the lower right quarter begins. At 15 it shares a row or column with its neighbour.
fn lower_right_corner(id: &str, symmetry: Symmetry) -> (usize, usize) {
    match (symmetry.group, symmetry.centre) {
        (_, Centre::Anywhere) => (0, 0),
        (Group::Mirror, Centre::OnCell) => (0, 15),
        (Group::Mirror, _) => (0, 16),
        (_, Centre::OnCell) => (15, 15),
        (_, Centre::OnCorner) => (16, 16),
        // The versions of apgsearch whose ids begin with `l_` had this kind the other way round.
        (Group::HalfTurn, Centre::OnEdge) if !id.starts_with("l_") => (15, 16),
        (_, Centre::OnEdge) => (16, 15),
    }
}

/// The four quarters in reading order, each mirrored so that its first cell is at the centre.
fn quarters(square: Square, group: Group) -> [Square; 4] {
    const EMPTY: Square = [0; 16];
    let above_diagonal = |square: Square| std::array::from_fn(|y| square[y] >> y << y);
    let folded = |square: Square| -> Square {
        let upper: Square = above_diagonal(square);
        let lower = transposed(upper);
        std::array::from_fn(|y| upper[y] | lower[y])
    };
    match group {
        Group::Identity => [EMPTY, EMPTY, EMPTY, square],
        Group::Diagonal => [EMPTY, EMPTY, EMPTY, folded(square)],
        Group::HalfTurn => [square, EMPTY, EMPTY, square],
        Group::Mirror => [EMPTY, square, EMPTY, square],
        Group::BothMirrors => [square; 4],
        Group::Full => [folded(square); 4],
        Group::QuarterTurns => {
            let turned = transposed(square);
            [square, turned, turned, square]
        }
        Group::BothDiagonals => {
            let upper = folded(square);
            let lower = folded(transposed(square));
            [upper, lower, lower, upper]
        }
    }
}

fn transposed(square: Square) -> Square {
    let mut columns = [0; 16];
    for (y, row) in square.into_iter().enumerate() {
        for x in ones(row.into()) {
            columns[x] |= 1 << y;
        }
    }
    columns
}

/// Everything but what means nothing to a shell or in a web address.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'_').remove(b'-').remove(b'+').remove(b',');

/// A pattern's name that opens this soup under this rule. It needs no quotes in a shell.
pub(crate) fn address(id: &str, kind: SoupKind, transition: Transition) -> String {
    address_with(id, kind, &shortest_spelling(transition))
}

/// Like [`address`], with the rule as it is spelled here.
pub(crate) fn address_with(id: &str, kind: SoupKind, rule: &str) -> String {
    let [id, rule] = [id, rule].map(|part| utf8_percent_encode(part, ENCODED));
    format!("hashsoup/{kind}/{id}/{rule}")
}

/// Catagolue's spelling, such as `b3s23`, where that means the same rule.
fn shortest_spelling(transition: Transition) -> String {
    let usual = transition.to_string();
    let short = usual.replace('/', "").to_ascii_lowercase();
    let is_same = short.parse::<Rule>().is_ok_and(|rule| rule.transition() == transition);
    if is_same && transition.file().is_none() { short } else { usual }
}
