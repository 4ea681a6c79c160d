//! Finds what a recording should show: how the pattern repeats and moves, and what holds it.

use super::camera::{Camera, Velocity};
use super::shoot::{RecordError, Shoot};
use crate::analysis::{self, Identity, Kind};
use crate::geometry::Rect;

/// How a pattern, or the mechanism in it, comes back.
#[derive(Clone, Copy)]
pub(super) struct Cycle {
    /// How far it moves in one period, and that period.
    pub(super) velocity: Velocity,
    /// The area of a gun, puffer or rake, at time 0.
    pub(super) mechanism: Option<Rect>,
}

/// Looks at up to `limit` generations. `None` for a large pattern.
pub(super) fn identify(run: Shoot, limit: u64) -> Result<Option<Identity>, RecordError> {
    const MOST_CELLS_TO_TRY: u128 = 100_000;
    if run.pattern.population() > MOST_CELLS_TO_TRY {
        return Ok(None);
    }
    Ok(Some(analysis::identify(run.pattern, limit, run.settings, run.interrupt)?))
}

/// The frames that show the pattern settle or die, and then enough to see that it has.
pub(super) fn frames_to_settle(run: Shoot, identity: &Identity) -> Option<u64> {
    const FRAMES_AFTERWARDS: u64 = 30;
    let time = identity.settles_at?.saturating_sub(run.pattern.generation);
    let period = identity.period.unwrap_or(1).div_ceil(run.step);
    Some(time.div_ceil(run.step).saturating_add(period.max(FRAMES_AFTERWARDS)))
}

impl Cycle {
    pub(super) fn of(run: Shoot, identity: &Identity) -> Option<Self> {
        if let Some(growth) = identity.growth.first() {
            let (times, (dx, dy)) = (growth.periods_to_loop, growth.displacement);
            let cells = (dx * times as i64, dy * times as i64);
            let velocity = Velocity { cells, generations: growth.period * times };
            let (generation, area) = growth.place;
            let time = generation.saturating_sub(run.pattern.generation);
            return Some(Self { velocity, mechanism: Some(velocity.traced_back(area, time)) });
        }
        let (Kind::StillLife | Kind::Oscillator | Kind::Spaceship, Some(generations)) =
            (identity.kind, identity.period)
        else {
            return None;
        };
        let cells = identity.displacement.unwrap_or_default();
        Some(Self { velocity: Velocity { cells, generations }, mechanism: None })
    }

    /// Whether the whole pattern comes back in place.
    pub(super) fn is_oscillation(self) -> bool {
        self.velocity.cells == (0, 0) && self.mechanism.is_none()
    }
}

/// The velocity that leads from the middle of the pattern at the start to its middle at the end.
pub(super) fn mean_velocity(run: Shoot) -> Result<Velocity, RecordError> {
    let mut frames = Shoot { first: run.last, ..run }.frames(&|_| {})?;
    let end = frames.advance()?.and_then(|(_, universe)| universe.bounds());
    let (Some(start), Some(end)) = (run.pattern.bounds(), end) else { return Ok(Velocity::ZERO) };
    let (start, end) = (start.centre(), end.centre());
    let cells = (end.x.saturating_sub(start.x), end.y.saturating_sub(start.y));
    Ok(Velocity { cells, generations: run.last.max(1) })
}

/// All that a camera of this velocity must see of the run, at time 0 and with a margin.
pub(super) fn covered(
    run: Shoot,
    velocity: Velocity,
    progress: &dyn Fn(f64),
) -> Result<Rect, RecordError> {
    let moves = velocity.cells != (0, 0);
    let mut all: Option<Rect> = None;
    let mut frames = run.frames(progress)?;
    while let Some((time, universe)) = frames.advance()? {
        // A moving camera leaves the marks of History behind.
        let now = if moves { universe.bounds() } else { universe.extent() };
        let now = now.map(|area| velocity.traced_back(area, time));
        all = all.into_iter().chain(now).reduce(Rect::union);
    }
    let all = all.unwrap_or(Rect::centred(1, 1));
    Ok(if moves { with_wide_margin(all) } else { all.grown(2 + (all.longer_side() / 50) as i64) })
}

/// With room for trails, and for the first of a mechanism's output.
pub(super) fn with_wide_margin(area: Rect) -> Rect {
    area.grown(4 + (area.longer_side() / 16) as i64)
}

/// The frames that pass before the camera sees the same as it will `lap` frames later, colours and
/// all. A gun's output must first reach the edge of the picture. `None` if that takes too long.
pub(super) fn frames_before_loop(
    run: Shoot,
    mut camera: Camera,
    lap: u64,
) -> Result<Option<u64>, RecordError> {
    const MOST_FRAMES: u64 = 6000;
    let last = run.step.saturating_mul(MOST_FRAMES);
    let mut frames = Shoot { first: 0, last, ..run }.frames(&|_| {})?;
    let mut a_lap_ago: Option<Camera> = None;
    while let Some((time, universe)) = frames.advance()? {
        camera.watch(time, universe)?;
        let frame = time / run.step;
        if frame.is_multiple_of(lap) {
            if a_lap_ago.is_some_and(|earlier| earlier.sees_the_same_as(&camera)) {
                return Ok(Some(frame.saturating_sub(lap)));
            }
            a_lap_ago = Some(camera.clone());
        }
    }
    Ok(None)
}
