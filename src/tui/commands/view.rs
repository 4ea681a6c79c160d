//! The camera and the theme.

use crate::tui::app::App;
use crate::tui::camera::Tracking;
use crate::tui::extent::Extent;
use crate::tui::frame::Scene;
use crate::tui::reply::Reply;

pub(in crate::tui) fn painted(app: &mut App, scene: Scene) {
    if scene.timeline != app.display.scene().timeline {
        app.editor.end_move();
        app.places.enter(scene.timeline, app.viewing.view());
    }
    app.viewing.adapt_to(scene.rule);
    app.editor.adapt_to(scene.rule);
    app.period_colours.adapt_to(&scene);
    app.display.end_paint(scene);
}

pub(super) fn zoom(app: &mut App, steps: i8) {
    app.viewing.zoom_to(app.viewing.camera().zoom.by(steps));
}

pub(super) fn fit(app: &mut App) {
    app.on_document(|document| Ok(Reply::Fit(Extent::of(document))));
}

pub(in crate::tui) fn fitted(app: &mut App, extent: Extent) {
    app.places.note_jump_from(app.viewing.view());
    app.viewing.fit(extent);
}

pub(super) fn toggle_follow(app: &mut App) {
    if app.viewing.tracking() == Tracking::Follow {
        app.viewing.stop_tracking();
        app.messages.say("no longer following");
    } else {
        app.viewing.follow();
        app.display.mark_stale();
        app.messages.say("following the pattern");
    }
}

pub(super) fn next_theme(app: &mut App) {
    app.styles = app.styles.with_next_theme();
    app.messages.say(app.styles.description());
}
