//! Turns what a terminal sends into keys, clicks, pastes and answers.
//!
//! On Unix, `parser` cuts the bytes into sequences and `sequences` says what each means. Windows
//! delivers keys ready made. On both, `burst` then tells pasted text from typed keys.

mod burst;
#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod parser;
#[cfg(unix)]
mod sequences;
#[cfg(all(test, unix))]
mod tests;
#[cfg(unix)]
pub(super) mod unix;
#[cfg(not(unix))]
pub(super) mod windows;
