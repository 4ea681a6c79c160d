//! Changing cells and rules, and the selection that changes apply to.

use super::mouse::Drag;
use super::viewing::Framing;
use super::{App, Ghost};
use crate::cells::{Cells, Turn};
use crate::geometry::{Point, Rect};
use crate::limits::Limit;
use crate::rule::Rule;
use crate::tui::action::Action;
use crate::tui::world::{Refusal, World};

#[derive(Default)]
pub(in crate::tui) struct Editor {
    pub(in crate::tui) selection: Option<Selection>,
    pub(in crate::tui) ghost: Option<Ghost>,
    pub(super) clipboard: Option<Cells>,
    pub(super) drag: Option<Drag>,
}

#[derive(Clone, Copy)]
pub(in crate::tui) struct Selection {
    area: Rect,
    /// The fixed corner, while the opposite one follows the cursor.
    anchor: Option<Point>,
}

impl Editor {
    pub(in crate::tui) fn selected(&self) -> Option<Rect> {
        self.selection.map(|selection| selection.area)
    }

    pub(super) fn is_selecting(&self) -> bool {
        self.selection.is_some_and(|selection| selection.anchor.is_some())
    }

    pub(super) fn start_selection(&mut self, anchor: Point) {
        (self.selection, self.ghost) =
            (Some(Selection { area: Rect::at(anchor, 1, 1), anchor: Some(anchor) }), None);
    }

    pub(super) fn drag_selection_to(&mut self, cursor: Point) {
        if let Some(Selection { area, anchor: Some(anchor) }) = &mut self.selection {
            *area = Rect::spanning(*anchor, cursor);
        }
    }

    pub(super) fn fix_selection(&mut self, area: Option<Rect>) {
        self.selection = area
            .and_then(|area| area.intersection(Rect::WORLD))
            .map(|area| Selection { area, anchor: None });
    }
}

impl App {
    pub(super) fn toggle_or_stamp(&mut self) {
        let cursor = self.cursor();
        let Some(Ghost { cells, source, .. }) = self.editor.ghost.clone() else {
            return self.try_change(move |world| world.draw(&[cursor], false));
        };
        self.with_world(
            move |world| {
                world.edit(|all| {
                    Ok(source
                        .map_or(all.clone(), |area| all.without(area))
                        .union(&cells.moved(cursor.x, cursor.y)?))
                })
            },
            |app, ()| drop(app.editor.ghost.take_if(|ghost| ghost.source.is_some())),
        );
    }

    /// Pauses, because the reason to clear is to draw, and a lone cell does not last.
    pub(super) fn clear(&mut self) {
        self.pause();
        self.take_camera();
        self.try_change(World::clear);
    }

    /// Undoes or redoes.
    pub(super) fn retrace(&mut self, step: fn(&mut World) -> Result<(), Refusal>) {
        self.pause();
        self.editor.ghost.take_if(|ghost| ghost.source.is_some());
        self.with_world(
            move |world| {
                let before = (world.lineage(), world.universe().rule().grid());
                step(world)?;
                Ok((
                    Framing::of(world),
                    before.0 != world.lineage()
                        && (before.1.is_none() || before.1 != world.universe().rule().grid()),
                ))
            },
            |app, (framing, is_another)| {
                if is_another { framing.fit(&mut app.look) } else { framing.recover(&mut app.look) }
            },
        );
    }

    pub(super) fn next_edges(&mut self) {
        let size = self.soup_size();
        self.change_rule(move |world| world.next_edges(size));
    }

    /// A rule that names no grid keeps the present one.
    pub(super) fn set_rule(&mut self, typed: &str) -> Result<(), String> {
        let rule = typed.parse::<Rule>().map_err(|error| error.to_string())?;
        let names_grid = typed.contains(':');
        self.change_rule(move |world| {
            world.set_rule(if names_grid { rule } else { rule.on(world.universe().rule().grid()) })
        });
        Ok(())
    }

    fn change_rule(
        &mut self,
        change: impl FnOnce(&mut World) -> Result<(), Refusal> + Send + 'static,
    ) {
        self.with_world(
            |world| change(world).map(|()| (Framing::of(world), world.universe().rule())),
            |app, (framing, rule)| {
                framing.recover(&mut app.look);
                let edges =
                    rule.grid().map_or("no edges: the plane is unbounded".to_owned(), |grid| {
                        format!("{}, {}", grid.edges.description(), grid.size())
                    });
                app.say(format!(
                    "{}, {edges}",
                    rule.transition().name().map_or(rule.transition().to_string(), str::to_owned)
                ));
            },
        );
    }

    pub(super) fn select(&mut self) {
        let cursor = self.cursor();
        if self.editor.is_selecting() {
            self.editor.fix_selection(self.editor.selected())
        } else {
            self.editor.start_selection(cursor)
        }
    }

    pub(super) fn select_all(&mut self) {
        self.editor.ghost = None;
        self.with_world(
            |world| Ok(world.universe().bounds().ok_or("there are no live cells to select")?),
            |app, all| app.editor.fix_selection(Some(all)),
        );
    }

    pub(super) fn require_selection(&mut self) -> Option<Rect> {
        if self.editor.selection.is_none() {
            self.warn(format!(
                "select something first: {} starts a selection",
                self.keymap.key(Action::Select)
            ));
        }
        self.editor.selected()
    }

    pub(super) fn edit_selection(
        &mut self,
        change: impl FnOnce(&Cells, Rect) -> Result<Cells, Limit> + Send + 'static,
    ) {
        if let Some(area) = self.require_selection() {
            self.with_world(
                move |world| world.edit(|cells| change(cells, area)),
                |app, ()| app.editor.selection = None,
            );
        }
    }

    pub(super) fn fill(&mut self) {
        let (Some(area), soup) = (self.require_selection(), self.soups.next()) else { return };
        self.editor.fix_selection(Some(area));
        self.try_change(move |world| {
            let memory = world.universe().settings().resources.memory / 2;
            world.edit(|cells| Ok(cells.without(area).union(&soup.cells(area, memory)?)))
        });
    }

    /// The ghost, or else the selection, or else the whole pattern.
    pub(super) fn turn(&mut self, turn: Turn) {
        if self.editor.ghost.is_some() {
            return self.change_ghost(move |ghost, _| {
                Ok(Ghost { cells: ghost.cells.turned(turn).centred_on(Point::default())?, ..ghost })
            });
        }
        let selection = self.editor.selected();
        self.with_world(
            move |world| {
                world.turn(
                    selection
                        .or(world.universe().bounds())
                        .ok_or("there are no live cells to turn")?,
                    turn,
                )
            },
            move |app, area| app.editor.fix_selection(selection.and(Some(area))),
        );
    }
}
