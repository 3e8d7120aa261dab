//! The `@ICONS` section: a small picture for each state. One that makes no sense is passed over,
//! since it cannot change a cell.

use std::collections::HashMap;

use super::Line;

/// The largest of Golly's three sizes of icon.
const LARGEST_SIDE: usize = 31;

/// Black is the background.
pub(crate) struct Icons {
    side: usize,
    /// The icons of the states from 1 on, one below another. The last serves any further states.
    pixels: Vec<[u8; 3]>,
    /// Grey icons take the colour of their state.
    is_grey: bool,
}

impl Icons {
    /// A cell of fewer pixels is shown as its plain colour.
    pub(crate) const SMALLEST_CELL: u32 = 7;

    /// Draws so many icons. `is_inked` is given a state, and a point from -1 to 1 each way.
    pub(in crate::rule) fn drawn(count: u8, is_inked: impl Fn(u8, [f32; 2]) -> bool) -> Self {
        let coordinate = |pixel: usize| (2 * pixel + 1) as f32 / LARGEST_SIDE as f32 - 1.0;
        let mut pixels = Vec::new();
        for state in 1..=count {
            let points = (0..LARGEST_SIDE.pow(2))
                .map(|at| [at % LARGEST_SIDE, at / LARGEST_SIDE].map(coordinate));
            pixels.extend(points.map(|point| [255 * u8::from(is_inked(state, point)); 3]));
        }
        Self { side: LARGEST_SIDE, pixels, is_grey: true }
    }

    /// The largest icons of a section, which names a shape or holds XPM images.
    pub(super) fn read(lines: &[Line]) -> Option<Self> {
        match lines.iter().map(|line| line.text).find(|text| !text.starts_with('#'))? {
            "circles" => Some(Self::drawn(1, |_, [x, y]| x.hypot(y) < 0.9)),
            "diamonds" => Some(Self::drawn(1, |_, [x, y]| x.abs() + y.abs() < 1.0)),
            // The two bits of a state are the lower left and the upper right half of its square.
            "triangles" => {
                Some(Self::drawn(3, |state, [x, y]| state & if x < y { 1 } else { 2 } != 0))
            }
            _ => lines
                .split(|line| line.text == "XPM")
                .filter_map(Self::of_xpm)
                .max_by_key(|icons| icons.side),
        }
    }

    /// An image is a line of four numbers, a line for each colour, and then the rows.
    fn of_xpm(lines: &[Line]) -> Option<Self> {
        let mut strings =
            lines.iter().filter_map(|line| line.text.strip_prefix('"')?.split('"').next());
        let numbers = strings.next()?.split_whitespace().map(|word| word.parse().ok());
        let [side @ 1..=LARGEST_SIDE, height, colours, letters @ 1..=2] =
            numbers.collect::<Option<Vec<usize>>>()?[..]
        else {
            return None;
        };
        let mut colour_of = HashMap::new();
        for line in strings.by_ref().take(colours) {
            colour_of.insert(line.as_bytes().get(..letters)?, colour(line.rsplit('#').next()?)?);
        }
        let rows = strings.take(height.min(255 * side) / side * side);
        let codes = rows.flat_map(|row| row.as_bytes().chunks(letters).take(side));
        let pixels: Vec<_> =
            codes.map(|code| colour_of.get(code).copied()).collect::<Option<_>>()?;
        let is_grey = pixels.iter().all(|[red, green, blue]| red == green && green == blue);
        (!pixels.is_empty() && pixels.len().is_multiple_of(side * side)).then_some(Self {
            side,
            pixels,
            is_grey,
        })
    }

    pub(crate) fn side(&self) -> usize {
        self.side
    }

    /// One pixel of the icon of a state that is not 0, whose own colour is `ink`.
    pub(crate) fn pixel(
        &self,
        state: u8,
        [x, y]: [usize; 2],
        ink: [u8; 3],
        background: [u8; 3],
    ) -> [u8; 3] {
        let icon = usize::from(state).min(self.pixels.len() / self.side.pow(2)) - 1;
        match self.pixels[(icon * self.side + y) * self.side + x] {
            [0, 0, 0] => background,
            [grey, ..] if self.is_grey => [0, 1, 2].map(|channel| {
                let share =
                    |colour: [u8; 3], weight: u8| u32::from(colour[channel]) * u32::from(weight);
                ((share(ink, grey) + share(background, 255 - grey)) / 255) as u8
            }),
            colour => colour,
        }
    }
}

/// Red, green and blue, of two hexadecimal digits each or of four.
fn colour(digits: &str) -> Option<[u8; 3]> {
    let step = [2, 4].into_iter().find(|step| 3 * step == digits.len())?;
    let channel =
        |index: usize| u8::from_str_radix(digits.get(index * step..index * step + 2)?, 16).ok();
    Some([channel(0)?, channel(1)?, channel(2)?])
}

#[cfg(test)]
mod tests {
    use crate::{grid::Lattice, rule::Rule};

    const RED: [u8; 3] = [200, 0, 0];
    const BLUE: [u8; 3] = [0, 0, 40];

    fn with_icons(section: &str) -> Rule {
        let table = "@RULE I\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:none\n@ICONS\n";
        Rule::from_table(&format!("{table}{section}")).unwrap()
    }

    fn top_row(section: &str, state: u8) -> [[u8; 3]; 2] {
        [0, 1].map(|x| with_icons(section).icons().unwrap().pixel(state, [x, 0], RED, BLUE))
    }

    #[test]
    fn the_largest_icons_are_used_and_grey_ones_are_tinted() {
        let grey = "XPM\n'1 1 1 1'\n'# c #FFFFFF'\n'#'\nXPM\n/* size */\n'2 4 2 1'\n'# c #FFFFFFFFFFFF'\n'. c #000000' black\n'#.'\n'..'\n'.#'\n'..'".replace('\'', "\"");
        assert_eq!(
            [1, 2, 3].map(|state| top_row(&grey, state)),
            [[RED, BLUE], [BLUE, RED], [BLUE, RED]]
        );
        assert_eq!(top_row(&grey.replace("FFFFFFFFFFFF", "10FF30"), 1), [[0x10, 0xff, 0x30], BLUE]);
    }

    #[test]
    fn shapes_can_be_named() {
        assert_eq!(top_row("circles", 2), [BLUE; 2]);
        assert_eq!(with_icons("hexagons").describe().lattice, Lattice::Hexagons);
    }

    #[test]
    fn damaged_icons_are_passed_over() {
        for image in [
            "",
            "'2 2 1 1'\n'a c #FFFFFF'\n'aa'",
            "'0 0 0 0'",
            "'1 1 1 2'\n'a'",
            "'1 1 1 1'\n'a c #FFéFF'\n'a'",
            "'1 1 1 1'\n'a c #FFFFFF'\n'b'",
        ] {
            assert!(
                with_icons(&format!("XPM\n{}", image.replace('\'', "\""))).icons().is_none(),
                "{image}"
            );
        }
    }
}
