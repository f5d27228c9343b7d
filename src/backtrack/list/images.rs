//! Lists a plain board from the least solution of each symmetry class, a quarter of the search.
//!
//! The images of a least solution sort after it, so they can wait on shelves, one for each pair of first
//! rows. Once the search has passed a shelf, the shelf is complete, and is sorted and handed over. Only
//! the first half of the listing is kept: the second is the first upside down, in reverse order.

use std::ops::{Range, RangeInclusive};

use crate::backtrack::walker::SolutionBuffer;
use crate::{Result, memory};

/// A solution with four bits for each column's row, the first column highest, so that it sorts as a number.
type Packed = u64;

/// The shelves of one first row.
const SHELVES_PER_ROW: usize = 16;
const SOLUTIONS_PER_REFILL: usize = 1024;

pub(super) struct Images {
    size: usize,
    shelves: Vec<Vec<Packed>>,
    /// The shelves that are complete, and yet to be handed over as they are.
    ready: Range<usize>,
    /// The solutions of the current shelf that are handed over.
    handed_over: usize,
    is_search_over: bool,
}

impl Images {
    /// A smaller board is searched in one piece, and a larger one's solutions do not fit a word.
    pub(super) const SIZES: RangeInclusive<u32> = 12..=16;

    /// The calling thread sorts alone, so more threads than this do better to search for every solution.
    pub(super) const MAX_THREADS: usize = 4;

    /// A bound on the shelves, which grow by doubling. Each size needs over four times the one before.
    pub(super) fn max_bytes(size: u32) -> usize {
        (128 << 20) >> (2 * (Self::SIZES.end() - size))
    }

    pub(super) fn new(size: u32) -> Self {
        let shelves = vec![Vec::new(); size.div_ceil(2) as usize * SHELVES_PER_ROW];
        let ready = SHELVES_PER_ROW..SHELVES_PER_ROW;
        Self { size: size as usize, shelves, ready, handed_over: 0, is_search_over: false }
    }

    /// Shelves the classes whose least solution is in `found`. The search leaves out no solution with a
    /// queen in the first corner, so those stay in `found` and need not wait.
    pub(super) fn shelve(&mut self, found: &mut SolutionBuffer) -> Result<()> {
        let (size, mut passed) = (self.size, 0);
        for rows in found.bytes.as_chunks::<16>().0 {
            let (mut solution, mut transposed): (Packed, Packed) = (0, 0);
            for (column, &row) in (0..).zip(&rows[..size]) {
                solution |= Packed::from(row) << (60 - 4 * column);
                transposed |= column << (60 - 4 * row);
            }
            let images = [solution, self.backwards(solution), transposed, self.backwards(transposed)]
                .map(|image| image.min(self.upside_down(image)));
            if images.iter().all(|&image| solution <= image) {
                for image in images {
                    memory::push(&mut self.shelves[shelf_of(image)], image)?;
                }
            }
            passed = shelf_of(solution);
        }
        if passed >= SHELVES_PER_ROW {
            self.ready.end = passed;
            found.bytes.clear();
        }
        Ok(())
    }

    /// Takes note that every shelf is complete, and says whether that is news.
    pub(super) fn end_search(&mut self) -> bool {
        self.ready.end = self.shelves.len();
        !std::mem::replace(&mut self.is_search_over, true)
    }

    /// Writes the next solutions to `out`, if any are ready, and returns about where they lie in the listing.
    pub(super) fn refill(&mut self, out: &mut SolutionBuffer) -> Result<Option<f64>> {
        loop {
            let is_mirrored = self.ready.is_empty();
            let at = match self.shelves.len().checked_sub(1) {
                _ if !is_mirrored => self.ready.start,
                Some(last) if self.is_search_over => last,
                _ => return Ok(None),
            };
            let shelf = &mut self.shelves[at];
            if self.handed_over == 0 && (!is_mirrored || at < SHELVES_PER_ROW) {
                shelf.sort_unstable();
                // A symmetric solution is its own image.
                shelf.dedup();
            }
            let left = shelf.len() - self.handed_over;
            if left == 0 {
                self.handed_over = 0;
                if is_mirrored {
                    drop(self.shelves.pop())
                } else {
                    self.ready.start += 1
                }
                continue;
            }

            let count = left.min(SOLUTIONS_PER_REFILL);
            let (shelf, room) = (&self.shelves[at], out.append(count)?.as_chunks_mut().0.iter_mut());
            let first_rows = (at / SHELVES_PER_ROW * self.size + at % SHELVES_PER_ROW) as f64;
            let mut fraction = first_rows / self.size.pow(2) as f64;
            if is_mirrored {
                let solutions = shelf[..left].iter().rev();
                room.zip(solutions).for_each(|(rows, &solution)| *rows = unpack(self.upside_down(solution)));
                fraction = 1.0 - fraction;
            } else {
                room.zip(&shelf[self.handed_over..]).for_each(|(rows, &solution)| *rows = unpack(solution));
            }
            self.handed_over += count;
            return Ok(Some(fraction));
        }
    }

    fn upside_down(&self, solution: Packed) -> Packed {
        let last_rows = (Packed::MAX / 15 * (self.size as Packed - 1)) << (64 - 4 * self.size);
        last_rows - solution
    }

    fn backwards(&self, solution: Packed) -> Packed {
        const LOW: Packed = 0x0f0f_0f0f_0f0f_0f0f;
        ((solution & LOW) << 4 | solution >> 4 & LOW).swap_bytes() << (64 - 4 * self.size)
    }
}

fn shelf_of(solution: Packed) -> usize {
    (solution >> 56) as usize
}

#[inline(always)]
fn unpack(solution: Packed) -> [u8; 16] {
    let pairs = solution.to_be_bytes().map(|pair| (u16::from(pair) >> 4 | u16::from(pair) << 8) & 0x0f0f);
    std::array::from_fn(|column| pairs[column / 2].to_le_bytes()[column % 2])
}
