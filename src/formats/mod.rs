//! Boards and solutions as text. `docs/files.md` defines the forms.

mod form;
mod limits;
mod notation;
mod read;
mod write;

pub use form::Form;
pub use limits::{MAX_BYTES, MAX_GRID_SIZE, MAX_HEAT_MAP_SIZE, MAX_SVG_PIECES};
pub use notation::Notation;
pub use read::{Placement, Reader, read_board, read_rows, read_solutions, rows_of_queens};
pub use write::{Format, Writer, grid, heat_map, svg, svg_of_squares};

// For the command alone.
#[doc(hidden)]
pub use write::json_object;
