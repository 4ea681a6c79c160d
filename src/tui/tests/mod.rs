//! Keys, clicks and pastes through the real event loop, into a screen in memory.

mod editing;
mod files;
mod manual;
mod random;
mod time;
mod watching;

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crossterm::event::{Event as Input, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Size;

use super::app::{App, Effect};
use super::events::Event;
use super::keymap::Key;
use super::view::{self, Depth};
use super::{Host, Launch, event_loop};
use crate::pattern::Pattern;
use crate::testing::{classic, pattern, picture};
use crate::universe::Universe;

/// Hands the loop one input at a time, each once the work of the last is done.
struct Script {
    terminal: Terminal<TestBackend>,
    inputs: VecDeque<Input>,
    replies: Receiver<Event>,
    effects: Vec<Effect>,
    frames: usize,
}

impl Host for Script {
    fn draw(&mut self, app: &App) -> io::Result<()> {
        let Ok(_) = self.terminal.draw(|frame| view::draw(frame, app));
        self.frames += 1;
        Ok(())
    }

    fn perform(&mut self, effect: Effect) -> io::Result<()> {
        self.effects.push(effect);
        Ok(())
    }

    fn wait(&mut self, _: Option<Duration>, is_busy: bool) -> Option<Vec<Event>> {
        if is_busy {
            let reply = self.replies.recv().unwrap();
            assert!(!matches!(reply, Event::Terminate(_)), "a worker panicked");
            return Some(vec![reply]);
        }
        let input = self.inputs.pop_front()?;
        if let Input::Resize(width, height) = input {
            self.terminal.backend_mut().resize(width, height);
        }
        Some(vec![Event::Input(input)])
    }
}

/// Someone at a terminal of 80x24.
struct User {
    app: App,
    script: Script,
}

impl User {
    /// `source` is a name from the library, or a pattern's text.
    fn opening(source: &str) -> Self {
        Self::launching(launch(source), Depth::None)
    }

    fn launching(launch: Launch, depth: Depth) -> Self {
        let (sender, replies) = mpsc::channel();
        let Ok(terminal) = Terminal::new(TestBackend::new(80, 24));
        let script =
            Script { terminal, inputs: VecDeque::new(), replies, effects: Vec::new(), frames: 0 };
        let mut user = Self { app: App::new(launch, Size::new(80, 24), depth, sender), script };
        user.sends([]);
        user
    }

    fn sends(&mut self, inputs: impl IntoIterator<Item = Input>) -> &mut Self {
        self.script.inputs.extend(inputs);
        event_loop(&mut self.app, &mut self.script).unwrap();
        self
    }

    /// Keys by name, with spaces between.
    fn presses(&mut self, keys: &str) -> &mut Self {
        self.sends(keys.split_whitespace().map(key))
    }

    /// Opens a prompt with `keys`, and answers it.
    fn answers(&mut self, keys: &str, text: &str) -> &mut Self {
        self.presses(keys).presses("Ctrl-U").types(text).presses("Enter")
    }

    fn types(&mut self, text: &str) -> &mut Self {
        self.sends(text.chars().map(|c| key(&c.to_string())))
    }

    fn pastes(&mut self, text: &str) -> &mut Self {
        self.sends([Input::Paste(text.to_owned())])
    }

    fn points(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.sends([mouse(kind, column, row)])
    }

    fn pattern(&mut self) -> Pattern {
        self.app.worker.world().pattern()
    }

    fn cells(&mut self) -> String {
        picture(&self.pattern().cells)
    }

    fn screen(&self) -> String {
        let buffer = self.script.terminal.backend().buffer();
        let row = |row: ratatui::layout::Rect| {
            let text: String = row.positions().map(|at| buffer[at].symbol()).collect();
            format!("{}\n", text.trim_end())
        };
        buffer.area.rows().map(row).collect()
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no {text:?} in\n{}", self.screen());
        self
    }

    #[track_caller]
    fn does_not_see(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "{text:?} in\n{}", self.screen());
        self
    }
}

fn launch(source: &str) -> Launch {
    let start = if source.contains(['!', '\n']) { pattern(source) } else { classic(source) };
    Launch::bare(Universe::new(&start).unwrap())
}

fn key(name: &str) -> Input {
    let Key { code, modifiers } = name.parse().unwrap();
    Input::Key(KeyEvent::new(code, modifiers))
}

fn mouse(kind: MouseEventKind, column: u16, row: u16) -> Input {
    Input::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
}
