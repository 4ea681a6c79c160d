//! The clipboard, and the ghost that a paste or a move floats under the cursor.

use super::{App, Effect};
use crate::cells::Cells;
use crate::format::Format;
use crate::geometry::{Point, Rect};
use crate::limits::Limit;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::text::counted;
use crate::tui::action::Action;
use crate::universe::Universe;

/// Terminals ignore, or choke on, much more than this.
const MOST_RUNS_FOR_SYSTEM_CLIPBOARD: u128 = 100_000;

/// Cells that float under the cursor.
#[derive(Clone)]
pub(in crate::tui) struct Ghost {
    /// With the cursor at the origin.
    pub(in crate::tui) cells: Cells,
    /// For a move: the area that is emptied when the ghost is put down.
    pub(in crate::tui) source: Option<Rect>,
    /// Rules with B0 treat odd and even generations differently.
    pub(super) generation: u64,
}

impl App {
    pub(super) fn copy(&mut self) {
        self.copy_from(self.editor.selected().unwrap_or(Rect::WORLD), false);
    }

    pub(super) fn cut(&mut self) {
        if let Some(area) = self.require_selection() {
            self.copy_from(area, true);
        }
    }

    fn copy_from(&mut self, area: Rect, removes: bool) {
        self.editor.selection = None;
        self.with_world(
            move |world| {
                let whole = world.pattern();
                let cells = Some(whole.cells.within(area))
                    .filter(|cells| !cells.is_empty())
                    .ok_or("there are no live cells to copy")?;
                let (text, floating) =
                    (as_rle(&cells, whole.rule), cells.centred_on(Point::default())?);
                if removes {
                    world.edit(|all| Ok(all.without(area)))?;
                }
                Ok((floating, text))
            },
            move |app, (cells, text)| {
                let aside =
                    if text.is_some() { "" } else { " (too many for the system clipboard)" };
                let (verb, count) =
                    (if removes { "cut" } else { "copied" }, counted(cells.population(), "cell"));
                app.say(format!("{verb} {count}{aside}; {} pastes", app.keymap.key(Action::Paste)));
                app.effects.extend(text.map(Effect::Copy));
                app.editor.clipboard = Some(cells);
            },
        );
    }

    pub(super) fn paste(&mut self) {
        match self.editor.clipboard.clone() {
            Some(cells) => self.float(cells, None),
            None => self.warn(
                "nothing has been copied; to take RLE from elsewhere, use your terminal's paste",
            ),
        }
    }

    /// `cells` are centred on the origin. They also go to the clipboard, so Esc loses nothing.
    pub(super) fn float(&mut self, cells: Cells, source: Option<Rect>) {
        if let (Some(grid), Some(bounds)) = (self.scene.rule.grid(), cells.bounds())
            && (bounds.width() > grid.rect().width() || bounds.height() > grid.rect().height())
        {
            let (width, height, key) =
                (bounds.width(), bounds.height(), self.keymap.key(Action::Edges));
            self.warn(format!(
                "this is {width}x{height} and does not fit the {} grid; {key} changes the edges",
                grid.size()
            ));
        }
        self.cursor();
        self.take_camera();
        self.editor.clipboard = Some(cells.clone());
        (self.editor.ghost, self.editor.selection) =
            (Some(Ghost { cells, source, generation: self.scene.generation % 2 }), None);
    }

    /// Picks the selection up. Its cells stay where they are until they are put down.
    pub(super) fn lift(&mut self) {
        let Some(area) = self.require_selection() else { return };
        self.pause();
        self.with_world(
            move |world| {
                let cells = world.pattern().cells.within(area);
                Ok((
                    cells.bounds().ok_or("there are no live cells to move")?.centre(),
                    cells.centred_on(Point::default())?,
                ))
            },
            move |app, (centre, cells)| {
                app.look.cursor = centre;
                app.look.camera.reveal(centre);
                app.float(cells, Some(area));
            },
        );
    }

    pub(super) fn advance_ghost(&mut self) {
        self.change_ghost(|ghost, universe| {
            let pattern = Pattern {
                cells: ghost.cells,
                rule: universe.rule().on(None),
                generation: ghost.generation,
                ..Pattern::default()
            };
            let mut alone = Universe::with_settings(&pattern, universe.settings())?;
            alone.advance(1)?;
            Ok(Ghost { cells: alone.pattern().cells, generation: alone.generation(), ..ghost })
        });
    }

    /// A ghost can be as large as any pattern, so this too is work for the worker.
    pub(super) fn change_ghost(
        &mut self,
        change: impl FnOnce(Ghost, &Universe) -> Result<Ghost, Limit> + Send + 'static,
    ) {
        let Some(ghost) = self.editor.ghost.clone() else {
            return self
                .warn(format!("there is no ghost; {} pastes one", self.keymap.key(Action::Paste)));
        };
        self.with_world(
            |world| Ok(change(ghost, world.universe())?),
            |app, ghost| app.editor.ghost = app.editor.ghost.take().and(Some(ghost)),
        );
    }
}

/// For other programs: at the origin, and on the plane.
fn as_rle(cells: &Cells, rule: Rule) -> Option<String> {
    let cells = (cells.run_count() <= MOST_RUNS_FOR_SYSTEM_CLIPBOARD)
        .then(|| cells.placed_at(Point::default()).ok())??;
    let mut text = Vec::new();
    crate::write(
        &Pattern { cells, rule: rule.on(None), ..Pattern::default() },
        Format::Rle,
        &mut text,
    )
    .ok()?;
    String::from_utf8(text).ok()
}
