//! What each action does.

use super::{App, Effect};
use crate::cells::Turn;
use crate::tui::action::Action;
use crate::tui::overlay::{Menu, Overlay, Page, Prompt, Question, Saving};
use crate::tui::world::World;

impl App {
    pub(super) fn perform(&mut self, action: Action) {
        // A stroke that went on after an undo would add to the wrong step.
        self.editor.drag = None;
        match action {
            Action::RunOrPause => self.run_or_pause(),
            Action::Step => self.go_by(1),
            Action::StepBack => self.go_by(-1),
            Action::Faster => self.set_speed(self.pace.speed().faster()),
            Action::Slower => self.set_speed(self.pace.speed().slower()),
            Action::GoTo => {
                self.overlay = Some(Overlay::Prompt(Prompt::new(Question::Generation, "")))
            }
            Action::Restart => self.restart(),

            Action::Randomize => self.randomize(),
            Action::Clear => self.clear(),
            Action::Open => self.browse(),
            Action::Save => self.ask_name(Saving::Pattern),
            Action::Edges => self.next_edges(),
            Action::Rule => self.overlay = Some(Overlay::Menu(Menu::of_rules())),
            Action::SavePicture => self.ask_name(Saving::Picture),

            Action::Help => self.overlay = Some(Overlay::Page(Page::help())),
            Action::Palette => self.overlay = Some(Overlay::Menu(Menu::of_actions(&self.keymap))),
            Action::Theme => self.next_theme(),
            Action::Cancel => self.cancel(),
            Action::Suspend => self.effects.push(Effect::Suspend),
            Action::Quit => self.quit(0),

            Action::Explain => self.toggle_explain(),
            Action::Identify => self.identify(),
            Action::Graph => self.look.graphs = !self.look.graphs,
            Action::Info => self.show_info(),

            Action::Toggle => self.toggle_or_stamp(),
            Action::Undo => self.retrace(World::undo),
            Action::Redo => self.retrace(World::redo),
            Action::Select => self.select(),
            Action::SelectAll => self.select_all(),
            Action::Copy => self.copy(),
            Action::Cut => self.cut(),
            Action::Paste => self.paste(),
            Action::Delete => self.edit_selection(|cells, area| Ok(cells.without(area))),
            Action::Crop => self.edit_selection(|cells, area| Ok(cells.within(area))),
            Action::Fill => self.fill(),
            Action::Move => self.lift(),
            Action::SaveSelection => self.ask_name_of_selection(),
            Action::RotateLeft => self.turn(Turn::Anticlockwise),
            Action::RotateRight => self.turn(Turn::Clockwise),
            Action::FlipX => self.turn(Turn::LeftRight),
            Action::FlipY => self.turn(Turn::UpsideDown),
            Action::AdvanceGhost => self.advance_ghost(),

            Action::Left => self.move_cursor(-1, 0),
            Action::Down => self.move_cursor(0, 1),
            Action::Up => self.move_cursor(0, -1),
            Action::Right => self.move_cursor(1, 0),
            Action::PanLeft => self.pan(-1, 0),
            Action::PanDown => self.pan(0, 1),
            Action::PanUp => self.pan(0, -1),
            Action::PanRight => self.pan(1, 0),
            Action::ZoomOut => self.zoom(-1),
            Action::ZoomIn => self.zoom(1),
            Action::Fit => self.fit(),
            Action::Follow => self.toggle_follow(),
        }
    }

    /// Ends the most recent of the things that can be ended.
    fn cancel(&mut self) {
        let has_ended = self.jobs.cancel_task()
            || self.cancel_journey()
            || self.editor.ghost.take().is_some()
            || self.editor.selection.take().is_some()
            || std::mem::take(&mut self.look.explains);
        self.look.graphs &= has_ended;
    }
}
