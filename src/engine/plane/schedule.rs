//! Which tiles are stepped, and which sleep.
//!
//! A tile is stepped if it, or the rim of a neighbour, changed in the last pass. Otherwise it
//! would get the same input as last time and so give the same output. That holds only between
//! passes of the same length, so a change of length, like an edit, wakes every tile.
//!
//! `patches` and `larger` compare with two generations ago instead, and keep that account in their
//! kernels.

use crate::cells::ones;
use crate::limits::Limit;

/// A run may stop after about this many tiles have been stepped.
const TILES_PER_CHECK: usize = 1024;
/// Empty tiles are looked for once the average tile has been stepped this often.
const STEPS_PER_CLEANUP: usize = 64;

#[derive(Default)]
pub(super) struct Schedule {
    /// The tiles that the next pass steps.
    pub(super) awake: TileSet,
    /// The length and phase of the last pass. `awake` holds only for another pass like it.
    last_pass: Option<(usize, u8)>,
    steps_until_cleanup: usize,
}

impl Schedule {
    /// After an edit, every tile has to be stepped.
    pub(super) fn forget_last_pass(&mut self) {
        self.last_pass = None;
    }
}

/// What [`run`] asks of an engine.
pub(super) trait Scheduled {
    fn schedule(&mut self) -> &mut Schedule;

    /// The most generations in a pass from `generation`, and the phase of the rule there.
    fn longest_pass(&self, generation: u64) -> (usize, u8);

    /// Wakes every tile, and notes the missing neighbours that would see its cells.
    fn wake_all(&mut self);

    /// Wakes the tiles that see a change across an edge of the grid.
    fn wake_across_edges(&mut self) {}

    /// Steps the `count` tiles that are awake. Leaves those awake that the next pass must step, and
    /// notes the missing neighbours that cells are about to spread to.
    fn pass(&mut self, generation: u64, generations: usize, count: usize);

    /// Makes and wakes the neighbours that were noted.
    fn add_missing(&mut self) -> Result<(), Limit>;

    /// Frees the empty tiles that sleep, and tells how many tiles are left.
    fn free_empty(&mut self) -> usize;
}

/// Runs up to `target`, or until `should_stop`, which is asked now and then.
pub(super) fn run(
    tiles: &mut impl Scheduled,
    generation: &mut u64,
    target: u64,
    should_stop: impl Fn(&TileSet) -> bool,
) -> Result<(), Limit> {
    let mut steps_since_check = 0;
    while *generation < target {
        let (longest, phase) = tiles.longest_pass(*generation);
        let generations = (target - *generation).min(longest as u64) as usize;
        let this_pass = Some((generations, phase));
        if tiles.schedule().last_pass != this_pass {
            tiles.schedule().forget_last_pass();
            tiles.wake_all();
            tiles.add_missing()?;
        }
        tiles.wake_across_edges();
        let steps = tiles.schedule().awake.count();
        if steps == 0 {
            // Everything sleeps, so whole passes change nothing.
            *generation = target - (target - *generation) % generations as u64;
            continue;
        }
        tiles.pass(*generation, generations, steps);
        *generation += generations as u64;
        if tiles.add_missing().is_err() {
            // The generation is whole. If another is wanted, waking every tile meets the error again.
            tiles.schedule().forget_last_pass();
            continue;
        }
        let schedule = tiles.schedule();
        schedule.last_pass = this_pass;
        schedule.steps_until_cleanup = schedule.steps_until_cleanup.saturating_sub(steps);
        if schedule.steps_until_cleanup == 0 {
            tiles.schedule().steps_until_cleanup = STEPS_PER_CLEANUP * (tiles.free_empty() + 16);
        }
        steps_since_check += steps + 1;
        if steps_since_check >= TILES_PER_CHECK {
            steps_since_check = 0;
            if should_stop(&tiles.schedule().awake) {
                break;
            }
        }
    }
    Ok(())
}

/// A set of tiles, by number.
#[derive(Default)]
pub(super) struct TileSet {
    /// Tile `n` is bit `n % 64` of word `n / 64`. The kernels work on these directly.
    pub(super) words: Vec<u64>,
}

impl TileSet {
    /// An empty set, whose words cover the numbers below `end`.
    pub(super) fn with_room(end: usize) -> Self {
        Self { words: vec![0; end.div_ceil(64)] }
    }

    pub(super) fn insert(&mut self, id: u32) {
        let word = id as usize / 64;
        if word >= self.words.len() {
            self.words.resize(word + 1, 0);
        }
        self.words[word] |= 1 << (id % 64);
    }

    /// A kernel marks tile 0, which is no tile, for each change towards a missing neighbour.
    pub(super) fn remove_tile_zero(&mut self) {
        self.words[0] &= !1;
    }

    pub(super) fn contains(&self, id: u32) -> bool {
        self.words.get(id as usize / 64).is_some_and(|bits| bits >> (id % 64) & 1 == 1)
    }

    pub(super) fn count(&self) -> usize {
        // Most words are often empty, and counting bits is slow on the baseline of x86-64.
        self.words.iter().filter(|&&bits| bits != 0).map(|bits| bits.count_ones() as usize).sum()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = usize> {
        let words = (0..).step_by(64).zip(&self.words);
        words.flat_map(|(first, &bits)| ones(bits).map(move |bit| first + bit))
    }
}
