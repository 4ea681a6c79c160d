//! Tells pasted text from typed keys. Not every terminal marks a paste, and nearly every letter
//! is a command, so varied text that arrives faster than fingers can type is a paste too.

use std::mem;
use std::time::{Duration, Instant};

use crossterm::event::{Event as Input, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::tui::exchange::event::Event;

/// How long a single key waits for a second.
const FIRST_PAUSE: Duration = Duration::from_millis(10);
/// How long keys that came together wait for more.
const KEYS_PAUSE: Duration = Duration::from_millis(60);
/// How long repeats of one key can be held back.
const REPEAT_LIMIT: Duration = Duration::from_millis(120);
/// The silence that ends an unmarked paste.
const PASTE_PAUSE: Duration = Duration::from_millis(200);
/// The silence after which a marked paste is known to have lost its end.
const END_MARK_TIMEOUT: Duration = Duration::from_secs(2);
/// Text that takes this many finger movements was not typed in an instant.
const PASTE_MOVEMENTS: usize = 5;

/// Holds keys back until it is clear whether they were typed.
#[derive(Default)]
pub(super) struct Burst {
    state: State,
    ready: Vec<Event>,
}

#[derive(Default)]
enum State {
    #[default]
    Idle,
    Undecided(Undecided),
    Unmarked {
        text: String,
        last_arrival: Instant,
    },
    #[cfg_attr(not(unix), allow(dead_code))]
    Marked {
        text: String,
        /// When a Ctrl-C came. It was part of the text if the end mark follows at once.
        interrupted: Option<Instant>,
        last_arrival: Instant,
        /// When text last came faster than typing. The user's own keys must not keep a paste going.
        last_flow: Instant,
    },
}

struct Undecided {
    keys: Vec<KeyEvent>,
    text: String,
    last_arrival: Instant,
    /// When a character last differed from the one before.
    last_change: Instant,
}

impl Burst {
    pub(super) fn push(&mut self, input: Input, now: Instant) {
        match input {
            Input::Key(key) if key.kind == KeyEventKind::Release => {}
            Input::Key(key) if key == ctrl_c() => self.interrupt(now),
            Input::Key(key) => self.push_key(key, now),
            _ => {
                // A click keeps its place among keys, but a moving mouse must not split a paste.
                if matches!(self.state, State::Undecided(_)) {
                    self.finish();
                }
                self.ready.push(Event::Input(input));
            }
        }
    }

    fn push_key(&mut self, key: KeyEvent, now: Instant) {
        let character = character(key);
        match &mut self.state {
            State::Idle if character.is_none() => self.ready.push(pressed(key)),
            State::Idle => {
                self.state = State::Undecided(Undecided {
                    keys: vec![key],
                    text: String::from_iter(character),
                    last_arrival: now,
                    last_change: now,
                });
            }
            State::Undecided(undecided) => {
                undecided.push(key, now);
                if undecided.is_paste() {
                    let text = mem::take(&mut undecided.text);
                    self.state = State::Unmarked { text, last_arrival: now };
                }
            }
            State::Unmarked { text, last_arrival } => {
                text.extend(character);
                *last_arrival = now;
            }
            State::Marked { text, interrupted, last_arrival, last_flow } => {
                text.extend(character);
                if now < mem::replace(last_arrival, now) + KEYS_PAUSE {
                    *last_flow = now;
                }
                // Endless text leaves no silence in which to expire.
                if interrupted.is_some() {
                    self.expire(now);
                }
            }
        }
    }

    fn interrupt(&mut self, now: Instant) {
        match &mut self.state {
            State::Marked { interrupted, .. } => {
                interrupted.get_or_insert(now);
                return;
            }
            State::Unmarked { .. } => self.state = State::Idle,
            State::Idle | State::Undecided(_) => self.finish(),
        }
        self.ready.push(pressed(ctrl_c()));
    }

    #[cfg(unix)]
    pub(super) fn start_marked_paste(&mut self, now: Instant) {
        if !matches!(self.state, State::Marked { .. }) {
            self.finish();
            self.state = State::Marked {
                text: String::new(),
                interrupted: None,
                last_arrival: now,
                last_flow: now,
            };
        }
    }

    #[cfg(unix)]
    pub(super) fn end_marked_paste(&mut self) {
        match mem::take(&mut self.state) {
            State::Idle => {}
            State::Marked { text, .. } => self.ready.push(Event::Input(Input::Paste(text))),
            // The tail of a paste that was given up is neither keys nor a whole pattern.
            State::Undecided(_) | State::Unmarked { .. } => self.ready.push(Event::PasteCutShort),
        }
    }

    /// When to call [`Self::expire`] if nothing more arrives.
    pub(super) fn deadline(&self) -> Option<Instant> {
        match &self.state {
            State::Idle => None,
            State::Undecided(undecided) => Some(undecided.deadline()),
            State::Unmarked { last_arrival, .. } => Some(*last_arrival + PASTE_PAUSE),
            State::Marked { interrupted: Some(time), .. } => Some(*time + KEYS_PAUSE),
            State::Marked { last_flow, .. } => Some(*last_flow + END_MARK_TIMEOUT),
        }
    }

    pub(super) fn expire(&mut self, now: Instant) {
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.finish();
        }
    }

    pub(super) fn take_ready(&mut self) -> Vec<Event> {
        mem::take(&mut self.ready)
    }

    fn finish(&mut self) {
        match mem::take(&mut self.state) {
            State::Idle => {}
            State::Undecided(Undecided { keys, .. }) => {
                self.ready.extend(keys.into_iter().map(pressed));
            }
            State::Marked { interrupted: Some(_), .. } => self.ready.push(pressed(ctrl_c())),
            State::Marked { .. } => self.ready.push(Event::PasteCutShort),
            State::Unmarked { text, .. } => self.ready.push(Event::Input(Input::Paste(text))),
        }
    }
}

impl Undecided {
    fn push(&mut self, key: KeyEvent, now: Instant) {
        self.keys.push(key);
        self.last_arrival = now;
        if let Some(character) = character(key) {
            if !self.text.ends_with(character) {
                self.last_change = now;
            }
            self.text.push(character);
        }
    }

    fn is_paste(&self) -> bool {
        // A third repeat changes nothing, and a held key must not be counted over and over.
        let mut latest = self.text.chars().rev();
        let last = latest.next();
        if latest.next() == last && latest.next() == last {
            return false;
        }
        // A final Enter is free, since it ends most of what people type.
        let text = self.text.trim_end_matches(['\r', '\n']);
        let rows = text.split(['\r', '\n']).filter(|line| line.len() > 1).count();
        rows > 1 || finger_movements(text) >= PASTE_MOVEMENTS
    }

    fn deadline(&self) -> Instant {
        let pause = if self.keys.len() == 1 { FIRST_PAUSE } else { KEYS_PAUSE };
        (self.last_arrival + pause).min(self.last_change + REPEAT_LIMIT)
    }
}

/// One for each change of key, and two for pressing and releasing Shift. Repeats are free.
fn finger_movements(text: &str) -> usize {
    let needs_shift = |c: char| c.is_uppercase() || "~!@#$%^&*()_+{}|:\"<>?".contains(c);
    let mut movements = 0;
    let mut previous = None;
    for character in text.chars() {
        if previous != Some(character) {
            movements += 1;
        }
        if needs_shift(character) && !previous.is_some_and(needs_shift) {
            movements += 2;
        }
        previous = Some(character);
    }
    movements
}

fn pressed(key: KeyEvent) -> Event {
    Event::Input(Input::Key(key))
}

fn ctrl_c() -> KeyEvent {
    KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)
}

/// The text that a key stands for in a paste.
fn character(key: KeyEvent) -> Option<char> {
    // This is how Windows reports AltGr.
    const ALT_GR: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);
    match (key.code, key.modifiers - KeyModifiers::SHIFT) {
        (KeyCode::Char(character), KeyModifiers::NONE) => Some(character),
        (KeyCode::Char(character), ALT_GR) if cfg!(windows) => Some(character),
        (KeyCode::Enter, KeyModifiers::NONE) => Some('\r'),
        (KeyCode::Char('j') | KeyCode::Enter, KeyModifiers::CONTROL) => Some('\n'),
        (KeyCode::Tab, KeyModifiers::NONE) => Some('\t'),
        _ => None,
    }
}
