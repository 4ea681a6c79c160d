//! When two things that move steadily are past each other for good.
//!
//! A stream counts as one thing with two velocities: each of its objects has moved with the
//! mechanism until it was made, and by itself since.

use crate::analysis::objects::motion::Motion;
use crate::geometry::Rect;

/// Cells that are further apart have no neighbour in common.
const REACH: i128 = 2;

/// A rectangle that holds every phase for ever if it glides along at the mean velocity.
/// `bounds` are those of the generations from 0 on, for a period.
pub(super) fn gliding_box(bounds: impl Iterator<Item = Rect>, motion: Motion) -> Option<Rect> {
    let at_start = |(time, rect): (i64, Rect)| {
        let down = |distance: i64| (-distance * time).div_euclid(motion.period);
        let up = |distance: i64| -(distance * time).div_euclid(motion.period);
        let low = rect.offset(down(motion.dx), down(motion.dy));
        low.union(rect.offset(up(motion.dx), up(motion.dy)))
    };
    (0..).zip(bounds).map(at_start).reduce(Rect::union)
}

/// One velocity as seen from another: `x` and `y` cells in `generations`.
#[derive(Clone, Copy)]
pub(super) struct Drift {
    x: i128,
    y: i128,
    generations: i128,
}

impl Drift {
    pub(super) fn of(motion: Motion, seen_from: Motion) -> Self {
        let (x, y) = motion.relative_velocity(seen_from);
        Self { x: x.into(), y: y.into(), generations: (motion.period * seen_from.period).into() }
    }

    fn minus(self, other: Self) -> (i128, i128) {
        (
            self.x * other.generations - other.x * self.generations,
            self.y * other.generations - other.y * self.generations,
        )
    }

    fn along(self, (x, y): (i128, i128)) -> i128 {
        self.x * x + self.y * y
    }
}

/// A time after which `a` is out of reach of `b`, however it shares its time among `drifts`.
/// `None` if there may be no such time.
///
/// That takes a direction in which no drift loses ground.
pub(super) fn parting_time(a: Rect, b: Rect, drifts: &[Drift]) -> Option<u64> {
    let lead_on_axis = |weight: i128, lowest: i64, highest: i64| {
        (weight * (i128::from(lowest) - REACH)).min(weight * (i128::from(highest) + REACH))
    };
    let time_along = |direction: (i128, i128)| {
        if drifts.iter().any(|drift| drift.along(direction) < 0) {
            return None;
        }
        let lead = lead_on_axis(direction.0, a.left - b.right, a.right - b.left)
            + lead_on_axis(direction.1, a.top - b.bottom, a.bottom - b.top);
        if lead > 0 {
            return Some(0);
        }
        let mut slowest = 0;
        for drift in drifts {
            let time = lead.checked_mul(-drift.generations)?.checked_div(drift.along(direction))?;
            slowest = slowest.max(time + 1);
        }
        u64::try_from(slowest).ok()
    };
    // The sides of the region that `a` can sweep.
    let own = drifts.iter().map(|drift| (drift.x, drift.y));
    let between = (0..drifts.len()).flat_map(|i| (0..i).map(move |j| drifts[i].minus(drifts[j])));
    let sides = [(1, 0), (0, 1)].into_iter().chain(own).chain(between);
    let mut earliest = None;
    for time in sides.flat_map(|(x, y)| [(-y, x), (y, -x)]).filter_map(time_along) {
        if time == 0 {
            return Some(0);
        }
        earliest = Some(earliest.unwrap_or(time).min(time));
    }
    earliest
}
