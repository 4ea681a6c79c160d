//! The camera and the theme.

use super::places;
use crate::tui::app::App;
use crate::tui::exchange::frame::Scene;
use crate::tui::exchange::graphics::Offer;
use crate::tui::exchange::reply::Reply;
use crate::tui::viewport::camera::Tracking;
use crate::tui::viewport::extent::Extent;

pub(in crate::tui) fn painted(app: &mut App, scene: Scene) {
    if scene.timeline != app.display.scene().timeline {
        app.editor.end_move();
        places::enter(app, scene.timeline);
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
    choose_surface(app);
}

pub(super) fn next_graphics(app: &mut App) {
    match app.pixel_choice.choose_next(app.viewing.camera().surface.protocol) {
        Some(graphics) => app.messages.say(format!("graphics: {}", graphics.name())),
        None => app.messages.say("this terminal offers neither kitty graphics nor sixel"),
    }
    choose_surface(app);
}

pub(in crate::tui) fn offered(app: &mut App, offer: Offer) {
    app.pixel_choice.set_offer(offer);
    choose_surface(app);
}

pub(in crate::tui) fn link_changed(app: &mut App, carries_pixels: bool) {
    let had_pixels = app.viewing.camera().surface.protocol.is_some();
    app.pixel_choice.set_link(carries_pixels);
    choose_surface(app);
    if had_pixels && app.viewing.camera().surface.protocol.is_none() {
        app.messages.say("the link is too slow for pixels, so the cells are drawn as text");
    }
}

pub(super) fn choose_surface(app: &mut App) {
    app.viewing.set_surface(app.pixel_choice.surface(app.styles.prefers_text()));
}
