//! All that passes between the app and its host: the terminal, the worker and the tasks.

pub(crate) mod capabilities;
pub(super) mod event;
pub(super) mod frame;
pub(super) mod graphics;
pub(super) mod reply;
