//! The writers.

mod buffer;
mod grid;
mod heat_map;
mod json;
mod misfit;
mod numbers;
mod svg;
mod writer;

pub use grid::grid;
pub use heat_map::heat_map;
pub use json::json_object;
pub use svg::{svg, svg_of_squares};
pub use writer::{Format, Writer};
