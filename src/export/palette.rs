//! The colour of a cell, and of a pixel of many cells. The window and exported pictures share them.

pub(crate) use crate::grid::MAX_AGE;
use crate::rule::{Role, Rule};

/// Red, green and blue in sRGB.
pub(crate) type Colour = [u8; 3];

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
    clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Palette {
    /// Sky blue shading to violet.
    #[default]
    Twilight,
    /// White on black, whatever the age.
    Plain,
    /// Okabe and Ito's hues, which also differ in lightness.
    ColourBlindSafe,
    /// Dark on white, for print.
    Paper,
}

/// A list of colours is a gradient from the youngest cell to the oldest.
struct Shades {
    background: Colour,
    alive: &'static [Colour],
    trail: Colour,
    dying: &'static [Colour],
    head: Colour,
    tail: Colour,
    wire: Colour,
    /// From afar, the gradient of cells at rest, from sparse to crowded.
    settled: &'static [Colour],
    /// From afar, the gradient of changing cells, from the rim of their glow to its heart.
    glow: &'static [Colour],
}

const WHITE: Colour = [255; 3];

impl Palette {
    pub(crate) const ALL: [(Self, &str); 4] = [
        (Self::Twilight, "Twilight"),
        (Self::Plain, "Two colours"),
        (Self::ColourBlindSafe, "Colour-blind safe"),
        (Self::Paper, "Paper"),
    ];

    fn shades(self) -> Shades {
        match self {
            Self::Twilight => Shades {
                background: [11, 13, 24],
                alive: &[[125, 216, 255], [96, 150, 255], [130, 112, 255], [172, 98, 250]],
                trail: [30, 52, 104],
                dying: &[[226, 88, 190], [122, 52, 160], [48, 32, 96]],
                head: WHITE,
                tail: [255, 140, 40],
                wire: [44, 78, 150],
                settled: &[[32, 27, 72], [58, 42, 120], [88, 60, 168], [126, 86, 216]],
                glow: &[
                    [32, 24, 98],
                    [38, 68, 186],
                    [30, 144, 240],
                    [100, 214, 252],
                    [205, 246, 246],
                    [255, 252, 228],
                ],
            },
            Self::Plain => Shades {
                background: [0; 3],
                alive: &[WHITE],
                trail: [0; 3],
                dying: &[[130; 3], [60; 3]],
                head: WHITE,
                tail: [170; 3],
                wire: [80; 3],
                settled: &[[140; 3]],
                glow: &[[100; 3], [190; 3], WHITE],
            },
            Self::ColourBlindSafe => Shades {
                background: [10, 10, 14],
                alive: &[[240, 228, 66], [190, 210, 190], [86, 180, 233], [20, 130, 200]],
                trail: [58, 58, 62],
                dying: &[[213, 94, 0], [84, 40, 10]],
                head: WHITE,
                tail: [230, 159, 0],
                wire: [0, 92, 150],
                settled: &[[6, 60, 100], [16, 120, 186]],
                glow: &[[84, 40, 10], [190, 90, 0], [230, 159, 0], [240, 228, 66], [255, 253, 220]],
            },
            // Head, tail and wire differ in lightness too, for printers without colour.
            Self::Paper => Shades {
                background: WHITE,
                alive: &[[24, 28, 44]],
                trail: WHITE,
                dying: &[[110, 130, 180], [205, 214, 235]],
                head: [16, 44, 130],
                tail: [224, 84, 48],
                wire: [240, 200, 96],
                settled: &[[196, 202, 218], [132, 142, 172]],
                glow: &[[176, 204, 244], [84, 128, 212], [30, 56, 140], [12, 14, 36]],
            },
        }
    }

    /// `age` is the number of generations since the cell last changed state. An empty cell shows
    /// a trail, which has faded into the background at [`MAX_AGE`].
    pub(crate) fn colour(self, rule: Rule, state: u8, age: u8) -> Colour {
        let shades = self.shades();
        let age = f32::from(age.min(MAX_AGE)) / f32::from(MAX_AGE);
        // The states from `first` to the last share a gradient.
        let along = |first: u8| {
            f32::from(state - first)
                / f32::from(rule.states().saturating_sub(1 + u16::from(first)).max(1))
        };
        // A state of nearly the background's white would be lost on paper.
        let is_lost = |colour: &Colour| {
            shades.background == WHITE
                && rule.own_colour(0).is_none()
                && colour.iter().all(|&channel| channel > 210)
        };
        let visible = |colour: Colour| {
            if is_lost(&colour) { colour.map(|channel| channel - 200) } else { colour }
        };
        rule.own_colour(state).map(visible).unwrap_or_else(|| match rule.role(state) {
            Role::Empty if rule.has_ages() => {
                blend(&[shades.background, shades.trail], (1.0 - age).powi(2))
            }
            Role::Empty => shades.background,
            Role::Alive => blend(shades.alive, age),
            Role::Dying => blend(shades.dying, along(2)),
            Role::Head => shades.head,
            Role::Tail => shades.tail,
            Role::Wire => shades.wire,
            Role::Own => blend(&[shades.alive, &[shades.tail, shades.wire]].concat(), along(1)),
        })
    }

    /// The lines between the cells of a saved picture.
    pub(crate) fn line_colour(self, rule: Rule) -> Colour {
        blend(&[self.colour(rule, 0, MAX_AGE), [128; 3]], 0.45)
    }

    /// The lines between the cells in the window, which are fainter than those of a saved picture.
    pub(crate) fn faint_line_colour(self, rule: Rule) -> Colour {
        let background = self.colour(rule, 0, MAX_AGE);
        match is_light(background) {
            true => background.map(|channel| channel.saturating_sub(40)),
            false => background.map(|channel| channel.saturating_add(20)),
        }
    }

    /// The outline of the pen, which must stand out from the background.
    pub(crate) fn pen_colour(self, rule: Rule) -> Colour {
        if is_light(self.colour(rule, 0, MAX_AGE)) { [24, 28, 44] } else { WHITE }
    }

    /// The colour of a pixel of many cells. Its `density` and its `glow` are from 0 to 1.
    pub(crate) fn distant_colour(self, rule: Rule, density: f32, glow: f32) -> Colour {
        let (shades, background) = (self.shades(), self.colour(rule, 0, MAX_AGE));
        let bright_wire = blend(&[shades.wire, shades.head], 0.1);
        let ember = blend(&[background, shades.tail], 0.35);
        let spark = blend(&[shades.tail, shades.head], 0.55);
        let (settled, glowing) = match rule.has_wires() {
            true => {
                (&[shades.wire, bright_wire][..], &[ember, shades.tail, spark, shades.head][..])
            }
            false => (shades.settled, shades.glow),
        };
        let along = |stops: &[Colour], position| blend(&[&[background], stops].concat(), position);
        // The cells themselves are a little brighter than the glow between them.
        let (under, over) =
            (along(settled, density), along(glowing, glow * (0.78 + 0.22 * density)));
        // What is at rest shows through a faint glow, which must not darken it.
        [0, 1, 2].map(|channel| {
            let [under, over, empty] = [under, over, background].map(|c| f32::from(c[channel]));
            (over + (under - empty) * (1.0 - glow).powi(3)).round() as u8
        })
    }

    /// Zoomed out, the colours of a pixel with few cells in state 1 and of one full of them.
    pub(crate) fn density_range(self, rule: Rule) -> [Colour; 2] {
        [self.colour(rule, rule.usual_state(), MAX_AGE), self.colour(rule, 1, 0)]
    }
}

fn is_light([red, green, blue]: Colour) -> bool {
    2 * u32::from(red) + 7 * u32::from(green) + u32::from(blue) > 1280
}

/// The colour at `position`, from 0 to 1, along evenly spaced stops.
fn blend(stops: &[Colour], position: f32) -> Colour {
    let last = stops.len() - 1;
    let along = position.clamp(0.0, 1.0) * last as f32;
    let (from, to) = (stops[along as usize], stops[(along as usize + 1).min(last)]);
    [0, 1, 2].map(|channel| {
        let (from, to) = (f32::from(from[channel]), f32::from(to[channel]));
        (from + (to - from) * along.fract()).round() as u8
    })
}
