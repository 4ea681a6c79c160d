//! Bounded grids, in Golly's notation and at Golly's coordinates.

use std::fmt;

use crate::geometry::{Point, Rect};

/// A grid around the origin. A side of 0 is infinite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Grid {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) edges: Edges,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Edges {
    Dead,
    /// Opposite edges are joined: top with bottom, and left with right.
    Joined {
        ends: EdgeJoin,
        sides: EdgeJoin,
    },
    /// The top is joined with the left, and the bottom with the right.
    Sphere,
}

/// How a position along one edge maps to a position along the opposite one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EdgeJoin {
    twisted: bool,
    shift: i32,
}

impl EdgeJoin {
    const PLAIN: Self = Self { twisted: false, shift: 0 };
    const TWISTED: Self = Self { twisted: true, shift: 0 };

    fn cross(self, position: i64, length: i64, direction: i64) -> i64 {
        let shift = i64::from(self.shift);
        if self.twisted { length - 1 - position - shift } else { position + direction * shift }
    }
}

impl Edges {
    pub(crate) const WRAP: Self = Self::Joined { ends: EdgeJoin::PLAIN, sides: EdgeJoin::PLAIN };
    const CROSS: Self = Self::Joined { ends: EdgeJoin::TWISTED, sides: EdgeJoin::TWISTED };

    /// Whether each row's right end meets its own left end.
    pub(crate) fn sides_wrap(self) -> bool {
        matches!(self, Self::Joined { sides: EdgeJoin::PLAIN, .. })
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Dead => "dead edges",
            Self::Sphere => "sphere",
            Self::CROSS => "cross-surface",
            Self::WRAP => "wrapped edges",
            Self::Joined { ends, sides } if ends.twisted || sides.twisted => "Klein bottle",
            Self::Joined { .. } => "shifted torus",
        }
    }
}

impl Grid {
    /// Golly's limit.
    pub(crate) const MAX_SIDE: u32 = 2_000_000_000;

    /// `None` if a side is empty or too long.
    pub(crate) fn new(width: u64, height: u64, edges: Edges) -> Option<Self> {
        let side = |length| u32::try_from(length).ok().filter(|n| (1..=Self::MAX_SIDE).contains(n));
        Some(Self { width: side(width)?, height: side(height)?, edges })
    }

    /// A grid that leaves cells within `bounds` room to grow, once they are centred.
    pub(crate) fn around(bounds: Option<Rect>, edges: Edges) -> Option<Self> {
        let roomy = |length: u64| length.saturating_add((length / 2).clamp(64, 1024));
        let (width, height) = bounds.map_or((1, 1), |bounds| (bounds.width(), bounds.height()));
        Self::new(roomy(width), roomy(height), edges)
    }

    pub(crate) fn is_finite(self) -> bool {
        self.width != 0 && self.height != 0
    }

    pub(crate) fn rect(self) -> Rect {
        let mut rect = Rect::centred(self.width.into(), self.height.into());
        if self.width == 0 {
            (rect.left, rect.right) = (Rect::WORLD.left, Rect::WORLD.right);
        }
        if self.height == 0 {
            (rect.top, rect.bottom) = (Rect::WORLD.top, Rect::WORLD.bottom);
        }
        rect
    }

    /// The size for people to read, such as `40x30`.
    pub(crate) fn size(self) -> String {
        let side = |length: u32| if length == 0 { "∞".to_owned() } else { length.to_string() };
        format!("{}x{}", side(self.width), side(self.height))
    }

    /// The cell that `point` stands for, which may be at most one cell beyond an edge.
    pub(crate) fn resolve(self, point: Point) -> Option<Point> {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        // The column and row, counted from the top left.
        let (mut u, mut v) = (point.x + width / 2, point.y + height / 2);
        // -1 before the first cell, 1 past the last, and 0 inside.
        let beyond = |position, length| match length {
            0 => 0,
            _ => i64::from(position >= length) - i64::from(position < 0),
        };
        let (across, down) = (beyond(u, width), beyond(v, height));
        match self.edges {
            _ if across == 0 && down == 0 => {}
            Edges::Dead => return None,
            Edges::Sphere | Edges::CROSS if across != 0 && down != 0 => {
                (u, v) = (u - across, v - down)
            }
            Edges::Sphere => (u, v) = (v - down, u - across),
            Edges::Joined { ends, sides } => {
                if down != 0 {
                    u = ends.cross(u, width, down);
                }
                if across != 0 {
                    v = sides.cross(v, height, across);
                }
                u = u.checked_rem_euclid(width).unwrap_or(u);
                v = v.checked_rem_euclid(height).unwrap_or(v);
            }
        }
        Some(Point::new(u - width / 2, v - height / 2))
    }

    /// Reads what follows the colon in a rule, in capitals. `None` is the unbounded plane.
    pub(super) fn parse(suffix: &str) -> Result<Option<Self>, &'static str> {
        let mut characters = suffix.chars();
        let Some(kind) = characters.next() else { return Ok(None) };
        let sizes = characters.as_str();
        let (width, height) = match sizes.split_once(',') {
            Some((width, height)) => (width, Some(height)),
            None => (sizes, None),
        };
        let (width, mut ends) = parse_side(width)?;
        let (height, mut sides) = match height {
            Some(height) => parse_side(height)?,
            None => (width, EdgeJoin::PLAIN),
        };
        let plain = ends == EdgeJoin::PLAIN && sides == EdgeJoin::PLAIN;
        if (width == 0 || height == 0) && !(plain && matches!(kind, 'P' | 'T')) {
            return Err("only a plane or a torus without a shift can have an infinite side");
        }
        let edges = match kind {
            'P' if plain => Edges::Dead,
            'C' if plain => Edges::CROSS,
            'S' if plain && width == height => Edges::Sphere,
            'S' if plain => return Err("a sphere must be square"),
            'T' if ends.shift != 0 && sides.shift != 0 => {
                return Err("only one pair of edges can be shifted");
            }
            'T' if !ends.twisted && !sides.twisted => {
                ends.shift = ends.shift.checked_rem(width as i32).unwrap_or(0);
                sides.shift = sides.shift.checked_rem(height as i32).unwrap_or(0);
                Edges::Joined { ends, sides }
            }
            'K' => {
                let (twisted, length, other) = if ends.twisted {
                    (&mut ends, width, sides)
                } else {
                    (&mut sides, height, ends)
                };
                if other != EdgeJoin::PLAIN {
                    return Err(
                        "a Klein bottle has one twisted pair of edges, and any shift is on those",
                    );
                }
                // All shifts of a twisted edge come to the same, and on an odd length to nothing.
                let shifted = twisted.shift % length as i32 != 0 && length % 2 == 0;
                *twisted = EdgeJoin { twisted: true, shift: shifted.into() };
                Edges::Joined { ends, sides }
            }
            _ => return Err(MALFORMED),
        };
        if width == 0 && height == 0 {
            return Ok(None);
        }
        Ok(Some(Self { width, height, edges }))
    }
}

const MALFORMED: &str = "a grid is written like :P40,30, :T40+1,30, :K40*,30, :C40,30 or :S40";

fn parse_side(text: &str) -> Result<(u32, EdgeJoin), &'static str> {
    let (length, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    if length.is_empty() {
        return Err(MALFORMED);
    }
    let length = length.parse().ok().filter(|&length| length <= Grid::MAX_SIDE);
    let length = length.ok_or("a grid's side can be at most 2,000,000,000 cells")?;
    let twisted = rest.starts_with('*');
    let shift = rest.strip_prefix('*').unwrap_or(rest);
    let shift = match shift.chars().next() {
        None => 0,
        Some('+' | '-') => shift.parse::<i32>().map_err(|_| MALFORMED)?,
        Some(_) => return Err(MALFORMED),
    };
    Ok((length, EdgeJoin { twisted, shift }))
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { width, height, edges } = *self;
        match edges {
            Edges::Dead => write!(f, "P{width},{height}"),
            Edges::Sphere => write!(f, "S{width}"),
            Edges::CROSS => write!(f, "C{width},{height}"),
            Edges::Joined { ends, sides } => {
                let kind = if ends.twisted || sides.twisted { 'K' } else { 'T' };
                write!(f, "{kind}{width}{ends},{height}{sides}")
            }
        }
    }
}

impl fmt::Display for EdgeJoin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.twisted { "*" } else { "" })?;
        if self.shift == 0 { Ok(()) } else { write!(f, "{:+}", self.shift) }
    }
}
