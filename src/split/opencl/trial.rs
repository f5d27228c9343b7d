//! A short comparison with the CPU, which a device must pass in each call before it counts.

use super::{queue::Program, room::Headroom, worker::Worker};
use crate::plan::grid::{Grid, full};
use crate::plan::{Strip, Window};
use crate::split::{cpu, tile::Width};
use crate::{Result, runtime::Poll};

/// Large enough for several levels of lists, and for lists that take several rounds.
const SIZE: u32 = 28;
/// Black's lines in a few states, which white completes. They are spread widely, so that both have placements.
const EVEN_ROWS: [u32; 3] = [0b10101001100101, 0b10101001010101, 0b10100101100101];
const ODD_ROWS: u32 = 0b01011010010110;
const COLUMNS: [[u32; 2]; 2] = [[0b10100110010101, 0b10100110100101], [0b01101001011010, 0b10010110101001]];
/// The trial takes less than this, whatever the memory limit.
const HOST_BYTES: f64 = 4e6;

/// Runs every kernel, with counts of both widths.
pub(super) fn compare_with_cpu(program: &Program<'_>, poll: Poll<'_>) -> Result<()> {
    let colouring = |black: u32| [black, black ^ full(SIZE / 2)];
    let window = Window {
        odd_rows: colouring(ODD_ROWS),
        even_rows: EVEN_ROWS.map(colouring).into_iter().zip(1..).collect(),
        factors: [vec![[1, 2], [2, 1]], vec![[1, 0], [1, 1]]],
    };
    let (grid, columns) = (&Grid::plain(SIZE), COLUMNS.map(|sets| sets.map(colouring).to_vec()));
    let strip = Strip { grid, queens: [[SIZE / 4; 2]; 2], columns, windows: vec![window] };
    let expected = cpu::sums_of(strip.clone(), poll)?;
    let mut worker = Worker::new(program, Headroom::new(program.found, HOST_BYTES, 1), poll)?;
    for width in [Width::Short, Width::Long] {
        if worker.sums(strip.clone(), width)? != expected {
            return Err(program.found.fault("disagrees with the CPU on a few states"));
        }
    }
    Ok(())
}
