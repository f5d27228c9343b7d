//! One C against the streams of a pass: its lanes, and the layout of their tables.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::pass::{Pass, RowSet};
use super::placements::Placements;
use super::shape::{Label, Shape};
use super::{Fault, LANES, SLOTS, TILE};
use crate::plan::term::Lines;
use crate::runtime::Poll;
use crate::{Result, memory};

/// The most placements of a lane in a slab, and so the most that one record adds to a counter. That
/// must not pass 2^15; less keeps a work-group short.
const MOST_DEPTH: u32 = 1 << 13;

/// A set A that counts beside the job's C.
pub(super) struct Member {
    /// Its place in the pass.
    pub(super) set: usize,
    /// Its unit's place among those of the call.
    pub(super) unit: usize,
    pub(super) weight: u32,
    pub(super) columns_need: i32,
}

pub(super) struct Job<'a> {
    pub(super) pass: Arc<Pass<'a>>,
    pub(super) c: Lines,
    pub(super) members: Vec<Member>,
    /// The live sets B and D with their labels' numbers, in the order of their lanes: by falling moment.
    pub(super) lanes: [Vec<(usize, Label)>; 2],
}

/// Up to 64 lanes, or a part of each of them.
pub(super) struct Slab {
    pub(super) block: usize,
    /// Its longest lane.
    pub(super) depth: usize,
    /// Over all keys.
    pub(super) layers: usize,
}

/// What a device needs to build one colour's table.
#[derive(Default)]
pub(super) struct Table {
    /// The placements of all lanes.
    pub(super) diagonals: Vec<u64>,
    pub(super) slabs: Vec<Slab>,
    /// By slab and lane: its range of placements.
    pub(super) lane_ranges: Vec<[u32; 2]>,
    /// By slab and key: its first layer within its section, and its number of layers.
    pub(super) directory: Vec<[u32; 2]>,
    /// The runs of slabs that fit on the device, each with its layers.
    pub(super) sections: Vec<(Range<usize>, usize)>,
}

impl<'a> Job<'a> {
    /// `units` has the chunk and the place of each unit to count. `None` if they have no live state here.
    pub(super) fn new(pass: &Arc<Pass<'a>>, c: Lines, units: &[(usize, usize)]) -> Option<Self> {
        let Shape { term, ref bound, .. } = *pass.shape;
        let member = |(set, (RowSet { lines, chunk, .. }, _)): (usize, &(RowSet, _))| {
            let unit = units[units.binary_search_by_key(chunk, |&(chunk, _)| chunk).ok()?].1;
            let weight = term.row_weight(*lines, c);
            (weight > 0).then(|| Member { set, unit, weight, columns_need: bound.columns_need(*lines, c) })
        };
        let mut members: Vec<Member> = pass.sets.iter().enumerate().filter_map(member).collect();
        let least_need = members.iter().map(|member| member.columns_need).min()?;
        let lanes = [0, 1].map(|parity| {
            let live = pass.live_labels(parity, c.class, least_need);
            let mut lanes: Vec<_> = live.map(|(number, &label)| (number, label)).collect();
            lanes.sort_by_key(|(_, label)| Reverse(label.moment));
            lanes
        });
        let top_moment = lanes[0].first()?.1.moment + lanes[1].first()?.1.moment;
        members.retain(|member| member.columns_need <= top_moment);
        (!members.is_empty()).then(|| Self { pass: pass.clone(), c, members, lanes })
    }

    /// The room for the placements in a colour's lanes.
    pub(super) fn room(&self, colour: usize) -> usize {
        let shape = &self.pass.shape;
        shape.room(
            colour,
            shape.per_label(colour, self.c, 1),
            self.lanes[1 - colour].iter().map(|(_, label)| label),
        )
    }

    /// For each label of this parity up to the last live tile: the top moment of the live labels from
    /// it to the end of its tile.
    pub(super) fn moments_ahead(&self, parity: usize) -> Vec<i32> {
        let labels = self.lanes[parity].iter().map(|(number, _)| number + 1).max().unwrap_or(0);
        let mut moments = vec![i32::MIN; labels.next_multiple_of(TILE)];
        self.lanes[parity].iter().for_each(|&(number, label)| moments[number] = label.moment);
        for tile in moments.chunks_mut(TILE) {
            (1..TILE).rev().for_each(|label| tile[label - 1] = tile[label - 1].max(tile[label]));
        }
        moments
    }

    pub(super) fn table(&self, colour: usize, poll: Poll<'_>) -> Result<Table, Fault> {
        let shape = &*self.pass.shape;
        let (grid, parity) = (shape.grid, 1 - colour);
        let sets =
            self.lanes[parity].iter().map(|(_, label)| label.set.of_colour(colour, grid.columns[parity]));
        let word = |_, row, column| shape.diagonals[colour].mask(row, column);
        let rows = self.c.of_colour(colour, grid.rows[1]);
        let all = Placements::find(grid, (rows, parity), sets.enumerate(), word, self.room(colour), poll)?;
        let lanes =
            all.sorted(self.lanes[parity].len().next_multiple_of(LANES), |lane, word| (lane, word))?;

        let mut table = Table { diagonals: lanes.words, ..Table::default() };
        let mut survivors = memory::filled([0; LANES], 1 << shape.key_bits)?;
        for (block, starts) in lanes.starts.windows(LANES + 1).step_by(LANES).enumerate() {
            let mut parts = vec![std::array::from_fn(|lane| [starts[lane], starts[lane + 1]])];
            while let Some(ranges) = parts.pop() {
                poll.check()?;
                // This ends: a slab with one placement in each lane has at most a layer for each key.
                if !table.add_slab(block, &ranges, &mut survivors, shape.most_layers[colour])? {
                    parts.push(ranges.map(|[start, end]| [start.midpoint(end), end]));
                    parts.push(ranges.map(|[start, end]| [start, start.midpoint(end)]));
                }
            }
        }
        Ok(table)
    }
}

impl Table {
    /// Adds a slab unless it is too large. `survivors` is scratch space, with an entry for each key.
    fn add_slab(
        &mut self,
        block: usize,
        ranges: &[[u32; 2]; LANES],
        survivors: &mut [[i16; LANES]],
        most_layers: usize,
    ) -> Result<bool> {
        let depth = ranges.iter().map(|[start, end]| end - start).max().unwrap_or(0);
        if depth == 0 || depth > MOST_DEPTH {
            return Ok(depth == 0);
        }
        self.count_survivors(ranges, survivors);
        let layers_of = |lanes: &[i16; LANES]| {
            (lanes.iter().fold(0, |most, &lane| lane.max(most)) as usize).div_ceil(SLOTS)
        };
        let by_key: Vec<usize> = survivors.iter().map(layers_of).collect();
        let layers = by_key.iter().sum();
        if layers > most_layers {
            return Ok(false);
        }

        let slab = self.slabs.len();
        let has_room = |(_, used): &mut (_, usize)| *used + layers <= most_layers;
        let (slabs, mut used) = self.sections.pop_if(has_room).unwrap_or((slab..slab, 0));
        memory::reserve(&mut self.directory, by_key.len())?;
        for layers in by_key {
            self.directory.push([used as u32, layers as u32]);
            used += layers;
        }
        memory::push(&mut self.sections, (slabs.start..slab + 1, used))?;
        memory::push(&mut self.slabs, Slab { block, depth: depth as usize, layers })?;
        memory::reserve(&mut self.lane_ranges, LANES)?;
        self.lane_ranges.extend(ranges);
        Ok(true)
    }

    /// For each key and lane, the placements that avoid the key's diagonals.
    fn count_survivors(&self, ranges: &[[u32; 2]; LANES], survivors: &mut [[i16; LANES]]) {
        let keys = survivors.len();
        survivors.fill([0; LANES]);
        // A placement survives the key of all diagonals but its own, and every subset of that key.
        for (lane, &[start, end]) in ranges.iter().enumerate() {
            for &own in &self.diagonals[start as usize..end as usize] {
                survivors[!own as usize & (keys - 1)][lane] += 1;
            }
        }
        for bit in (0..keys.ilog2()).map(|bit| 1 << bit) {
            for pair in survivors.chunks_mut(2 * bit) {
                let (without, with) = pair.split_at_mut(bit);
                without
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(with.as_flattened())
                    .for_each(|(sum, more)| *sum += more);
            }
        }
    }
}
