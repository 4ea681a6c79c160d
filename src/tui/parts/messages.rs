//! The one line that the screen has to say.

use std::time::{Duration, Instant};

use crate::advice::with_advice;

/// While the pattern runs, a message gives way to the hints after this long.
const TIME_SHOWN: Duration = Duration::from_secs(6);

pub(in crate::tui) struct Message {
    pub(in crate::tui) text: String,
    pub(in crate::tui) is_warning: bool,
}

#[derive(Default)]
pub(in crate::tui) struct Messages {
    current: Option<Message>,
    /// Counted from the first moment that the pattern was seen to run under it.
    expires: Option<Instant>,
    /// The line of hints says what this is, until the first key.
    is_welcoming: bool,
}

impl Messages {
    pub(in crate::tui) fn current(&self) -> Option<&Message> {
        self.current.as_ref()
    }

    pub(in crate::tui) fn welcome(&mut self) {
        self.is_welcoming = true;
    }

    pub(in crate::tui) fn is_welcoming(&self) -> bool {
        self.is_welcoming
    }

    pub(in crate::tui) fn say(&mut self, text: impl ToString) {
        self.show(Message { text: text.to_string(), is_warning: false });
    }

    pub(in crate::tui) fn warn(&mut self, text: impl ToString) {
        self.show(Message { text: with_advice(text), is_warning: true });
    }

    /// Says nothing if there are none.
    pub(in crate::tui) fn warn_of(&mut self, warnings: &[String]) {
        if !warnings.is_empty() {
            self.warn(warnings.join("; "));
        }
    }

    /// Does nothing if the message that ended in `ending` has given way to another.
    pub(in crate::tui) fn add_to(&mut self, ending: &str, addition: &str) {
        if let Some(message) = &mut self.current
            && message.text.ends_with(ending)
        {
            message.text += addition;
        }
    }

    /// For each key, click and paste.
    pub(in crate::tui) fn clear(&mut self) {
        *self = Self::default();
    }

    pub(in crate::tui) fn expire(&mut self, now: Instant) {
        if self.current.is_some() && now > *self.expires.get_or_insert(now + TIME_SHOWN) {
            self.current = None;
        }
    }

    fn show(&mut self, message: Message) {
        self.current = Some(message);
        self.expires = None;
    }
}
