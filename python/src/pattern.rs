//! Patterns, and the arrays that their cells go in and out by.

use std::path::PathBuf;

use cellforge::{Region, Rule, Size};
use numpy::{PyReadonlyArray2, PyReadwriteArray2, PyUntypedArrayMethods};
use pyo3::{exceptions::PyValueError, prelude::*};

use crate::messages::Result;

/// x, y, width and height.
pub(crate) type Rectangle = (i128, i128, i128, i128);

pub(crate) fn rectangle(Region { x, y, width, height }: Region) -> Rectangle {
    (x, y, width, height)
}

#[pyclass(frozen, module = "cellforge._native")]
pub(crate) struct Pattern(pub(crate) cellforge::Pattern);

impl Pattern {
    /// Keeps the GIL, so that no other thread changes the array meanwhile.
    pub(crate) fn under_rule(states: &PyReadonlyArray2<'_, u8>, rule: Rule) -> Result<Self> {
        let size = size_of_array(states)?;
        let states = states.as_slice().map_err(PyErr::from)?;
        Ok(Self(cellforge::Pattern::from_states(states, size, rule)?))
    }
}

#[pymethods]
impl Pattern {
    #[staticmethod]
    fn load(py: Python<'_>, name: PathBuf) -> Result<Self> {
        Ok(Self(py.detach(|| cellforge::Pattern::load(name))?))
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: &str) -> Result<Self> {
        Ok(Self(py.detach(|| text.parse())?))
    }

    #[staticmethod]
    fn from_states(states: PyReadonlyArray2<'_, u8>, rule: &str) -> Result<Self> {
        Self::under_rule(&states, Rule::parse_with_grid(rule)?.0)
    }

    fn copy_states(&self, x: i128, y: i128, mut states: PyReadwriteArray2<'_, u8>) -> Result<()> {
        let size = size_of_array(&states)?;
        let region = Region { x, y, width: size.width().into(), height: size.height().into() };
        Ok(self.0.copy_states(region, states.as_slice_mut().map_err(PyErr::from)?)?)
    }

    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    /// In digits, as it can have more than 128 bits.
    fn population(&self) -> String {
        self.0.population().to_string()
    }

    fn bounding_box(&self) -> Option<Rectangle> {
        self.0.bounding_box().map(rectangle)
    }

    /// Laid on an empty pattern, each loses its notes, grid and generation.
    fn has_same_cells(&self, other: &Self) -> Result<bool> {
        let bare = |Self(pattern): &Self| {
            cellforge::Pattern::from_states(&[0], Size::new(1, 1)?, pattern.rule())?
                .overlaid(pattern)
        };
        Ok(bare(self)? == bare(other)?)
    }

    fn moved(&self, dx: i128, dy: i128) -> Result<Self> {
        Ok(Self(self.0.moved(dx, dy)?))
    }

    fn rotated(&self) -> Result<Self> {
        Ok(Self(self.0.rotated()?))
    }

    fn flipped_horizontally(&self) -> Result<Self> {
        Ok(Self(self.0.flipped_horizontally()?))
    }

    fn flipped_vertically(&self) -> Result<Self> {
        Ok(Self(self.0.flipped_vertically()?))
    }

    fn overlaid(&self, over: &Self) -> Result<Self> {
        Ok(Self(self.0.overlaid(&over.0)?))
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<()> {
        Ok(py.detach(|| self.0.save(path))?)
    }

    fn to_rle(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_rle())
    }
}

fn size_of_array(array: &PyReadonlyArray2<'_, u8>) -> Result<Size> {
    if !array.is_c_contiguous() {
        return Err(
            PyValueError::new_err("the array's rows must follow each other in memory").into()
        );
    }
    let side = |axis: usize| u32::try_from(array.shape()[axis]).unwrap_or(u32::MAX);
    Ok(Size::new(side(1), side(0))?)
}
