//! Counts a tile: the states of one C with a band of sets A and a span each of sets B and D.

use std::ops::Range;

use super::batch::{Band, Batch};
use super::join::Path;
use super::lanes::Lanes;
use super::records::rank;
use super::shape::Shape;
use super::stream::{Builder, Stream};
use crate::plan::grid::{Grid, Taken};
use crate::plan::term::{Lines, Term};
use crate::runtime::Poll;
use crate::split::kernel::{Block, LANES, Place, Routines};
use crate::{Result, memory};

/// A thread's buffers.
#[derive(Default)]
pub(super) struct Workspace {
    path: Path,
    /// One block of lanes' counters, for each set A of a batch and each label. Zero between batches.
    counts: Vec<Block>,
    /// The low and the high byte of black's counts: for each A and each block of sets D, a slab with
    /// a square of 64 by 64 states for each block of sets B.
    stored: [Vec<Block>; 2],
}

/// What the tiles of one C and one span of columns share.
pub(super) struct Tiles<'a> {
    pub(super) grid: &'a Grid,
    pub(super) term: &'a Term,
    pub(super) shape: &'a Shape,
    pub(super) kernel: &'a Routines,
    pub(super) poll: Poll<'a>,
    pub(super) c: Lines,
    /// The sets B and D.
    pub(super) columns: [&'a [Lines]; 2],
    /// Whether the batches keep their streams, which then label all of the term's columns.
    pub(super) shared: bool,
}

/// The odd rows' side of both colours' joins.
struct Sides {
    /// Black's lanes are sets D, and white's are sets B.
    lanes: [Vec<Lanes>; 2],
    /// By colour, the labels that the other colour has a lane for.
    places: [Vec<Place>; 2],
    /// By colour, the other labels. A stream may add to their counters, which nothing reads.
    unread: [Vec<usize>; 2],
    /// For each of white's blocks of lanes.
    weights: Vec<[Block; 2]>,
    slab: usize,
}

impl Sides {
    /// The stored blocks of one set A.
    fn of_set(&self, set: usize) -> Range<usize> {
        let length = self.lanes[0].len() * self.slab;
        set * length..(set + 1) * length
    }
}

/// Makes `plane` at least this long, and may lose its content. It can be most of a thread's memory:
/// too much to hold twice, or to fill between two polls.
fn make_room(plane: &mut Vec<Block>, length: usize, poll: Poll<'_>) -> Result<()> {
    if plane.capacity() < length {
        *plane = Vec::new();
        *plane = memory::reserved(length)?;
    }
    while plane.len() < length {
        poll.check()?;
        plane.resize(length.min(plane.len() + (1 << 16)), Block::ZERO);
    }
    Ok(())
}

impl Tiles<'_> {
    /// The weighted sum of black * white. Calls `advance` with the share of the work that each batch was.
    pub(super) fn count(&self, bands: &[Band], work: &mut Workspace, advance: &dyn Fn(f64)) -> Result<u128> {
        let Some(sides) = self.sides()? else {
            advance(1.0);
            return Ok(0);
        };
        let counts = |a: Lines| self.term.row_weight(a, self.c) > 0;
        let steps = 2 * bands.iter().flat_map(|band| &band.sets).filter(|&&a| counts(a)).count();
        let mut total = 0;
        for band in bands {
            for plane in &mut work.stored[..self.planes()] {
                make_room(plane, sides.of_set(band.sets.len()).start, self.poll)?;
            }
            for batch in &band.batches {
                let sets = batch.sets.iter().filter(|&&set| counts(band.sets[set])).count();
                if sets > 0 {
                    total += self.count_batch(&sides, band, batch, work)?;
                    advance(sets as f64 / steps as f64);
                }
            }
        }
        Ok(total)
    }

    /// The streams that a batch keeps for all C. The first thread to ask makes them.
    pub(super) fn shared_streams<'b>(
        grid: &Grid,
        term: &Term,
        band: &Band,
        batch: &'b Batch,
        poll: Poll<'_>,
    ) -> Result<&'b [Stream]> {
        let build = || {
            Builder::new(grid, batch, &band.sets, &term.columns[batch.colour], poll)?
                .all_ranked(term, &band.sets)
        };
        batch.streams.get_or_init(build).as_deref().map_err(Clone::clone)
    }

    /// The bytes of a stored count.
    fn planes(&self) -> usize {
        if self.shape.pass_queens[0] > 0 { 2 } else { 1 }
    }

    fn labels(&self, colour: usize) -> usize {
        if self.shared { self.term.columns[colour].len() } else { self.columns[colour].len() }
    }

    /// `None` if a colour has no placement on its odd rows.
    fn sides(&self) -> Result<Option<Sides>> {
        let lanes_of = |colour: usize| {
            let free = self.grid.columns[1 - colour];
            let sets: Vec<u32> =
                self.columns[1 - colour].iter().map(|&set| set.of_colour(colour, free)).collect();
            Lanes::all(self.grid, self.c.of_colour(colour, self.grid.rows[1]), &sets, self.poll)
        };
        let lanes = [lanes_of(0)?, lanes_of(1)?];
        if lanes.iter().any(Vec::is_empty) {
            return Ok(None);
        }
        // The lists below, with room to double.
        memory::require(48 * (self.labels(0) + self.labels(1)))?;
        let slab = lanes[1].len() * LANES;
        let places: [Vec<Place>; 2] = [(0, LANES), (1, slab)].map(|(colour, step)| {
            let blocks = (0..).step_by(step).zip(&lanes[1 - colour]);
            let labels = blocks.flat_map(|(first, block)| (first..).zip(&block.sets));
            let below = |label: u16| self.columns[colour][usize::from(label)].class < self.c.class;
            labels.map(|(stored, &label)| Place { label, below: below(label), stored }).collect()
        });
        let unread = [0, 1].map(|colour| {
            let mut read = vec![false; self.labels(colour)];
            places[colour].iter().for_each(|place| read[usize::from(place.label)] = true);
            (0..read.len()).filter(|&label| !read[label]).collect()
        });
        let weights = lanes[1].iter().map(|block| {
            [false, true].map(|below| {
                let weight =
                    |&b: &u16| Term::column_weight(self.columns[0][usize::from(b)], below, self.c) as u8;
                Block(std::array::from_fn(|lane| block.sets.get(lane).map_or(0, weight)))
            })
        });
        Ok(Some(Sides { weights: weights.collect(), lanes, places, unread, slab }))
    }

    /// A black batch stores its counts, and a white one multiplies its own by them.
    fn count_batch(&self, sides: &Sides, band: &Band, batch: &Batch, work: &mut Workspace) -> Result<u128> {
        let counters = batch.sets.len() * self.labels(batch.colour);
        memory::grow(&mut work.counts, counters, Block::ZERO)?;
        let summed = if batch.colour == 0 && self.planes() == 2 { &batch.sets[..] } else { &[] };
        for &set in summed {
            self.poll.check()?;
            work.stored.iter_mut().for_each(|plane| plane[sides.of_set(set)].fill(Block::ZERO));
        }

        let mut total = 0;
        if self.shared {
            for stream in Self::shared_streams(self.grid, self.term, band, batch, self.poll)? {
                total +=
                    self.count_pass(sides, band, batch, (stream, rank(self.term, self.c.class)), work)?;
            }
        } else {
            let mut builder =
                Builder::new(self.grid, batch, &band.sets, self.columns[batch.colour], self.poll)?;
            for pass in builder.passes() {
                total += self.count_pass(sides, band, batch, (builder.one(pass)?, 0), work)?;
            }
        }

        for (&set, counts) in batch.sets.iter().zip(work.counts.chunks_mut(self.labels(batch.colour))) {
            if self.term.row_weight(band.sets[set], self.c) == 0 {
                counts.fill(Block::ZERO);
            }
            sides.unread[batch.colour].iter().for_each(|&label| counts[label] = Block::ZERO);
        }
        for &set in summed {
            self.poll.check()?;
            work.stored.iter_mut().for_each(|plane| (self.kernel.transpose)(&mut plane[sides.of_set(set)]));
        }
        Ok(total)
    }

    fn count_pass(
        &self,
        sides: &Sides,
        band: &Band,
        batch: &Batch,
        stream: (&Stream, usize),
        work: &mut Workspace,
    ) -> Result<u128> {
        let (colour, pass, kernel) = (batch.colour, stream.0.pass, self.kernel);
        let columns_of = |place: &Place| {
            self.columns[colour][usize::from(place.label)].of_colour(colour, self.grid.columns[colour])
        };
        let mut places: Vec<Place> = memory::reserved(sides.places[colour].len())?;
        places.extend(sides.places[colour].iter().filter(|place| pass.columns & !columns_of(place) == 0));
        let mut total = 0;
        for (block, lanes) in sides.lanes[colour].iter().enumerate() {
            work.path.join(kernel, lanes, stream, &mut work.counts, self.poll)?;
            // Counters of sets or labels that do not count beside this C are never read.
            for (&set, counts) in batch.sets.iter().zip(work.counts.chunks_mut(self.labels(colour))) {
                let a = band.sets[set];
                let row_weight = self.term.row_weight(a, self.c);
                if row_weight == 0 {
                    continue;
                }
                let first = sides.of_set(set).start + block * if colour == 0 { sides.slab } else { LANES };
                let [low, high] = &mut work.stored;
                let (low, high) =
                    (&mut low[first..], if self.planes() == 2 { &mut high[first..] } else { &mut [] });
                let (sum, full) = if colour == 0 {
                    let full = (kernel.collect)(counts, &places, [low, high]);
                    if high.is_empty() {
                        (kernel.transpose)(&mut low[..sides.slab]);
                    }
                    (0, full)
                } else {
                    (kernel.dot)(counts, &places, [low, high], &sides.weights[block])
                };
                let mut sum = u128::from(sum);
                for place in if full { &places[..] } else { &[] } {
                    let counters = std::mem::replace(&mut counts[usize::from(place.label)], Block::ZERO);
                    for lane in (0..LANES).filter(|&lane| counters.0[lane] == u8::MAX) {
                        let mut sets = [place.label, lanes.sets[lane]];
                        sets.rotate_left(colour);
                        let [b, d] = [0, 1].map(|parity| self.columns[parity][usize::from(sets[parity])]);
                        let byte = |plane: &[Block]| {
                            plane.get(place.stored as usize).map_or(0, |block| block.0[lane])
                        };
                        sum += self
                            .missed(batch, pass, [a, b, d], || u16::from_le_bytes([byte(low), byte(high)]))?;
                    }
                }
                total += sum * u128::from(row_weight);
            }
        }
        Ok(total)
    }

    /// What a state's product lacks because its counter was full during a pass, times its columns' weight.
    /// What black missed meets all of white, and what white missed meets the black that is stored.
    fn missed(
        &self,
        batch: &Batch,
        pass: Taken,
        state: [Lines; 3],
        stored_black: impl Fn() -> u16,
    ) -> Result<u128> {
        let pass_rows = batch.key_rows[..batch.pass_queens].iter().map(|row| 1 << row).sum();
        let missed = self.recount(batch.colour, state, pass_rows, pass)? - u64::from(u8::MAX);
        let other = if batch.colour == 0 {
            self.recount(1, state, 0, Taken::default())?
        } else {
            stored_black().into()
        };
        let weight = Term::column_weight(state[1], state[2].class < self.c.class, self.c);
        Ok(u128::from(missed) * u128::from(other) * u128::from(weight))
    }

    /// One colour's placements in a state that have the queens `taken`, which stand on `taken_rows`.
    fn recount(&self, colour: usize, [a, b, d]: [Lines; 3], taken_rows: u32, taken: Taken) -> Result<u64> {
        let Grid { rows, columns, .. } = self.grid;
        let columns = [b.of_colour(colour, columns[0]), d.of_colour(colour, columns[1])];
        let even = (a.of_colour(colour, rows[0]) ^ taken_rows, columns[colour]);
        let odd = (self.c.of_colour(colour, rows[1]), columns[1 - colour]);
        self.grid.count_pairs([even, odd], taken, self.poll)
    }
}
