//! Counts the placements of one colour, for many sets of rows and of columns at once.
//!
//! It starts from the list of the placements on the odd rows, and adds the even rows one by one. After each row it
//! has a list for every set of columns that the rows so far can take. A list is made by sieving those with one
//! column fewer. The last two rows are counted without being listed.

use super::keys::Node;
use super::lattice::Lattice;
use super::lines::Set;
use super::queens::{complete, diagonals, ones};
use super::tails::TailCounter;
use super::term::UnitSets;
use crate::runtime::Poll;
use crate::{Result, memory};

/// Lists are sieved in pieces of this many placements.
const PIECE: usize = 256;
/// A key's lists are read only once, so they are counted while this many placements are still in the cache.
const KEY_ROOM: usize = 1 << 14;
/// How many placements are sieved between two looks at the clock.
const POLL_INTERVAL: usize = 1 << 18;

/// The lines that one colour takes, but for the columns of its odd rows.
pub(super) struct Colour {
    size: u32,
    odd_rows: u32,
    even_rows: Vec<u32>,
    tree: Node,
    /// The columns of the even rows.
    lattice: Lattice,
}

impl Colour {
    fn new(size: u32, odd_rows: u32, even_rows: Vec<u32>, columns: Vec<u32>) -> Result<Self> {
        let (tree, lattice) = (Node::tree(size, &even_rows), Lattice::new(size, columns)?);
        Ok(Self { size, odd_rows, even_rows, tree, lattice })
    }

    /// The black queens take a unit's sets themselves.
    pub(super) fn black(unit: &UnitSets, a: &[Set], b: &[Set]) -> Result<Self> {
        let lines = |sets: &[Set]| memory::collect(sets.iter().map(|set| set.lines));
        Self::new(unit.size, unit.c.lines, lines(a)?, lines(b)?)
    }

    /// The white queens take the lines that those leave.
    pub(super) fn white(unit: &UnitSets, a: &[Set], d: &[Set]) -> Result<Self> {
        let rests = |sets: &[Set]| memory::collect(sets.iter().map(|set| set.rest));
        Self::new(unit.size, unit.c.rest, rests(a)?, rests(d)?)
    }

    fn even_queens(&self) -> usize {
        self.even_rows[0].count_ones() as usize
    }
}

/// The lists of one node of the tree, for consecutive parts of the lattice. All its other lists are empty.
#[derive(Clone, Default)]
struct Lists {
    first_part: usize,
    /// Where each list starts in `placements`, and then where the last one ends.
    bounds: Vec<usize>,
    placements: Vec<u64>,
    used: usize,
}

impl Lists {
    fn restart(&mut self, first_part: usize) -> Result<()> {
        (self.first_part, self.used) = (first_part, 0);
        self.bounds.clear();
        self.end_list()
    }

    fn end_list(&mut self) -> Result<()> {
        memory::push(&mut self.bounds, self.used)
    }

    fn of(&self, part: usize) -> &[u64] {
        match part.checked_sub(self.first_part).and_then(|list| self.bounds.get(list..list + 2)) {
            Some(&[start, end]) => &self.placements[start..end],
            _ => &[],
        }
    }

    /// Appends the placements of `piece` that `queen` does not attack, each with that queen. Together with a whole
    /// piece, the lists must fit `room`.
    fn add(&mut self, piece: &[u64], queen: u64, room: usize) -> Result<()> {
        if self.placements.len() < self.used + PIECE {
            memory::grow(&mut self.placements, (2 * self.used + PIECE).min(room), 0)?;
        }
        let (kept, mut length) = (&mut self.placements[self.used..][..PIECE], 0);
        // Each is written, and then overwritten if it is attacked. A branch would be mispredicted too often.
        let mut keep = |placement: u64| {
            kept[length % PIECE] = placement | queen;
            length += usize::from(placement & queen == 0);
        };
        // With eight read ahead, a read seldom waits to learn where a write has gone.
        let (blocks, rest) = piece.as_chunks::<8>();
        blocks.iter().for_each(|&block| block.into_iter().for_each(&mut keep));
        rest.iter().copied().for_each(keep);
        self.used += length;
        Ok(())
    }
}

/// One thread's work on a colour.
pub(super) struct Join<'a> {
    colour: &'a Colour,
    /// The most placements at one node. Counts add up over any parts of the lists, so a node that is full is
    /// worked off and emptied.
    room: usize,
    /// Room for the lists on a path from the root to a key.
    path: Vec<Lists>,
    tails: TailCounter,
    /// By the even rows' columns, and then by those rows. None exceeds 16! 9! < 2^63.
    counts: Vec<u64>,
    unpolled: usize,
    poll: Poll<'a>,
}

impl<'a> Join<'a> {
    /// Its lists take at most `list_bytes`, or a few pieces if that is more.
    pub(super) fn new(colour: &'a Colour, list_bytes: usize, poll: Poll<'a>) -> Result<Self> {
        let nodes = colour.even_queens().saturating_sub(2) + 1;
        Ok(Self {
            colour,
            room: (list_bytes / size_of::<u64>() / nodes).max(2 * PIECE),
            path: vec![Lists::default(); nodes],
            tails: TailCounter::new(colour.size),
            counts: memory::filled(0, colour.lattice.sets().len() * colour.even_rows.len())?,
            unpolled: 0,
            poll,
        })
    }

    /// The colour's counts where its odd rows take `columns`: a list over the sets of even rows, for each set of
    /// their columns in turn.
    pub(super) fn counts(&mut self, columns: u32) -> Result<&[u64]> {
        self.poll.check()?;
        self.counts.fill(0);
        let Colour { size, odd_rows, ref tree, .. } = *self.colour;
        let mut path = std::mem::take(&mut self.path);
        let [root, below @ ..] = &mut path[..] else { unreachable!("a path has a root") };
        root.restart(0)?;
        complete(size, [odd_rows, columns], 0, &mut |placement| {
            self.add(&[placement], 0, (tree, root, 0), below)
        })?;
        root.end_list()?;
        self.work_off(tree, root, below)?;
        self.path = path;
        Ok(&self.counts)
    }

    /// Counts all that grows out of the lists of `node`. `below` is the rest of the path.
    fn work_off(&mut self, node: &Node, lists: &Lists, below: &mut [Lists]) -> Result<()> {
        let Colour { size, ref lattice, ref even_rows, .. } = *self.colour;
        let queens = self.colour.even_queens();
        if queens < 2 {
            return self.backtrack(lists.of(0));
        }
        let placed = queens - 2 - below.len();
        let Some((next, below)) = below.split_first_mut() else {
            for index in (lists.first_part..).take(lists.bounds.len() - 1) {
                let add = |[rows, columns]: [usize; 2], ways: u32| {
                    self.counts[columns * even_rows.len() + rows] += u64::from(ways);
                };
                self.tails.count(lists.of(index), &node.tails, (lattice, lattice.parts[placed][index]), add);
            }
            return Ok(());
        };
        for (row, branch) in &node.branches {
            next.restart(0)?;
            for (index, &part) in lattice.parts[placed + 1].iter().enumerate() {
                for column in ones(part) {
                    let smaller = lattice.index(part ^ 1 << column).map_or(&[][..], |index| lists.of(index));
                    for piece in smaller.chunks(PIECE) {
                        self.add(piece, diagonals(size, *row, column), (branch, next, index), below)?;
                    }
                }
                next.end_list()?;
            }
            self.work_off(branch, next, below)?;
        }
        Ok(())
    }

    /// Sieves `piece` by `queen` into the open list of `node`, which is that of the part `index`.
    #[inline]
    fn add(
        &mut self,
        piece: &[u64],
        queen: u64,
        (node, lists, index): (&Node, &mut Lists, usize),
        below: &mut [Lists],
    ) -> Result<()> {
        self.unpolled += piece.len();
        if self.unpolled > POLL_INTERVAL {
            self.unpolled = 0;
            self.poll.check()?;
        }
        let room = if below.is_empty() { self.room.min(KEY_ROOM) } else { self.room };
        if lists.used + PIECE > room {
            lists.end_list()?;
            self.work_off(node, lists, below)?;
            lists.restart(index)?;
        }
        lists.add(piece, queen, room)
    }

    /// Counts by plain backtracking, where the even rows are too few to have a tail.
    fn backtrack(&mut self, placements: &[u64]) -> Result<()> {
        let Colour { size, ref lattice, ref even_rows, .. } = *self.colour;
        let lines =
            lattice.sets().iter().flat_map(|&columns| even_rows.iter().map(move |&rows| [rows, columns]));
        for (lines, count) in lines.zip(&mut self.counts) {
            for &placement in placements {
                complete(size, lines, placement, &mut |_| {
                    *count += 1;
                    Ok(())
                })?;
            }
        }
        Ok(())
    }
}
