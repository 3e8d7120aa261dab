//! How a picture or a film looks.

use std::time::Duration;

use cellforge::Region;
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::{messages::Result, pattern::Rectangle};

#[pyclass(frozen, module = "cellforge._native")]
pub(crate) struct PictureOptions(pub(crate) cellforge::PictureOptions);

#[pymethods]
impl PictureOptions {
    #[new]
    #[pyo3(signature = (
        *, fit=None, scale=None, region=None, margin=0, grid_lines=false, palette=None, every=1,
        frame_time=None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "Python passes them by name")]
    fn new(
        fit: Option<&str>,
        scale: Option<u32>,
        region: Option<Rectangle>,
        margin: u16,
        grid_lines: bool,
        palette: Option<&str>,
        every: u128,
        frame_time: Option<f64>,
    ) -> Result<Self> {
        let refusal = |why: &'static str| Err(PyValueError::new_err(why).into());
        if every == 0 || scale == Some(0) {
            return refusal("`every` and `scale` count from 1");
        }
        let options = cellforge::PictureOptions::default();
        let mut options = match (fit, scale) {
            (Some(_), Some(_)) => return refusal("give either `fit` or `scale`"),
            (Some(pixels), None) => options.fit(pixels.parse()?),
            (None, scale) => options.scale(scale.unwrap_or(0)),
        };
        if let Some((x, y, width, height)) = region {
            options = options.region(Region { x, y, width, height })?;
        }
        if let Some(name) = palette {
            options = options.palette(name)?;
        }
        if let Some(seconds) = frame_time {
            options =
                options.frame_time(Duration::try_from_secs_f64(seconds).unwrap_or_default())?;
        }
        Ok(Self(options.margin(margin).grid_lines(grid_lines).every(every)))
    }
}
