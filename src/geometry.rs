//! Points and rectangles on the plane. `x` grows to the right and `y` downwards.

use std::fmt;

/// The position of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column, growing to the right.
    pub x: i64,
    /// The row, growing downwards.
    pub y: i64,
}

impl Point {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// Saturates. Such a point lies far outside [`Rect::WORLD`], so it is never taken for a cell.
    pub(crate) const fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    pub(crate) fn neighbours(self) -> [Self; 8] {
        [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
            .map(|(dx, dy)| self.offset(dx, dy))
    }

    /// The cells of an unbroken line from here to `end`, both included.
    pub(crate) fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let (dx, dy) =
            (i128::from(end.x) - i128::from(self.x), i128::from(end.y) - i128::from(self.y));
        let steps = dx.abs().max(dy.abs());
        let along = move |distance: i128, step: i128| {
            (distance * step + steps / 2).div_euclid(steps.max(1))
        };
        (0..=steps).map(move |step| self.offset(along(dx, step) as i64, along(dy, step) as i64))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A rectangle of at least one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    // All four sides belong to the rectangle.
    pub(crate) left: i64,
    pub(crate) top: i64,
    pub(crate) right: i64,
    pub(crate) bottom: i64,
}

impl Rect {
    /// Every cell that can exist: the largest square that a macrocell file can place with `i64`s
    /// whose differences are `i64`s too.
    pub(crate) const WORLD: Self =
        Self { left: -(1 << 62), top: 1 - (1 << 62), right: (1 << 62) - 1, bottom: 1 << 62 };

    /// The top left cell.
    pub const fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    /// The number of columns.
    pub const fn width(self) -> u64 {
        self.right.abs_diff(self.left).saturating_add(1)
    }

    /// The number of rows.
    pub const fn height(self) -> u64 {
        self.bottom.abs_diff(self.top).saturating_add(1)
    }

    pub(crate) fn at(corner: Point, width: u64, height: u64) -> Self {
        Self {
            left: corner.x,
            top: corner.y,
            right: corner.x.saturating_add_unsigned(width.saturating_sub(1)),
            bottom: corner.y.saturating_add_unsigned(height.saturating_sub(1)),
        }
    }

    /// Placed around the origin as Golly places a bounded grid.
    pub(crate) fn centred(width: u64, height: u64) -> Self {
        Self::at(Point::new(-((width / 2) as i64), -((height / 2) as i64)), width, height)
    }

    /// The rectangle with `a` and `b` at opposite corners.
    pub fn spanning(a: Point, b: Point) -> Self {
        Self { left: a.x.min(b.x), top: a.y.min(b.y), right: a.x.max(b.x), bottom: a.y.max(b.y) }
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self::spanning(point, point)).reduce(Self::union)
    }

    pub(crate) fn area(self) -> u128 {
        u128::from(self.width()) * u128::from(self.height())
    }

    /// Rounds down and to the right, so that a [`Rect::centred`] has its centre at the origin.
    pub(crate) fn centre(self) -> Point {
        self.corner().offset((self.width() / 2) as i64, (self.height() / 2) as i64)
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        (self.left..=self.right).contains(&point.x) && (self.top..=self.bottom).contains(&point.y)
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.union(other) == self
    }

    /// The cell of the rectangle that is nearest to `point`.
    pub(crate) fn clamp(self, point: Point) -> Point {
        Point::new(point.x.clamp(self.left, self.right), point.y.clamp(self.top, self.bottom))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left <= shared.right && shared.top <= shared.bottom).then_some(shared)
    }

    pub(crate) fn offset(self, dx: i64, dy: i64) -> Self {
        Self::spanning(
            self.corner().offset(dx, dy),
            Point::new(self.right, self.bottom).offset(dx, dy),
        )
    }

    pub(crate) fn longer_side(self) -> u64 {
        self.width().max(self.height())
    }

    pub(crate) fn grown(self, margin: i64) -> Self {
        let far = Point::new(self.right, self.bottom);
        Self::spanning(self.corner().offset(-margin, -margin), far.offset(margin, margin))
    }

    /// Every cell, in reading order.
    pub(crate) fn points(self) -> impl Iterator<Item = Point> {
        (self.top..=self.bottom)
            .flat_map(move |y| (self.left..=self.right).map(move |x| Point::new(x, y)))
    }

    /// The outermost rows and columns. They overlap at the corners.
    pub(crate) fn sides(self) -> [Self; 4] {
        [
            Self { bottom: self.top, ..self },
            Self { top: self.bottom, ..self },
            Self { right: self.left, ..self },
            Self { left: self.right, ..self },
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_joins_its_ends_without_gaps() {
        let start = Point::new(3, -2);
        for end in Rect::centred(21, 21).points() {
            let line: Vec<_> = start.line_to(end).collect();
            assert_eq!((line[0], line[line.len() - 1]), (start, end));
            assert!(line.windows(2).all(|pair| pair[0].neighbours().contains(&pair[1])));
        }
    }

    #[test]
    fn the_world_has_a_size() {
        assert_eq!(Rect::WORLD.area(), 1 << 126);
    }
}
