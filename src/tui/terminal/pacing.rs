//! Decides when a frame may be sent, and in how much detail.
//!
//! SSH buffers megabytes, so a write that returns says nothing of what has been shown. An answer to
//! a query behind the frame does. Only so much may be unanswered as the link has lately carried in
//! a round trip and [`QUEUE_TIME`].

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::pixel_load::{PixelLoad, Route};
use crate::render::image::Detail;

/// Asks for the device attributes.
pub(super) const QUERY: &[u8] = b"\x1b[c";

const QUEUE_TIME: Duration = Duration::from_millis(250);
/// So much may be unanswered on any link.
const SMALLEST_WINDOW: usize = 16 << 10;
/// A terminal that has not answered by then gets its frames unpaced, until it does.
const FIRST_TIMEOUT: Duration = Duration::from_millis(700);
/// After a silence between these two, the answers count as lost.
const SHORTEST_TIMEOUT: Duration = Duration::from_secs(2);
const LONGEST_TIMEOUT: Duration = Duration::from_secs(8);

/// The detail is chosen anew this often.
const PERIOD: Duration = Duration::from_secs(1);
/// Full detail takes up to about this many times the bytes.
const COST_OF_DETAIL: u32 = 6;
const FIRST_PROBATION: Duration = Duration::from_secs(2);
const LONGEST_PROBATION: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Text,
    Pixels,
}

/// Some bytes, and when they were sent or answered.
struct Batch {
    bytes: usize,
    content: Content,
    time: Instant,
}

pub(super) struct Pacer {
    unanswered: VecDeque<Batch>,
    lately_answered: VecDeque<Batch>,
    /// Sent since the last query.
    unqueried: usize,
    /// The quickest answer. `None` until there has been one.
    round_trip: Option<Duration>,
    /// Answers that counted as lost. One that still comes seems quick, and is no round trip.
    overdue: usize,
    last_answer: Option<Instant>,
    timeout: Duration,
    /// Since when a frame has been waiting.
    held_since: Option<Instant>,
    load: Load,
    pixel_load: PixelLoad,
}

impl Pacer {
    pub(super) fn new(route: Route, now: Instant) -> Self {
        Self {
            unanswered: VecDeque::new(),
            lately_answered: VecDeque::new(),
            unqueried: 0,
            round_trip: None,
            overdue: 0,
            last_answer: None,
            timeout: FIRST_TIMEOUT,
            held_since: None,
            load: Load::new(now),
            pixel_load: PixelLoad::new(route),
        }
    }

    /// Notes a query that follows no frame. Frames get none until the terminal has answered one.
    pub(super) fn note_query(&mut self, now: Instant) {
        self.unanswered.push_back(Batch { bytes: 0, content: Content::Text, time: now });
    }

    /// Whether a frame may be sent. If not, it counts as held until [`Self::take_retry`].
    pub(super) fn admit(&mut self, now: Instant) -> bool {
        self.end_hold(now);
        if self.gives_up_at().is_some_and(|moment| moment <= now) {
            if let Some(batch) = self.unanswered.front()
                && batch.content == Content::Pixels
            {
                self.pixel_load.note_picture(batch.bytes, self.timeout, now);
            }
            if self.round_trip.is_some() {
                self.overdue += self.unanswered.len();
            }
            self.unanswered.clear();
            self.timeout = (2 * self.timeout).clamp(SHORTEST_TIMEOUT, LONGEST_TIMEOUT);
        }
        self.load.review(now);
        if !self.load.spare.is_zero() {
            self.pixel_load.note_spare_room(now);
        }
        let has_room = self.has_room(now);
        self.held_since = (!has_room).then_some(now);
        has_room
    }

    /// Gives the bytes to send for `frame`: it, and any query.
    pub(super) fn dispatch(
        &mut self,
        mut frame: Vec<u8>,
        content: Content,
        now: Instant,
    ) -> Vec<u8> {
        self.unqueried += frame.len();
        if self.round_trip.is_some() {
            self.unanswered.push_back(Batch { bytes: self.unqueried, content, time: now });
            self.unqueried = 0;
            frame.extend(QUERY);
        }
        frame
    }

    pub(super) fn note_answer(&mut self, now: Instant) {
        let Some(batch) = self.unanswered.pop_front() else {
            // Later than the timeout, but the terminal does answer.
            self.overdue = self.overdue.saturating_sub(1);
            if self.round_trip.is_none() {
                self.round_trip = Some(FIRST_TIMEOUT);
                self.unqueried = 0;
            }
            return;
        };
        let delay = now - batch.time;
        let round_trip = match self.round_trip {
            Some(quickest) if self.overdue > 0 || quickest < delay => quickest,
            _ => delay,
        };
        self.round_trip = Some(round_trip);
        self.timeout = (4 * delay).clamp(SHORTEST_TIMEOUT, LONGEST_TIMEOUT);

        // An idle link would have answered at once. A busy one began when it had done the last.
        let earliest = batch.time + round_trip;
        let took = now - self.last_answer.map_or(earliest, |last| last.max(earliest));
        if batch.content == Content::Pixels {
            self.pixel_load.note_picture(batch.bytes, took, now);
        }
        if batch.content == Content::Text || self.pixel_load.blames_link(batch.bytes, took) {
            self.load.busy += took;
        }
        self.last_answer = Some(now);

        self.lately_answered.retain(|batch| now - batch.time < round_trip + QUEUE_TIME);
        self.lately_answered.push_back(Batch { time: now, ..batch });
    }

    /// When to try a held frame again, if no answer comes first.
    pub(super) fn retry_at(&self, now: Instant) -> Option<Instant> {
        self.held_since?;
        if self.has_room(now) { Some(now) } else { self.gives_up_at() }
    }

    /// Whether a held frame should be tried again now. Says so only once.
    pub(super) fn take_retry(&mut self, now: Instant) -> bool {
        let is_due = self.retry_at(now).is_some_and(|moment| moment <= now);
        if is_due {
            self.end_hold(now);
        }
        is_due
    }

    /// When the answers that are still to come count as lost. `None` if none is to come.
    pub(super) fn gives_up_at(&self) -> Option<Instant> {
        let asked = self.unanswered.front()?.time;
        Some(self.last_answer.map_or(asked, |last| last.max(asked)) + self.timeout)
    }

    pub(super) fn detail(&self) -> Detail {
        self.load.detail
    }

    pub(super) fn carries_pixels(&self) -> bool {
        self.pixel_load.carries_pixels()
    }

    fn end_hold(&mut self, now: Instant) {
        if let Some(since) = self.held_since.take() {
            self.load.held += now - since;
        }
    }

    fn has_room(&self, now: Instant) -> bool {
        let span = self.round_trip.unwrap_or_default() + QUEUE_TIME;
        let recent = self.lately_answered.iter().filter(|batch| now - batch.time < span);
        let window = recent.map(|batch| batch.bytes).sum::<usize>().max(SMALLEST_WINDOW);
        let under_way: usize = self.unanswered.iter().map(|batch| batch.bytes).sum();
        self.unanswered.is_empty() || under_way + self.unqueried < window
    }
}

/// How hard the link has worked in this period, and the detail that follows from it.
struct Load {
    period_start: Instant,
    /// For how long a frame was waiting.
    held: Duration,
    /// For how long the link was carrying frames.
    busy: Duration,
    detail: Detail,
    /// For how long the link has had room for full detail.
    spare: Duration,
    /// How long that must last. It doubles each time, so that the picture does not keep changing.
    probation: Duration,
}

impl Load {
    fn new(now: Instant) -> Self {
        Self {
            period_start: now,
            held: Duration::ZERO,
            busy: Duration::ZERO,
            detail: Detail::Full,
            spare: Duration::ZERO,
            probation: FIRST_PROBATION,
        }
    }

    fn review(&mut self, now: Instant) {
        let period = now - self.period_start;
        if period < PERIOD {
            return;
        }
        let has_spare = self.busy * COST_OF_DETAIL < period;
        self.spare = if has_spare { self.spare + period } else { Duration::ZERO };
        if self.held > period / 2 && self.busy > period / 2 {
            self.detail = Detail::Reduced;
        } else if self.detail == Detail::Reduced && self.spare >= self.probation {
            self.detail = Detail::Full;
            self.probation = (2 * self.probation).min(LONGEST_PROBATION);
        }
        self.period_start = now;
        self.held = Duration::ZERO;
        self.busy = Duration::ZERO;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MILLISECOND: Duration = Duration::from_millis(1);

    /// A link with an endless buffer, from a program that has a new frame every 20 ms.
    struct Link {
        pacer: Pacer,
        now: Instant,
        bytes_per_second: f64,
        round_trip: Duration,
        free_at: Instant,
        answers: VecDeque<Instant>,
        answers_to_lose: usize,
        /// The bytes of a frame, while the link is thought to carry pixels.
        picture: Option<usize>,
    }

    #[derive(Debug, Default)]
    struct Seen {
        frames: usize,
        longest_lag: Duration,
        changes_of_detail: usize,
        pictures: usize,
    }

    impl Link {
        fn new(bytes_per_second: f64, round_trip: Duration) -> Self {
            let now = Instant::now();
            let mut pacer = Pacer::new(Route::Unknown, now);
            pacer.note_query(now);
            Self {
                pacer,
                now,
                bytes_per_second,
                round_trip,
                free_at: now,
                answers: VecDeque::from([now + round_trip]),
                answers_to_lose: 0,
                picture: None,
            }
        }

        fn run(&mut self, seconds: u32) -> Seen {
            let mut seen = Seen::default();
            for tick in 0..1000 * seconds {
                self.now += MILLISECOND;
                while self.answers.front().is_some_and(|&due| due <= self.now) {
                    self.answers.pop_front();
                    self.pacer.note_answer(self.now);
                }
                let detail = self.pacer.detail();
                let is_retry = self.pacer.take_retry(self.now);
                if (tick % 20 == 0 || is_retry) && self.pacer.admit(self.now) {
                    if let Some(length) = self.picture.filter(|_| self.pacer.carries_pixels()) {
                        self.send(length, Content::Pixels);
                        seen.pictures += 1;
                    } else {
                        let length = if detail == Detail::Full { 30_000 } else { 8_000 };
                        self.send(length, Content::Text);
                    }
                    seen.frames += 1;
                    seen.longest_lag = seen.longest_lag.max(self.free_at - self.now);
                }
                seen.changes_of_detail += usize::from(self.pacer.detail() != detail);
            }
            seen
        }

        fn send(&mut self, length: usize, content: Content) {
            let bytes = self.pacer.dispatch(vec![0; length], content, self.now);
            let start = self.free_at.max(self.now);
            self.free_at = start + Duration::from_secs_f64(length as f64 / self.bytes_per_second);
            if bytes.len() > length && self.answers_to_lose > 0 {
                self.answers_to_lose -= 1;
            } else if bytes.ends_with(QUERY) {
                self.answers.push_back(self.free_at + self.round_trip);
            }
        }
    }

    #[test]
    fn a_slow_link_stays_close_behind_and_loses_its_trails_until_it_recovers() {
        let mut link = Link::new(100e3, 40 * MILLISECOND);
        let seen = link.run(60);
        assert!(seen.longest_lag < 1000 * MILLISECOND && seen.frames > 700, "{seen:?}");
        assert_eq!((link.pacer.detail(), seen.changes_of_detail), (Detail::Reduced, 1));
        link.bytes_per_second = 10e6;
        assert_eq!(link.run(10).changes_of_detail, 1);
    }

    #[test]
    fn a_slow_link_goes_back_to_text_and_gets_pixels_again_when_it_recovers() {
        for (route, rate) in [(Route::Ssh, 100e3), (Route::Ssh, 500e3), (Route::Unknown, 50e3)] {
            let mut link = Link::new(rate, 40 * MILLISECOND);
            link.pacer.pixel_load = PixelLoad::new(route);
            link.picture = Some(300_000);
            link.run(20);
            let seen = link.run(120);
            assert!(seen.pictures < 15 && seen.frames > 500, "{rate}: {seen:?}");
            link.bytes_per_second = 50e6;
            link.run(120);
            assert_eq!(link.run(2).pictures, 100, "{rate}");
        }
    }

    #[test]
    fn a_local_terminal_that_draws_slowly_misses_frames_but_keeps_pixels_and_detail() {
        let mut link = Link::new(1e6, MILLISECOND);
        link.picture = Some(500_000);
        let seen = link.run(60);
        assert_eq!((seen.pictures, seen.changes_of_detail), (seen.frames, 0));
        assert!(seen.frames > 100 && seen.longest_lag < 1100 * MILLISECOND, "{seen:?}");
    }

    #[test]
    fn a_link_that_just_carries_reduced_frames_keeps_to_them() {
        assert_eq!(Link::new(500e3, 40 * MILLISECOND).run(60).changes_of_detail, 1);
    }

    #[test]
    fn a_fast_link_gets_every_frame_however_far_away() {
        for round_trip in [1, 100, 300] {
            let mut link = Link::new(10e6, round_trip * MILLISECOND);
            link.run(6);
            assert_eq!((link.run(10).frames, link.pacer.detail()), (500, Detail::Full));
        }
    }

    #[test]
    fn no_backlog_grows_where_one_frame_outlasts_the_timeout() {
        let mut link = Link::new(10e3, 40 * MILLISECOND);
        link.run(120);
        assert!(link.run(120).longest_lag < Duration::from_secs(5));
    }

    #[test]
    fn a_terminal_that_never_answers_gets_every_frame() {
        let mut link = Link::new(10e6, MILLISECOND);
        link.answers.clear();
        link.run(1);
        assert_eq!((link.run(10).frames, link.pacer.detail()), (500, Detail::Full));
        assert_eq!(link.pacer.gives_up_at(), None);
    }

    #[test]
    fn frames_go_on_after_lost_answers_and_after_one_too_many() {
        let mut link = Link::new(10e6, 10 * MILLISECOND);
        link.run(1);
        link.answers_to_lose = 3;
        link.run(5);
        assert_eq!(link.run(2).frames, 100);
        link.pacer.note_answer(link.now);
        assert_eq!(link.run(2).frames, 100);
    }
}
