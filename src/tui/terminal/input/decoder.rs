//! Bytes and their times of arrival in, events out. It reads no terminal and no clock.

use std::time::Instant;

use super::burst::Burst;
use super::parser::Parser;
use super::sequences::Token;
use crate::tui::exchange::event::Event;

#[derive(Default)]
pub(super) struct Decoder {
    parser: Parser,
    /// When the parser's unfinished sequence is given up.
    parser_deadline: Option<Instant>,
    burst: Burst,
}

impl Decoder {
    /// Late bytes still continue what came before, since it may be the reader that was late.
    /// Only [`Self::expire`] declares a silence.
    pub(super) fn feed(&mut self, bytes: &[u8], now: Instant) -> Vec<Event> {
        let mut tokens = Vec::new();
        for &byte in bytes {
            self.parser.push(byte, &mut tokens);
        }
        self.parser_deadline = self.parser.timeout().map(|timeout| now + timeout);
        self.events(tokens, now)
    }

    /// When to call [`Self::expire`] if nothing more arrives.
    pub(super) fn deadline(&self) -> Option<Instant> {
        // An unfinished sequence may be the burst's next character.
        self.parser_deadline.or(self.burst.deadline())
    }

    /// Nothing has arrived up to `now`.
    pub(super) fn expire(&mut self, now: Instant) -> Vec<Event> {
        if self.deadline().is_none_or(|deadline| now < deadline) {
            return Vec::new();
        }
        self.burst.expire(now);
        let mut tokens = Vec::new();
        self.parser.give_up(&mut tokens);
        self.parser_deadline = None;
        self.events(tokens, now)
    }

    fn events(&mut self, tokens: Vec<Token>, now: Instant) -> Vec<Event> {
        let mut events = self.burst.take_ready();
        for token in tokens {
            match token {
                Token::Input(input) => self.burst.push(input, now),
                Token::Answer(answer) => events.push(Event::Answer(answer)),
                Token::PasteStart => self.burst.start_marked_paste(now),
                Token::PasteEnd => self.burst.end_marked_paste(),
            }
            events.extend(self.burst.take_ready());
        }
        events
    }
}
