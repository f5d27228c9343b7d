//! Lists a plain board from the least solution of each symmetry class, a quarter of the search.
//!
//! The images of a least solution sort after it, so they can wait on shelves, one for each pair of first
//! rows. Once the search has passed a shelf, the shelf is complete, and is sorted and handed over. Only
//! the first half of the listing is kept: the second is the first upside down, in reverse order.

use std::ops::{Range, RangeInclusive};

use crate::backtrack::kernel::with_instructions;
use crate::backtrack::walker::SolutionBuffer;
use crate::runtime::Instructions;
use crate::{Result, memory};

/// A solution with four bits for each column's row, the first column highest, so that it sorts as a number.
type Packed = u64;

/// The shelves of one first row.
const SHELVES_PER_ROW: usize = 16;
const SOLUTIONS_PER_REFILL: usize = 512;

pub(super) struct Images {
    size: usize,
    kernel: Instructions,
    shelves: Vec<Vec<Packed>>,
    scratch: Vec<Packed>,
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

    pub(super) fn new(size: u32, kernel: Instructions) -> Self {
        let shelves = vec![Vec::new(); size.div_ceil(2) as usize * SHELVES_PER_ROW];
        let ready = SHELVES_PER_ROW..SHELVES_PER_ROW;
        Self {
            size: size as usize,
            kernel,
            shelves,
            scratch: Vec::new(),
            ready,
            handed_over: 0,
            is_search_over: false,
        }
    }

    /// Shelves the classes whose least solution is in `found`. The search leaves out no solution with a
    /// queen in the first corner, so those stay in `found` and need not wait.
    pub(super) fn shelve(&mut self, found: &mut SolutionBuffer) -> Result<()> {
        let passed = with_instructions(
            self.kernel,
            #[inline(always)]
            || self.shelve_classes(found.bytes.as_chunks().0),
        )?;
        if passed >= SHELVES_PER_ROW {
            self.ready.end = passed;
            found.bytes.clear();
        }
        Ok(())
    }

    /// Returns the shelf of the last solution.
    #[inline(always)]
    fn shelve_classes(&mut self, solutions: &[[u8; 16]]) -> Result<usize> {
        // Columns past the board hold row 0, and must add nothing to the transposed solution.
        let columns: [Packed; 16] =
            std::array::from_fn(|column| if column < self.size { column as Packed } else { 0 });
        let mut solution = 0;
        for rows in solutions {
            solution = pack(rows);
            let transposed =
                columns.iter().zip(rows).fold(0, |all, (column, row)| all | column << 60 >> (row % 16 * 4));
            let images = [solution, self.backwards(solution), transposed, self.backwards(transposed)];
            let [_, a, b, c] = images.map(|image| image.min(self.upside_down(image)));
            if solution <= a.min(b).min(c) {
                for image in [solution, a, b, c] {
                    memory::push(&mut self.shelves[shelf_of(image)], image)?;
                }
            }
        }
        Ok(shelf_of(solution))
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
                sort(shelf, &mut self.scratch)?;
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
            let (shelf, rows) = (&self.shelves[at], out.append(count)?);
            with_instructions(
                self.kernel,
                #[inline(always)]
                || match is_mirrored {
                    true => unpack(
                        shelf[left - count..left].iter().rev().map(|&solution| self.upside_down(solution)),
                        rows,
                    ),
                    false => unpack(shelf[self.handed_over..][..count].iter().copied(), rows),
                },
            );
            self.handed_over += count;
            let first_rows = at / SHELVES_PER_ROW * self.size + at % SHELVES_PER_ROW;
            let fraction = first_rows as f64 / self.size.pow(2) as f64;
            return Ok(Some(if is_mirrored { 1.0 - fraction } else { fraction }));
        }
    }

    #[inline(always)]
    fn upside_down(&self, solution: Packed) -> Packed {
        let last_rows = (Packed::MAX / 15 * (self.size as Packed - 1)) << (64 - 4 * self.size);
        last_rows - solution
    }

    #[inline(always)]
    fn backwards(&self, solution: Packed) -> Packed {
        const LOW: Packed = 0x0f0f_0f0f_0f0f_0f0f;
        ((solution & LOW) << 4 | solution >> 4 & LOW).swap_bytes() << (64 - 4 * self.size)
    }
}

fn shelf_of(solution: Packed) -> usize {
    (solution >> 56) as usize
}

#[inline(always)]
fn pack(rows: &[u8; 16]) -> Packed {
    let pack_half = |rows: &[u8; 8]| {
        let steps = [(4, 0x00ff_00ff_00ff_00ff), (8, 0x0000_ffff_0000_ffff), (16, 0xffff_ffff)];
        steps.iter().fold(u64::from_be_bytes(*rows), |word, (shift, mask)| (word | word >> shift) & mask)
    };
    rows.as_chunks().0.iter().fold(0, |packed, half| packed << 32 | pack_half(half))
}

/// Writes 16 rows for each solution. In two steps, since each becomes a loop over vectors.
#[inline(always)]
fn unpack(solutions: impl Iterator<Item = Packed>, rows: &mut [u8]) {
    let mut pairs = [[0; 8]; SOLUTIONS_PER_REFILL];
    pairs.iter_mut().zip(solutions).for_each(|(pairs, solution)| *pairs = solution.to_be_bytes());
    for (rows, &pair) in rows.as_chunks_mut().0.iter_mut().zip(pairs.as_flattened()) {
        *rows = ((u16::from(pair) >> 4 | u16::from(pair) << 8) & 0x0f0f).to_le_bytes();
    }
}

/// Sorts a shelf: by radix on the next three columns, and then each of those short runs by comparison.
fn sort(shelf: &mut [Packed], scratch: &mut Vec<Packed>) -> Result<()> {
    const DIGITS: usize = 1 << 12;
    if shelf.len() < DIGITS {
        shelf.sort_unstable();
        return Ok(());
    }
    memory::grow(scratch, shelf.len(), 0)?;
    let unsorted = &mut scratch[..shelf.len()];
    unsorted.copy_from_slice(shelf);
    let digit = |solution: Packed| (solution >> 44) as usize % DIGITS;
    let mut places = vec![0u32; DIGITS];
    unsorted.iter().for_each(|&solution| places[digit(solution)] += 1);
    places.iter_mut().fold(0, |start, place| start + std::mem::replace(place, start));
    for &solution in &*unsorted {
        let place = &mut places[digit(solution)];
        shelf[*place as usize] = solution;
        *place += 1;
    }
    let mut start = 0;
    for end in places {
        shelf[std::mem::replace(&mut start, end as usize)..end as usize].sort_unstable();
    }
    Ok(())
}
