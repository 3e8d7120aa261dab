//! The pixels themselves are checked through the editor, in `editor::tests::pixels`.

use super::picture;
use crate::shader_checks::{Shader, assert_chromium_accepts, assert_layout};

fn shaders() -> [Shader; 2] {
    [Shader::new("grid", picture::SHADER), Shader::new("show", picture::SHOW_SHADER)]
}

#[test]
fn the_shaders_are_valid_and_agree_with_their_uniforms() {
    let [grid, show] = shaders();
    grid.validated();
    assert_layout!(show, "Scene", picture::Uniforms:
        background line_colour selected_columns selected_rows viewport origin raster_size
        grid_start grid_end samples_a_pixel line_strength echo icon_side shape is_odd steps);
}

#[test]
#[ignore = "needs Chromium"]
fn chromium_accepts_the_shaders() {
    assert_chromium_accepts(&shaders());
}
