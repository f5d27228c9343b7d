//! Walks the tree of rows for one lane. Each node has a list for every column set of its size.

use super::transfer::Sink;
use super::{Branch, ListJoin};
use crate::runtime::{Instructions, Poll};
use crate::split::cpu::crew::Scratch;
use crate::split::cpu::pages::Pages;
use crate::split::cpu::sampler::{Amount, Sampler};
use crate::split::kernel::lists::{Extend, GROUP, KeyList, LINE_SLOTS, Products, SPILL, Squares, Visits};
use crate::split::kernel::{run, run_scalar};
use crate::split::lattice::{Lattice, Level};
use crate::split::tuning::GROUPS_TOGETHER;
use crate::{Result, memory};

type Line = [u64; LINE_SLOTS];

/// The most lines whose survivors make one list of a key. A longer list is counted in parts.
const KEY_LINES: usize = 512;
/// The room for that list.
const KEY_SLOTS: usize = KEY_LINES * LINE_SLOTS + KeyList::SLACK;
/// About the lines that are visited between two looks at whether to stop.
const LINES_PER_CHECK: usize = 1 << 17;

/// What a thread keeps from one lane to the next.
#[derive(Default)]
pub(crate) struct ListBuffers {
    /// The lists of the nodes on the path from the root, each node's after its parent's.
    lines: Pages,
    starts: Vec<u32>,
    for_keys: KeyBuffers,
}

#[derive(Default)]
struct KeyBuffers {
    visits: Visits,
    lists: Vec<u64>,
    products: Products,
}

/// The lists of one node.
#[derive(Clone, Copy)]
struct Lists<'a> {
    lines: &'a [Line],
    /// The first line of each, and the end of the last.
    starts: &'a [u32],
}

/// Where making a node's lists goes on: a column set, and one of its visits.
type Position = (usize, usize);

pub(super) struct Descent<'a, 'b> {
    lattice: &'a Lattice,
    rank: usize,
    labels: usize,
    groups_together: usize,
    instructions: Instructions,
    sink: &'a mut dyn Sink,
    buffers: &'a mut KeyBuffers,
    sampler: &'a mut Sampler,
    poll: Poll<'b>,
    unchecked_lines: usize,
}

impl Descent<'_, '_> {
    /// Hands `sink` the counts of a lane of this rank, from its padded list of slots.
    pub(super) fn run(
        join: &ListJoin<'_>,
        rank: usize,
        root: &Branch,
        slots: &[u64],
        sink: &mut dyn Sink,
        Scratch { lists: buffers, sampler, .. }: &mut Scratch,
        poll: Poll<'_>,
    ) -> Result<()> {
        let (lattice, labels) = (join.join.layout.lattice()?, join.join.layout.labels_to[rank]);
        let (bytes, group_bytes) = (join.crew.allowance.lists as usize, labels * size_of::<[u16; GROUP]>());
        let groups_together = (bytes / 8 / group_bytes.max(1)).clamp(1, GROUPS_TOGETHER);
        // Each level needs two lines to get on.
        let lines = (bytes / 8 * 7 / size_of::<Line>()).clamp(2 * lattice.levels.len(), Visits::MOST_LINES);
        let lines = buffers.lines.take::<Line>(lines, 0)?;
        memory::grow(
            &mut buffers.starts,
            lattice.levels.iter().map(|level| level.sets_to[rank] + 1).sum(),
            0,
        )?;
        let own = &mut buffers.for_keys;
        memory::grow(&mut own.lists, Extend::MOST_ROWS * KEY_SLOTS, 0)?;
        own.products.prepare(groups_together, labels)?;

        let instructions = join.crew.instructions;
        let mut descent = Descent {
            lattice,
            rank,
            labels,
            groups_together,
            instructions,
            sink,
            buffers: own,
            sampler,
            poll,
            unchecked_lines: 0,
        };
        for part in slots.as_chunks().0.chunks(Visits::MOST_LINES) {
            let parents = Lists { lines: part, starts: &[0, part.len() as u32] };
            descent.below(root, 0, parents, lines, &mut buffers.starts)?;
        }
        Ok(())
    }

    /// Counts all that comes from the lists of a branch, whose children have `size` rows.
    ///
    /// Every count is a sum over slots. So where a child's lists outgrow their share of `lines`, those that are made
    /// are followed down alone, and the others come after them.
    fn below(
        &mut self,
        branch: &Branch,
        size: usize,
        parents: Lists<'_>,
        lines: &mut [Line],
        starts: &mut [u32],
    ) -> Result<()> {
        let (level, levels_left) = (&self.lattice.levels[size], self.lattice.levels.len() - 1 - size);
        if levels_left == 0 {
            return self.count_keys(branch, size, parents);
        }
        let (own_starts, later_starts) = starts.split_at_mut(level.sets_to[self.rank] + 1);
        let turn = self.sampler.begin(branch.below.iter().map(|child| child.1.load as f64));
        for (squares, child) in &branch.below[turn.taken.clone()] {
            let mut next = Some((0, 0));
            while let Some(first) = next {
                let share = lines.len() / levels_left;
                next = self.extend(size, squares, parents, first, &mut lines[..share], own_starts)?;
                let (own, later) = lines.split_at_mut(own_starts[own_starts.len() - 1] as usize);
                if !own.is_empty() {
                    self.below(
                        child,
                        size + 1,
                        Lists { lines: own, starts: own_starts },
                        later,
                        later_starts,
                    )?;
                }
            }
        }
        self.sampler.end(turn);
        Ok(())
    }

    /// Makes the lists of a node from `first` on, as far as `out` holds them. Returns where it has stopped short.
    fn extend(
        &mut self,
        size: usize,
        squares: &Squares,
        parents: Lists<'_>,
        first: Position,
        out: &mut [Line],
        starts: &mut [u32],
    ) -> Result<Option<Position>> {
        let (level, out) = (&self.lattice.levels[size], out.as_flattened_mut());
        let (mut length, mut tested, mut stop, mut done) = (0, 0, None, first.1);
        starts[..=first.0].fill(0);
        for set in first.0..level.sets_to[self.rank] {
            let visits = visits(&mut self.buffers.visits, level, size, set, parents, self.instructions)?;
            while done < visits.len() && stop.is_none() {
                let visits = &visits[done..visits.len().min(done + (out.len() - length) / LINE_SLOTS)];
                stop = visits.is_empty().then_some((set, done));
                let (rows, stride) = (std::slice::from_ref(squares), out.len() - length);
                let out = &mut out[length..];
                length +=
                    run(self.instructions, Extend { lines: parents.lines, visits, rows, out, stride })[0];
                (done, tested) = (done + visits.len(), tested + visits.len());
            }
            if let Some(padding) = out[length..].first_chunk_mut::<LINE_SLOTS>() {
                *padding = [0; LINE_SLOTS];
            } else {
                out[length..].fill(0);
            }
            length = length.next_multiple_of(LINE_SLOTS);
            starts[set + 1] = (length / LINE_SLOTS) as u32;
            if stop.is_some() {
                starts[set + 1..].fill((length / LINE_SLOTS) as u32);
                break;
            }
            self.visited(std::mem::take(&mut done))?;
        }
        self.sampler.add(Amount::Lists, level.sets_to[self.rank] - first.0);
        self.sampler.add(Amount::Tests, tested * LINE_SLOTS);
        self.sampler.add(Amount::Slots, length);
        Ok(stop)
    }

    /// Sibling keys take each column set in turn, so that its parents' lists are fetched once.
    fn count_keys(&mut self, branch: &Branch, size: usize, parents: Lists<'_>) -> Result<()> {
        let (level, endings) = (&self.lattice.levels[size], &self.lattice.endings[self.rank]);
        let together = branch.groups.len().div_ceil(branch.groups.len().div_ceil(self.groups_together));
        for (groups, owners) in branch.groups.chunks(together).zip(branch.owners.chunks(together)) {
            let keys = owners.chunk_by(|x, y| x.key == y.key);
            let (rows, loads): (Vec<_>, Vec<_>) = keys.map(|key| (key[0].squares, key.len())).unzip();
            let at_once = rows.len().div_ceil(rows.len().div_ceil(Extend::MOST_ROWS));
            let (mut tested, mut made, mut multiplied) = (0, 0, 0);
            for set in 0..level.sets_to[self.rank] {
                let KeyBuffers { visits: buffer, lists: out, products } = &mut *self.buffers;
                let (all, ending) =
                    (visits(buffer, level, size, set, parents, self.instructions)?, endings.of(set));
                for visits in all.chunks(KEY_LINES) {
                    let (lines, mut first, mut key) = (parents.lines, 0, 0);
                    for rows in rows.chunks(at_once) {
                        let lengths =
                            run(self.instructions, Extend { lines, visits, rows, out, stride: KEY_SLOTS });
                        for (index, &length) in lengths[..rows.len()].iter().enumerate() {
                            let groups = &groups[first..][..loads[key]];
                            if length > 0 {
                                let slots = &mut out[index * KEY_SLOTS..][..length + KeyList::SLACK];
                                products.add(KeyList { slots, groups, first, ending }, self.instructions)?;
                            }
                            (first, key) = (first + groups.len(), key + 1);
                            (made, multiplied) =
                                (made + length, multiplied + length * groups.len() * ending.0.len());
                        }
                    }
                }
                while let Some([group, set, label]) = products.spills.pop() {
                    self.sink.add_one(owners[group].sets[set], label, SPILL.into());
                }
                let lines = all.len() * rows.len();
                tested += lines;
                self.visited(lines)?;
            }
            for (owner, counters) in owners.iter().zip(self.buffers.products.counters.chunks_mut(self.labels))
            {
                self.sink.add_all(&owner.sets, counters);
                self.sampler.add(Amount::Counts, self.labels * owner.sets.len());
            }
            self.sampler.add(Amount::KeyLists, level.sets_to[self.rank] * rows.len());
            self.sampler.add(Amount::KeyTests, tested * LINE_SLOTS);
            self.sampler.add(Amount::KeySlots, made);
            self.sampler.add(Amount::Products, multiplied * 4 * GROUP);
        }
        Ok(())
    }

    /// Notes that a list is done, and now and then looks whether to stop.
    fn visited(&mut self, lines: usize) -> Result<()> {
        self.unchecked_lines += lines + 8;
        if self.unchecked_lines < LINES_PER_CHECK {
            return Ok(());
        }
        self.unchecked_lines = 0;
        self.poll.check()
    }
}

#[inline(always)]
fn visits<'a>(
    buffer: &'a mut Visits,
    level: &Level,
    size: usize,
    set: usize,
    parents: Lists<'_>,
    instructions: Instructions,
) -> Result<&'a [u32]> {
    let own = &level.parents[set * size..][..size.max(1)];
    run_scalar(
        instructions,
        #[inline(always)]
        || buffer.of(own, parents.starts),
    )
}
