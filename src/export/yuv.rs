//! Frames as video encoders take them: a plane of luma, then two of chroma at half the width and
//! height. That is half the bytes of RGB, and spares ffmpeg a conversion.

use rayon::prelude::*;

/// How much red, green and blue count in luma, by BT.709.
const LUMA_WEIGHTS: [f32; 3] = [0.2126, 0.7152, 0.0722];

/// Luma in the top byte, and the two chromas from bits 0 and 10. Four can be added to average the chromas.
#[derive(Clone, Copy)]
pub(super) struct Yuv(u32);

impl Yuv {
    /// In video's limited range, in which black is 16 and white 235.
    pub(super) fn of(rgb: [u8; 3]) -> Self {
        let rgb = rgb.map(|channel| f32::from(channel) / 255.0);
        let luma: f32 =
            rgb.iter().zip(LUMA_WEIGHTS).map(|(channel, weight)| channel * weight).sum();
        let chroma = |at: usize| 128.0 + 112.0 * (rgb[at] - luma) / (1.0 - LUMA_WEIGHTS[at]);
        let [y, u, v] =
            [16.0 + 219.0 * luma, chroma(2), chroma(0)].map(|value| value.round() as u32);
        Self(y << 24 | v << 10 | u)
    }
}

/// Makes `planes` hold `pixels`, which are an even number of rows of an even `width`.
pub(super) fn write_planes<P: Copy + Sync>(
    pixels: &[P],
    width: usize,
    colour: impl Fn(P) -> Yuv + Sync,
    planes: &mut Vec<u8>,
) {
    planes.resize(pixels.len() / 2 * 3, 0);
    let (lumas, chromas) = planes.split_at_mut(pixels.len());
    let (blues, reds) = chromas.split_at_mut(pixels.len() / 4);
    let pairs_of_rows = (
        pixels.par_chunks(2 * width),
        lumas.par_chunks_mut(2 * width),
        blues.par_chunks_mut(width / 2),
        reds.par_chunks_mut(width / 2),
    );
    pairs_of_rows.into_par_iter().with_min_len(16).for_each(|(pixels, lumas, blues, reds)| {
        let (upper, lower) = pixels.as_chunks::<2>().0.split_at(width / 2);
        let (upper_lumas, lower_lumas) = lumas.as_chunks_mut::<2>().0.split_at_mut(width / 2);
        let squares = upper.iter().zip(lower).zip(upper_lumas.iter_mut().zip(lower_lumas));
        for (((upper, lower), (upper_lumas, lower_lumas)), (blue, red)) in
            squares.zip(blues.iter_mut().zip(reds))
        {
            let [a, b, c, d] =
                [upper[0], upper[1], lower[0], lower[1]].map(|pixel| colour(pixel).0);
            *upper_lumas = [(a >> 24) as u8, (b >> 24) as u8];
            *lower_lumas = [(c >> 24) as u8, (d >> 24) as u8];
            let sum = a.wrapping_add(b).wrapping_add(c).wrapping_add(d);
            (*blue, *red) = ((sum >> 2) as u8, (sum >> 12) as u8);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_primaries_have_the_values_of_the_standard() {
        for (rgb, [y, u, v]) in [
            ([0, 0, 0], [16, 128, 128]),
            ([255, 255, 255], [235, 128, 128]),
            ([255, 0, 0], [63, 102, 240]),
            ([0, 255, 0], [173, 42, 26]),
            ([0, 0, 255], [32, 240, 118]),
        ] {
            let mut planes = Vec::new();
            write_planes(&[rgb; 4], 2, Yuv::of, &mut planes);
            assert_eq!(planes, [y, y, y, y, u, v]);
        }
    }
}
