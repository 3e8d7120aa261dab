//! The native part of the Python package. `cellforge/` puts Python's conveniences in front of it.

mod lab;
mod messages;
mod pattern;
mod pictures;
mod simulation;
mod threads;

use pyo3::prelude::*;

// The safety of a `fork` rests on the GIL, so a free-threaded Python must turn that on.
#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    messages::collect_warnings();
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_SIDE", cellforge::Size::MAX_SIDE)?;
    module.add("IDENTIFY_CAP", cellforge::IDENTIFY_CAP)?;
    module.add("CENSUS_CAP", cellforge::CENSUS_CAP)?;
    module.add_class::<pattern::Pattern>()?;
    module.add_class::<pictures::PictureOptions>()?;
    module.add_class::<simulation::Setup>()?;
    module.add_class::<simulation::Simulation>()?;
    module.add_function(wrap_pyfunction!(messages::take_warnings, module)?)?;
    module.add_function(wrap_pyfunction!(lab::identify, module)?)?;
    module.add_function(wrap_pyfunction!(lab::census, module)?)?;
    module.add_function(wrap_pyfunction!(lab::circuit, module)?)?;
    module.add_function(wrap_pyfunction!(lab::truth, module)?)?;
    module.add_function(wrap_pyfunction!(lab::census_of_soups, module)?)?;
    module.add_function(wrap_pyfunction!(lab::sweep, module)?)
}
