//! The window's picture: which cells it shows, and their colours.

mod camera;
mod layers;
mod picture;
#[cfg(test)]
mod tests;

pub(crate) use camera::Camera;
pub(crate) use layers::Layers;
pub(crate) use picture::{Picture, Scene};
