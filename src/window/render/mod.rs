//! The window's picture: which cells it shows, and their colours.

mod camera;
mod layers;
mod picture;
mod ready_made;
#[cfg(test)]
mod tests;

pub(crate) use camera::Camera;
pub(crate) use layers::Layers;
pub(crate) use picture::{Picture, Scene};
pub(crate) use ready_made::ReadyMade;
