//! How one term is cut to fit the memory of the host and of a device.

use std::cmp::Reverse;
use std::ops::Range;

use super::bound::Bound;
use super::placements::{BYTES_PER_PLACEMENT, Diagonals};
use super::{LANES, TILE};
use crate::plan::grid::{Grid, bits};
use crate::plan::term::{Lines, Term};
use crate::{Error, Result};

/// The bytes that the work on one device may take.
#[derive(Clone, Copy)]
pub(super) struct Memory {
    pub(super) host: usize,
    pub(super) device: u64,
    pub(super) largest_buffer: u64,
}

impl Memory {
    /// For a buffer that gets `share` of the device's memory. Kernels index items of 8 bytes in 32 bits.
    fn buffer(&self, share: f64) -> usize {
        ((self.device as f64 * share) as u64).min(self.largest_buffer).min(16 << 30).min(isize::MAX as u64)
            as usize
    }

    /// For what is prepared ahead. The rest is for the lists of work-groups and their totals.
    pub(super) fn ahead(&self) -> usize {
        self.host / 8 * 7
    }

    /// The most work-groups in a launch.
    pub(super) fn groups(&self) -> usize {
        (self.buffer(0.02).min(self.host / 16) / 32).clamp(1, 1 << 19)
    }
}

/// The lines of one parity that the kernels are compiled for. Small boards all share one program.
pub(super) fn side(grid: &Grid) -> usize {
    grid.size.div_ceil(2).max(9) as usize
}

/// A set B or D.
#[derive(Clone, Copy)]
pub(super) struct Label {
    pub(super) set: Lines,
    pub(super) moment: i32,
    /// By colour: how its number of placements compares with the mean.
    pub(super) richness: [f64; 2],
}

/// Arrays of two are by colour. Colour k streams the column sets of parity k, and has the others as lanes.
pub(super) struct Shape<'a> {
    pub(super) grid: &'a Grid,
    pub(super) term: &'a Term,
    pub(super) bound: Bound<'a>,
    pub(super) diagonals: [Diagonals<'a>; 2],
    /// B and D, in the order of their labels.
    pub(super) labels: [Vec<Label>; 2],
    pub(super) key_bits: usize,
    /// The most sets B, and the most sets D, in a pass.
    pub(super) span: usize,
    pub(super) most_records: [usize; 2],
    pub(super) most_layers: [usize; 2],
    pub(super) most_counts: usize,
    /// The room for placements, as a multiple of their expected number.
    margin: f64,
}

impl<'a> Shape<'a> {
    pub(super) fn new(grid: &'a Grid, term: &'a Term, memory: Memory, margin: f64) -> Result<Self> {
        let shares = match term.queens[0].iter().sum::<u32>().abs_diff(term.queens[1].iter().sum()) {
            0 | 1 => [0.5, 0.5],
            _ if term.queens[0] > term.queens[1] => [0.8, 0.2],
            _ => [0.2, 0.8],
        };
        let layer_bytes = side(grid).pow(2) * LANES * 2;
        let most_layers = shares.map(|share| memory.buffer(0.3 * share) / layer_bytes);
        let fewest_layers = most_layers[0].min(most_layers[1]);
        // The best lengths on an H100, if each key can have a few layers.
        let key_bits = match grid.size {
            ..=18 => 4,
            19 | 20 => 6,
            21 | 22 => 8,
            _ => 10,
        };
        let bound = Bound::new(grid, term);
        let mut shape = Self {
            grid,
            term,
            diagonals: [0, 1].map(|colour| Diagonals::new(grid, colour)),
            labels: [0, 1].map(|parity| ordered_labels(grid, term, &bound, parity)),
            bound,
            key_bits: (fewest_layers / 4).max(1).ilog2().min(key_bits) as usize,
            span: term.columns[0].len().max(term.columns[1].len()),
            most_records: shares.map(|share| memory.buffer(0.4 * share) / 8),
            most_layers,
            most_counts: memory.buffer(0.08).min(1 << 30) / 4,
            margin,
        };
        let richest = [0, 1].map(|colour| {
            [(&term.even_rows, 0), (&term.odd_rows, 1)].map(|(sets, parity)| {
                sets.iter().map(|&set| shape.per_label(colour, set, parity)).fold(0.0, f64::max)
            })
        });
        while fewest_layers == 0 || !shape.fits(memory, richest) {
            shape.span = match shape.span {
                1 => {
                    return Err(Error::OutOfMemory(format!(
                        "{} bytes on the host and {} on the device are too few for this count: raise the memory limit",
                        memory.host, memory.device
                    )));
                }
                span if span > TILE => ((span - 1) * 7 / 8 / TILE).max(1) * TILE,
                span => span / 2,
            };
        }
        Ok(shape)
    }

    /// Whether any one set's streams, any C's lanes and one set's counts fit. `richest` is by colour and rows.
    fn fits(&self, memory: Memory, richest: [[f64; 2]; 2]) -> bool {
        let room = |colour: usize, rows: usize| {
            let spans = self.labels[colour ^ rows].chunks(self.span);
            spans.map(|labels| self.room(colour, richest[colour][rows], labels.iter())).max().unwrap_or(0)
        };
        let (records, lanes) = ([room(0, 0), room(1, 0)], room(0, 1).saturating_add(room(1, 1)));
        self.span.next_multiple_of(TILE).pow(2) <= self.most_counts
            && (0..2).all(|colour| records[colour] <= self.most_records[colour])
            && lanes <= memory.buffer(0.1) / 8
            && self.host_bytes(lanes.max(records[0]).max(records[1])) <= memory.ahead() / 2
    }

    /// The ranges of labels of one parity, of which a pass has one.
    pub(super) fn spans(&self, parity: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let (labels, span) = (self.labels[parity].len(), self.span);
        (0..labels).step_by(span).map(move |first| first..labels.min(first + span))
    }

    /// About the placements of a colour on a set of rows of this parity and a set of columns.
    pub(super) fn per_label(&self, colour: usize, rows: Lines, parity: usize) -> f64 {
        mean_on(self.grid, rows.of_colour(colour, self.grid.rows[parity]))
    }

    /// The room for the placements on some sets of columns, or 0 if there is no set.
    pub(super) fn room<'b>(
        &self,
        colour: usize,
        per_label: f64,
        labels: impl Iterator<Item = &'b Label>,
    ) -> usize {
        let expected = per_label * labels.map(|label| label.richness[colour]).sum::<f64>();
        // A few placements stray further from their expected number than many do.
        (self.margin * (expected + 16.0 * expected.sqrt())).ceil() as usize
    }

    /// The host memory for preparing this many placements.
    pub(super) fn host_bytes(&self, placements: usize) -> usize {
        let by_column_set = 6 << self.grid.size.div_ceil(2);
        let by_key = (2 * LANES + 32 * self.span.div_ceil(LANES)) << self.key_bits;
        placements.saturating_mul(BYTES_PER_PLACEMENT).saturating_add(by_column_set + by_key + 64 * self.span)
    }
}

/// A launch skips the tail of each tile of labels. A C needs the labels up to some class, and the
/// bound those down to some moment, so the order follows whichever of the two rules out more.
fn ordered_labels(grid: &Grid, term: &Term, bound: &Bound<'_>, parity: usize) -> Vec<Label> {
    let label = |&set: &Lines| Label {
        set,
        moment: bound.moment(set, parity),
        richness: [0, 1].map(|colour| mean_on(grid, set.of_colour(colour, grid.columns[parity]))),
    };
    let mut labels: Vec<Label> = term.columns[parity].iter().map(label).collect();
    for colour in 0..2 {
        let mean = labels.iter().map(|label| label.richness[colour]).sum::<f64>() / labels.len() as f64;
        labels.iter_mut().for_each(|label| label.richness[colour] /= mean);
    }
    let by_moment = match bound.share_ruled_out(term) {
        ..0.05 => 1,
        0.05..0.6 => TILE,
        _ => labels.len(),
    };
    labels.chunks_mut(by_moment).for_each(|run| run.sort_by_key(|label| Reverse(label.moment)));
    labels
}

/// About the placements on these lines and a set of as many lines across them, if pairs of queens
/// clashed independently. It is above 0, and steers memory alone.
fn mean_on(grid: &Grid, lines: u32) -> f64 {
    let side = (f64::from(grid.size) / 2.0).max(4.0);
    let spared = |gap: u32| 1.0 - 2.0 * (side - f64::from(gap / 2)) / (side * (side - 1.0));
    let with_earlier = |(queens, line): (u32, u32)| {
        f64::from(queens) * bits(lines & ((1 << line) - 1)).map(|other| spared(line - other)).product::<f64>()
    };
    (1..).zip(bits(lines)).map(with_earlier).product()
}
