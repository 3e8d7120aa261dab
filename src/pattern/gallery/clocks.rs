//! A field of Wireworld clocks. Each face is many rings, one inside another. Electrons start in
//! spokes, and the longer rings fall behind, which winds the spokes into spirals.

use crate::{
    grid::{Grid, Size},
    rule::wireworld::{HEAD, TAIL, WIRE},
};

/// A face is about this many cells wide, or as wide as a smaller grid.
const FACE: u32 = 270;
/// Rings that were closer would touch at their slanting sides.
const RING_SPACING: usize = 3;

pub(super) fn lay_out(grid: &mut Grid) {
    let (width, height) = (grid.size().width(), grid.size().height());
    let side = height.min(width) / (height.min(width) / FACE).max(1);
    let (columns, rows) = (width / side, height / side);
    let faces = [(4, false), (2, true), (1, false), (4, true), (2, false)]
        .map(|(spokes, is_reversed)| face(side, spokes, is_reversed));
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let x = (width - columns * side) / 2 + column * side;
        let y = (height - rows * side) / 2 + row * side;
        grid.paste(&faces[(column + 2 * row) as usize % faces.len()], x.into(), y.into());
    }
}

fn face(side: u32, spokes: usize, is_reversed: bool) -> Grid {
    let mut face = Grid::empty(Size::clamped(side, side), 2);
    let middle = i64::from(side / 2);
    for radius in (4..middle - 1).step_by(RING_SPACING) {
        let mut ring = octagon(radius);
        if is_reversed {
            ring.reverse();
        }
        // Electrons follow one another three cells apart, in trains that fill a third of the ring.
        let stretch = ring.len() / spokes;
        let train = (stretch / 9).max(1) * 3;
        for (index, (x, y)) in ring.into_iter().enumerate() {
            let state = match index % stretch {
                along if along < train => [TAIL, HEAD, WIRE][along % 3],
                _ => WIRE,
            };
            face.set((middle + x) as u32, (middle + y) as u32, state);
        }
    }
    face
}

/// The cells of a ring around 0,0, clockwise. Each touches only the one before and the one after.
fn octagon(radius: i64) -> Vec<(i64, i64)> {
    // Straight sides reach this far from the axes, which makes the ring about round.
    let half = (radius * 5 / 12).max(1);
    let top = (-half..half).map(|x| (x, -radius));
    let slant = (0..radius - half).map(|step| (half + step, step - radius));
    let quarter: Vec<_> = top.chain(slant).collect();
    let turns = std::iter::successors(Some(quarter), |cells| {
        Some(cells.iter().map(|&(x, y)| (-y, x)).collect())
    });
    turns.take(4).flatten().collect()
}

/// The state of a wire's cell that is `back` cells from its front, if a head is `head` cells from there.
pub(super) fn wire_with_electron(back: u32, head: Option<u32>) -> u8 {
    match head.and_then(|head| back.checked_sub(head)) {
        Some(0) => HEAD,
        Some(1) => TAIL,
        _ => WIRE,
    }
}
