//! The cells as they were last painted, in pixels or not, and how far the next frame has come.

use std::time::Duration;

use crate::config::Graphics;
use crate::render::image::Detail;
use crate::tui::exchange::frame::{PaintRequest, Scene, Stepped};
use crate::tui::exchange::graphics::{Offer, Protocol};
use crate::tui::viewport::camera::Camera;
use crate::tui::viewport::zoom::Surface;

/// The stepper hands back control this often, unless painting is slow.
const USUAL_STEP_TIME: Duration = Duration::from_millis(25);
const LONGEST_STEP_TIME: Duration = Duration::from_secs(1);
/// Stepping gets this many times as long as observing and painting take.
const STEP_TIME_PER_PAINT_TIME: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::tui) enum Stage {
    Idle,
    Stepping,
    Stepped,
    /// Time ran out inside a step of several generations.
    BetweenSteps,
    Painting,
}

pub(in crate::tui) struct Display {
    scene: Scene,
    detail: Detail,
    /// The camera that the scene was painted for.
    camera: Camera,
    stage: Stage,
    /// The latest request to paint, with its camera.
    requested: (PaintRequest, Camera),
    /// The document has changed since it was last stepped.
    is_stale: bool,
    /// A job has ended since the scene was painted.
    is_behind: bool,
    observing_took: Duration,
    /// A running average, for observing and painting together.
    frame_cost: Duration,
}

impl Display {
    pub(in crate::tui) fn new(scene: Scene, request: PaintRequest, camera: Camera) -> Self {
        let nothing = scene.past();
        Self {
            scene: scene.after(&nothing),
            detail: Detail::Full,
            camera,
            stage: Stage::Idle,
            requested: (request, camera),
            is_stale: true,
            is_behind: false,
            observing_took: Duration::ZERO,
            frame_cost: Duration::ZERO,
        }
    }

    pub(in crate::tui) fn scene(&self) -> &Scene {
        &self.scene
    }

    pub(in crate::tui) fn detail(&self) -> Detail {
        self.detail
    }

    pub(in crate::tui) fn set_detail(&mut self, detail: Detail) {
        self.detail = detail;
    }

    pub(in crate::tui) fn camera(&self) -> Camera {
        self.camera
    }

    pub(in crate::tui) fn stage(&self) -> Stage {
        self.stage
    }

    pub(in crate::tui) fn mark_stale(&mut self) {
        self.is_stale = true;
    }

    pub(in crate::tui) fn note_job(&mut self) {
        self.is_stale = true;
        self.is_behind = true;
    }

    /// Commands take the rule, the file and more from the scene, so keys wait while this holds.
    pub(in crate::tui) fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Whether the scene is not what `request` and `camera` would give now.
    pub(in crate::tui) fn is_out_of_date(&self, request: PaintRequest, camera: Camera) -> bool {
        self.is_stale || self.is_behind || self.requested != (request, camera)
    }

    /// Whether the last step ran out of time before it reached its destination.
    pub(in crate::tui) fn has_unfinished_step(&self) -> bool {
        self.scene.destination.is_some() && !self.is_stale
    }

    /// Gives the time that the step may take.
    pub(in crate::tui) fn begin_step(&mut self) -> Duration {
        self.stage = Stage::Stepping;
        self.is_stale = false;
        (self.frame_cost * STEP_TIME_PER_PAINT_TIME).clamp(USUAL_STEP_TIME, LONGEST_STEP_TIME)
    }

    pub(in crate::tui) fn end_step(&mut self, stepped: &Stepped) {
        self.stage = if stepped.is_between_steps { Stage::BetweenSteps } else { Stage::Stepped };
        self.observing_took = stepped.observing_took;
    }

    pub(in crate::tui) fn begin_paint(&mut self, request: PaintRequest, camera: Camera) {
        self.stage = Stage::Painting;
        self.requested = (request, camera);
    }

    pub(in crate::tui) fn end_paint(&mut self, scene: Scene) {
        self.stage = Stage::Idle;
        self.frame_cost = (self.frame_cost * 3 + self.observing_took + scene.painting_took) / 4;
        self.scene = scene;
        self.is_behind = false;
        (_, self.camera) = self.requested;
    }
}

pub(in crate::tui) struct PixelChoice {
    wish: Graphics,
    offer: Offer,
    is_link_slow: bool,
}

impl PixelChoice {
    pub(in crate::tui) fn new(wish: Graphics) -> Self {
        Self { wish, offer: Offer::default(), is_link_slow: false }
    }

    pub(in crate::tui) fn set_offer(&mut self, offer: Offer) {
        self.offer = offer;
    }

    pub(in crate::tui) fn set_link(&mut self, carries_pixels: bool) {
        self.is_link_slow = !carries_pixels;
    }

    /// Goes round text and the protocols on offer, from the one `in_use`. `None` if text is all there is.
    pub(in crate::tui) fn choose_next(&mut self, in_use: Option<Protocol>) -> Option<Graphics> {
        let Offer { has_kitty, has_sixel, .. } = self.offer;
        self.wish = match in_use {
            None if has_kitty => Graphics::Kitty,
            None | Some(Protocol::Kitty) if has_sixel => Graphics::Sixel,
            None => return None,
            Some(_) => Graphics::Text,
        };
        Some(self.wish)
    }

    /// Left to itself, it keeps to text on a slow link, and on a screen that is to have no colours.
    pub(in crate::tui) fn surface(&self, theme_prefers_text: bool) -> Surface {
        let prefers_text = self.wish == Graphics::Auto && (self.is_link_slow || theme_prefers_text);
        Surface {
            protocol: self.offer.protocol_for(self.wish).filter(|_| !prefers_text),
            character: self.offer.character.unwrap_or(Surface::default().character),
        }
    }
}
