//! The bottom line: a few keys that suit the moment, progress, or a message.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::status::GAP;
use super::{Areas, Skin, overlays};
use crate::text::grouped;
use crate::tui::action::Action;
use crate::tui::app::App;
use crate::tui::overlay::Overlay;

pub(super) fn draw_hints(buffer: &mut Buffer, area: Rect, app: &App) {
    let cancel = format!("{} cancels", app.keymap.key(Action::Cancel));
    let line = if let Some((label, can_cancel)) = app.waiting_for() {
        Line::from(format!(" {label}…{GAP}{}", if can_cancel { &cancel } else { "" }))
    } else if let Some(journey) = app.scene.journey.filter(|journey| journey.is_errand) {
        let part =
            (app.scene.generation - journey.from) as f64 / (journey.target - journey.from) as f64;
        let done = (part * 20.0) as usize;
        let text = format!(
            "{GAP}{:.0}% of the way to {}{GAP}{cancel}",
            (100.0 * part).floor(),
            grouped(journey.target)
        );
        Line::from(vec![
            " ".into(),
            Span::styled("━".repeat(done), app.skin.accent),
            Span::styled("─".repeat(20 - done), app.skin.faint),
            text.into(),
        ])
    } else {
        let keys = |actions: &[Action]| {
            actions
                .iter()
                .filter_map(|&action| app.keymap.keys(action).next())
                .collect::<Vec<_>>()
                .join(" ")
        };
        let hints: Vec<_> = hints(app)
            .into_iter()
            .map(|(actions, label)| (keys(actions), label))
            .filter(|(keys, _)| !keys.is_empty())
            .collect();
        hint_line(&hints, area.width, &app.skin)
    };
    if app.overlay.is_none() {
        line.render(area, buffer);
    }
}

/// As many as fit. The last two always come first in that, because they lead to the rest or out.
pub(super) fn hint_line<'a>(
    hints: &[(impl AsRef<str>, &'a str)],
    width: u16,
    skin: &Skin,
) -> Line<'a> {
    let spans = |(keys, label): &(_, &'a str)| {
        let keys: &str = AsRef::<str>::as_ref(keys);
        [
            Span::styled(format!(" {keys} "), skin.accent),
            Span::styled(format!("{label} "), skin.faint),
        ]
    };
    let mut shown: Vec<_> = hints.iter().map(spans).collect();
    while shown.len() > 2
        && shown.iter().flatten().map(Span::width).sum::<usize>() > usize::from(width) + 1
    {
        shown.remove(shown.len() - 3);
    }
    shown.into_iter().flatten().collect()
}

fn hints(app: &App) -> Vec<(&'static [Action], &'static str)> {
    use Action::*;
    let run: (&[Action], _) = (&[RunOrPause], if app.is_running { "pause" } else { "run" });
    let is_lost =
        app.scene.population > 0 && !app.glow.shades().iter().any(|shade| shade.is_alive());
    let (mut hints, way_out): (Vec<(&[Action], _)>, (&[Action], _)) = if let Some(ghost) =
        &app.editor.ghost
    {
        let stamp = if ghost.source.is_some() { "put down" } else { "stamp" };
        (
            vec![
                (&[Toggle], stamp),
                (&[RotateLeft, RotateRight], "rotate"),
                (&[FlipX, FlipY], "flip"),
                (&[AdvanceGhost], "advance"),
                run,
            ],
            (&[Cancel], "done"),
        )
    } else if app.editor.selection.is_some() {
        let edits: [(&[Action], _); 5] = [
            (&[Copy], "copy"),
            (&[Cut], "cut"),
            (&[Move], "move"),
            (&[Delete], "delete"),
            (&[Identify], "identify"),
        ];
        let more: [(&[Action], _); 5] = [
            (&[Crop], "crop"),
            (&[Fill], "fill"),
            (&[RotateLeft, RotateRight], "rotate"),
            (&[FlipX, FlipY], "flip"),
            (&[SaveSelection], "save"),
        ];
        ([edits, more].concat(), (&[Cancel], "done"))
    } else if is_lost {
        (vec![(&[Fit], "find the pattern"), (&[Follow], "follow it"), run], (&[Quit], "quit"))
    } else if app.is_running {
        let more: [(&[Action], _); 3] =
            [(&[Explain], "explain"), (&[ZoomOut, ZoomIn], "zoom"), (&[Theme], "theme")];
        (
            [
                &[run, (&[Faster, Slower], "speed"), (&[Randomize], "random"), (&[Open], "open")],
                &more[..],
            ]
            .concat(),
            (&[Quit], "quit"),
        )
    } else {
        let last: (&[Action], _) =
            if app.has_unsaved_edits { (&[Save], "save") } else { (&[Identify], "identify") };
        let more: [(&[Action], _); 4] = [
            (&[Explain], "explain"),
            (&[Select], "select"),
            (&[Clear], "clear"),
            (&[Open], "open"),
        ];
        (
            [
                &[run, (&[Step, StepBack], "step"), (&[Toggle], "toggle"), (&[Undo], "undo"), last],
                &more[..],
            ]
            .concat(),
            (&[Quit], "quit"),
        )
    };
    hints.extend([(&[Help][..], "help"), way_out]);
    hints
}

/// In place of the hints, or above whatever else has their line. A long one grows upwards.
pub(super) fn draw_message(buffer: &mut Buffer, areas: &Areas, app: &App) {
    let Some(message) =
        app.message.as_ref().filter(|message| message.is_warning || !app.is_screensaver)
    else {
        return;
    };
    let lines = overlays::wrap(&message.text, areas.hints.width.saturating_sub(2));
    let hints_are_free = areas.hints.height > 0
        && !matches!(app.overlay, Some(Overlay::Prompt(_) | Overlay::Replace { .. }));
    let bottom =
        if hints_are_free && lines.len() == 1 { areas.hints.bottom() } else { areas.status.y };
    let style: Style = if message.is_warning { app.skin.warning } else { app.skin.text };
    for (y, text) in (0..bottom).rev().zip(lines.iter().take(6).rev()) {
        let area = Rect { y, height: 1, ..areas.hints };
        overlays::clear(buffer, area, &app.skin);
        Line::styled(format!(" {text}"), style).render(area, buffer);
    }
}
