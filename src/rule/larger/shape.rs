//! The shapes of neighbourhood, as runs of cells in each row.

use crate::rule::allowance::bytes_of_lists;

pub(super) struct Shape {
    range: i32,
    /// From the top. A run is its first and its last dx.
    rows: Vec<Vec<(i32, i32)>>,
    size: u32,
}

impl Shape {
    /// `name` is what follows the `N` of a rule, in capitals.
    pub(super) fn named(name: &str, range: u32) -> Result<Self, &'static str> {
        let r = range as i32;
        if let Some(digits) = name.strip_prefix('@') {
            return Self::custom(digits, r);
        }
        let has: fn(i32, i32, i32) -> bool = match name {
            "M" => |_, _, _| true,
            "N" => |x, y, r| x.abs() + y.abs() <= r,
            "C" => |x, y, r| x * x + y * y <= r * r + r,
            "2" => |x, y, r| x * x + y * y <= r * r,
            "+" => |x, y, _| x * y == 0,
            "X" => |x, y, _| x.abs() == y.abs(),
            "*" => |x, y, _| x * y == 0 || x.abs() == y.abs(),
            "#" => |x, y, _| x.abs() == 1 || y.abs() == 1,
            "B" => |x, y, _| (x + y) % 2 != 0,
            "D" => |x, y, _| (x + y) % 2 == 0,
            "H" => |x, y, r| (x - y).abs() <= r,
            "A" => |x, y, _| x * y == 0 || x == y,
            "3" => |x, y, _| (x * y == 0 && x + y < 0) || (x == y && x > 0),
            "L" => |x, y, r| x.abs() <= if y >= 0 { 2 * r - y } else { 2 * r + y + 1 },
            _ if name == "G" || name.starts_with('W') => {
                return Err("the weighted neighbourhoods NW and NG are not supported");
            }
            _ => return Err("a neighbourhood is N and one of M N C 2 + X * # B D H A 3 L @"),
        };
        let range_across = if name == "L" { 2 * r } else { r };
        Ok(Self::from_fn(r, range_across, |x, y| has(x, y, r)))
    }

    /// A bit for each cell but the centre, in reading order. A last `H` or `L` says that the cells
    /// are hexagons or triangles.
    fn custom(digits: &str, range: i32) -> Result<Self, &'static str> {
        let digits = digits.strip_suffix(['H', 'L']).unwrap_or(digits);
        let digits: Option<Vec<u32>> = digits.chars().map(|digit| digit.to_digit(16)).collect();
        let digits = digits
            .filter(|digits| digits.len() == (range * (range + 1)) as usize)
            .ok_or("at range r, N@ takes r(r+1) hexadecimal digits")?;
        let side = 2 * range + 1;
        Ok(Self::from_fn(range, range, |x, y| {
            let is_past_centre = (y, x) > (0, 0);
            let bit = ((y + range) * side + x + range) as usize - usize::from(is_past_centre);
            digits[bit / 4] >> (3 - bit % 4) & 1 == 1
        }))
    }

    /// The centre is always part of the shape.
    fn from_fn(range: i32, range_across: i32, has: impl Fn(i32, i32) -> bool) -> Self {
        let mut shape = Self { range, rows: Vec::new(), size: 0 };
        for y in -range..=range {
            let mut row = Vec::new();
            for x in (-range_across..=range_across).filter(|&x| (x, y) == (0, 0) || has(x, y)) {
                shape.size += 1;
                match row.last_mut() {
                    Some((_, last)) if *last == x - 1 => *last = x,
                    _ => row.push((x, x)),
                }
            }
            shape.rows.push(row);
        }
        shape
    }

    pub(super) fn bytes(&self) -> usize {
        bytes_of_lists(&self.rows)
    }

    pub(super) fn size(&self) -> u32 {
        self.size
    }

    pub(super) fn spans(&self, dy: i32) -> &[(i32, i32)] {
        let row = usize::try_from(dy + self.range).ok().and_then(|row| self.rows.get(row));
        row.map_or(&[], Vec::as_slice)
    }

    pub(super) fn contains(&self, (dx, dy): (i64, i64)) -> bool {
        let spans = self.spans(dy as i32);
        let index = spans.partition_point(|&(_, last)| i64::from(last) < dx);
        spans.get(index).is_some_and(|&(first, _)| i64::from(first) <= dx)
    }
}
