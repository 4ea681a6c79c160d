//! What a newcomer might call each action, for the palette.

use super::action::Action;

/// With commas between. A phrase that is typed in full puts its action first, so each is given once.
pub(crate) fn other_names(action: Action) -> &'static str {
    match action {
        Action::RunOrPause => "play, pause, stop, start, resume",
        Action::Step => "next generation, advance",
        Action::StepBack => "previous generation, rewind, backwards",
        Action::Faster => "speed, speed up, quicker",
        Action::Slower => "slow down",
        Action::GoTo => "jump, skip, fast forward",
        Action::Restart => "reset, start over, again, beginning",
        Action::Randomize => "random, randomise, new soup, shuffle",
        Action::Symmetry => "kaleidoscope",
        Action::Clear => "new, blank, empty, erase everything, wipe",
        Action::Open => "load, library, browse, examples, import, file, recent",
        Action::Save => "export, write, keep",
        Action::Edges => "grid, walls, border, boundary, wrap, infinite",
        Action::Rule => "other rules",
        Action::Describe => "rename, title, comments",
        Action::SavePicture => "screenshot, image, picture, png",
        Action::Gif => "share, record, animation, video, movie",
        Action::Screensaver => "screen saver, ambient, demo, relax",
        Action::Help => "keys, shortcuts, controls, manual",
        Action::Theme => "colour scheme, color scheme, dark, light",
        Action::Quit => "exit, leave",
        Action::Tour => "tutorial, lesson, learn, introduction, guide",
        Action::Glossary => "dictionary, words, terms, define",
        Action::Explain => "why, count neighbours, count neighbors",
        Action::Identify => "what is this, analyse, analyze, statistics",
        Action::SearchSoups => "discover, hunt",
        Action::Graph => "chart, plot",
        Action::Envelope => "trail, history",
        Action::Info => "about, author, story",
        Action::Toggle => "draw, edit, paint, pen, add cells",
        Action::Delete => "remove",
        Action::RotateRight => "turn",
        Action::FlipX => "mirror",
        Action::ZoomIn => "closer, bigger, magnify",
        Action::ZoomOut => "further, smaller",
        Action::PanRight => "scroll",
        Action::Fit => "centre, center, lost, show everything",
        Action::Follow => "track, camera",
        Action::Mark => "bookmark",
        _ => "",
    }
}
