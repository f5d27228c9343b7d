//! Fills one join's planes. It goes down the tree of rows a level at a time, with as many lists as the buffers hold.

use bytemuck::{Pod, Zeroable, bytes_of};

use super::queue::Argument::{Bytes, Memory, Number};
use super::queue::{Buffer, Queue};
use super::records::{Tree, lister};
use super::source::Duty;
use crate::split::{blocks::PlaneMap, join::Join, lattice::Lattice};
use crate::{Result, memory};

/// The slots of a line.
const LINE: usize = 4;
/// The most lines in one part of a root, since a single work-group goes through all of it.
const LONGEST_ROOT: usize = 1 << 15;
/// A work-group takes lists until it has about so much work, of which even an empty list has the second.
const WORK: [usize; 2] = [1 << 14, 400];

/// Consecutive lists of one level, which has so many nodes for each lane and column sets for each node.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Lists {
    first: u32,
    end: u32,
    nodes: u32,
    sets: u32,
}

/// What a kernel is told of the lists that it makes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Step {
    made: Lists,
    parents: Lists,
    /// The lists that one work-group makes.
    run: u32,
    /// The rows of a node.
    size: u32,
    /// Where the level starts among the nodes and in the lattice, and the rank among the endings.
    firsts: [u32; 3],
}

/// What the device holds. Each buffer grows when it must, within its share of the headroom.
#[derive(Default)]
pub(super) struct Buffers {
    /// By colour: the planes, and the lattice's parents, endings and forks.
    pub(super) colours: [[Buffer; 4]; 2],
    /// The bounds and the lines of the roots, and then those of each level above the keys.
    pub(super) lists: Vec<[Buffer; 2]>,
    /// A window's sets of rows and of columns.
    pub(super) window: [Buffer; 2],
    pub(super) total: Buffer,
    nodes: Buffer,
    tails: Buffer,
    lanes: Buffer,
    used: Buffer,
}

pub(super) struct Descent<'a, 'b> {
    pub(super) queue: &'a mut Queue<'b>,
    /// They have the join's lattice and room for its planes. Their total gains all that is added to those.
    pub(super) buffers: &'a mut Buffers,
    pub(super) join: &'a Join<'a>,
    pub(super) tree: &'a Tree,
    /// The most lines in a level's buffer, and in that of the roots.
    pub(super) lines: [usize; 2],
    pub(super) narrow: u32,
}

impl Descent<'_, '_> {
    /// Adds all the counts of a join with one set of odd rows to its planes.
    pub(super) fn run(&mut self, map: &PlaneMap) -> Result<()> {
        let (poll, join, mut lister) = (self.queue.poll, self.join, lister(self.join));
        self.queue.upload(&mut self.buffers.nodes, &self.tree.nodes)?;
        self.queue.upload(&mut self.buffers.tails, &self.tree.tails)?;
        // Lists are numbered in 31 bits, and a level's column sets in 16.
        let most_lanes = (1usize << 15).div_ceil(self.tree.nodes.len());
        for members in map.members.chunk_by(|&x, &y| join.lane(x).rank == join.lane(y).rank) {
            let (rank, mut lanes, mut roots) = (join.lane(members[0]).rank, Vec::new(), Vec::new());
            for &member in members {
                poll.check()?;
                let root = lister.list(join.lane(member).columns, poll)?;
                memory::grow(root, root.len().next_multiple_of(LINE), !0)?;
                // Every count is a sum over slots, so the parts of a root can go as lanes of their own.
                for part in root.as_chunks().0.chunks(LONGEST_ROOT.min(self.lines[1])) {
                    if roots.len() + part.len() > self.lines[1] || lanes.len() == most_lanes {
                        self.count(rank, &std::mem::take(&mut lanes), &std::mem::take(&mut roots))?;
                    }
                    let bounds = [roots.len() as u32, (roots.len() + part.len()) as u32];
                    memory::push(&mut lanes, (map.places[0][member.lane].unwrap_or_default(), bounds))?;
                    part.iter().try_for_each(|&line| memory::push(&mut roots, line))?;
                }
            }
            if !lanes.is_empty() {
                self.count(rank, &lanes, &roots)?;
            }
        }
        Ok(())
    }

    /// Counts some lanes of one rank, each with its place in a plane and its bounds among `roots`.
    fn count(&mut self, rank: usize, lanes: &[(u32, [u32; 2])], roots: &[[u64; LINE]]) -> Result<()> {
        let [bounds, lines] = &mut self.buffers.lists[0];
        self.queue.upload(lines, roots)?;
        self.queue.upload(bounds, &memory::collect(lanes.iter().map(|lane| lane.1))?)?;
        self.queue.upload(&mut self.buffers.lanes, &memory::collect(lanes.iter().map(|lane| lane.0))?)?;
        self.below(rank, 0, Lists { first: 0, end: lanes.len() as u32, nodes: 1, sets: 1 }, roots.len())
    }

    /// Counts all that comes from the lists in the buffer at `depth`, which have so many lines together.
    fn below(&mut self, rank: usize, depth: usize, parents: Lists, lines: usize) -> Result<()> {
        let Lattice { levels, endings } = self.join.layout.lattice()?;
        let (own, size) = (&self.tree.levels[depth], (depth + 1).min(levels.len() - 1));
        let (nodes, sets) = (own.len() as u32, levels[size].sets_to[rank] as u32);
        let first_child = |upper: u32| {
            let earlier =
                self.tree.nodes[own.clone()].partition_point(|node| node.parent < upper % parents.nodes);
            (upper / parents.nodes * nodes + earlier as u32) * sets
        };
        let (first, end) =
            (first_child(parents.first / parents.sets), first_child(parents.end.div_ceil(parents.sets)));
        let first_parent = levels[..size].iter().map(|level| level.parents.len()).sum();
        let first_ending = endings[..rank].iter().map(|rank| rank.by_set.len()).sum();
        let firsts = [own.start, first_parent, first_ending].map(|first| first as u32);
        let tested = size.max(1) * lines / (parents.end - parents.first) as usize;
        let (made, work) = (Lists { first, end, nodes, sets }, WORK[1] + LINE * tested);
        let mut step = Step { made, parents, run: WORK[0].div_ceil(work) as u32, size: size as u32, firsts };
        if depth + 1 == self.tree.levels.len() {
            return self.launch(depth, &step, work, None);
        }
        // About a third of the tested lines survive. Lists that outgrow their buffer are made again, half as many at
        // a time. One alone always fits, as its parents lie in a buffer that is no larger.
        let mut lines_each = 1 + tested / 3;
        while step.made.first < end {
            let last = end.min(step.made.first + (self.lines[0] / lines_each).max(1) as u32);
            step.made.end = if last - last % sets > step.made.first { last - last % sets } else { last };
            let lists = (step.made.end - step.made.first) as usize;
            let room = (2 * lists * lines_each).next_power_of_two().min(self.lines[0]);
            for (buffer, bytes) in self.buffers.lists[depth + 1].iter_mut().zip([8, 8 * LINE]) {
                self.queue.reserve(buffer, bytes * room)?;
            }
            self.queue.upload(&mut self.buffers.used, &[0u32; 2])?;
            self.launch(depth, &step, work, Some(room as u32))?;
            match self.queue.read::<[u32; 2]>(&self.buffers.used, 0)? {
                [0, 0] => {}
                [lines, 0] => self.below(rank, depth + 1, step.made, lines as usize)?,
                _ if lines_each >= self.lines[0] => {
                    return Err(self.queue.found.fault("finds no room for one list"));
                }
                _ => (lines_each, step.made.end) = (2 * lines_each, step.made.first),
            }
            step.made.first = step.made.end;
        }
        Ok(())
    }

    /// Makes a step's lists, with so much work each: in a buffer with `room` for them, or else to count them.
    fn launch(&mut self, depth: usize, step: &Step, work: usize, room: Option<u32>) -> Result<()> {
        let Buffers { colours, lists, nodes, tails, lanes, used, total, .. } = &*self.buffers;
        let ([planes, lattice, endings, forks], [bounds, lines]) =
            (&colours[self.join.frame.colour], &lists[depth]);
        let mut buffers: Vec<&Buffer> = vec![nodes, lattice, bounds, lines];
        let (duty, numbers) = if let Some(room) = room {
            buffers.extend(lists[depth + 1].iter().chain([used]));
            (Duty::Extend, vec![room])
        } else {
            buffers.extend([endings, forks, tails, lanes, planes, total]);
            (Duty::Multiply, vec![self.tree.tails.len() as u32, self.narrow])
        };
        let mut arguments = vec![Bytes(bytes_of(step))];
        arguments.extend(buffers.into_iter().map(Memory).chain(numbers.into_iter().map(Number)));
        let groups = (step.made.end - step.made.first).div_ceil(step.run) as usize;
        // SAFETY: the step's lists are those of the lanes, the tree and the lattice that were sent, its parents are in
        // their buffer, `extend` keeps within its room, and the planes have each lane's count for all its labels.
        unsafe { self.queue.run(duty, [groups, work * step.run as usize], &arguments) }
    }
}
