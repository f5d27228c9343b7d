//! Computes the sums of strips on one queue of a device, tile by tile. It lives on a thread that may call the driver.

use std::cell::Cell;

use super::descent::{Buffers, Descent};
use super::queue::Argument::{Memory, Number};
use super::queue::{Program, Queue};
use super::records::{Tree, care, endings};
use super::room::Headroom;
use super::source::{Duty, SPREAD, STRETCH};
use crate::runtime::Poll;
use crate::split::blocks::{ColumnSet, PlaneMap};
use crate::split::tile::{Outcome, Tile, Width, each_tile};
use crate::split::{join::Join, lattice::TAIL, state::Spot};
use crate::{Result, memory, plan::Strip};

/// One join's planes are interleaved: a count is at its lane's and label's place times the sets, plus its set's.
#[derive(Default)]
struct Planes {
    lanes: Vec<Option<u32>>,
    sets: Vec<u32>,
}

pub(super) struct Worker<'a> {
    buffers: Buffers,
    queue: Queue<'a>,
    headroom: Headroom,
    /// 1 while counts have 16 bits, and 0 while they have 32.
    narrow: u32,
}

impl<'a> Worker<'a> {
    pub(super) fn new(program: &'a Program<'a>, headroom: Headroom, poll: Poll<'a>) -> Result<Self> {
        Ok(Self { buffers: Buffers::default(), queue: Queue::new(program, poll)?, headroom, narrow: 1 })
    }

    /// Each window's sum, from planes that start with this width. Both colours must have keys.
    pub(super) fn sums(&mut self, strip: Strip<'_>, width: Width) -> Result<Vec<u128>> {
        let (room, refusal) = (Cell::new(self.headroom), Cell::new(None));
        let fit = |strip, width| room.get().cut(strip, width).map_err(|own| refusal.take().unwrap_or(own));
        let mut sums = vec![0; strip.windows.len()];
        each_tile(strip, width, self.queue.poll, &|_| (), &fit, &mut |tile, width, _| {
            self.narrow = u32::from(width == Width::Short);
            match self.of_tile(tile) {
                Ok(Some(own)) => sums.iter_mut().zip(own).for_each(|(sum, own)| *sum += own),
                Ok(None) if width == Width::Short => return Ok(Outcome::TooNarrow),
                Ok(None) => return Err(self.queue.found.fault("holds less than it added, even in 32 bits")),
                Err(error) if self.queue.has_refused.take() => {
                    (self.buffers, self.headroom.device) = (Buffers::default(), self.headroom.device / 2.0);
                    room.set(self.headroom);
                    refusal.set(Some(error));
                    return Ok(Outcome::TooLarge);
                }
                Err(error) => return Err(error),
            }
            Ok(Outcome::Done)
        })?;
        Ok(sums)
    }

    /// Each window's sum, or `None` if a count does not fit.
    fn of_tile(&mut self, tile @ Tile { strip, layouts, spans }: &Tile<'_>) -> Result<Option<Vec<u128>>> {
        for ((buffers, layout), counts) in self.buffers.colours.iter_mut().zip(layouts).zip(tile.room()) {
            let (lattice, (endings, forks)) = (layout.lattice()?, endings(layout.lattice()?)?);
            let parents = lattice.levels.iter().flat_map(|level| &level.parents);
            let parents = memory::collect(parents.map(|parent| [parent.index, parent.column.into()]))?;
            self.queue.reserve(&mut buffers[0], counts * (4 >> self.narrow))?;
            self.queue.upload(&mut buffers[1], &parents)?;
            self.queue.upload(&mut buffers[2], &endings)?;
            self.queue.upload(&mut buffers[3], &forks)?;
        }
        let levels = (strip.queens[0][0].max(strip.queens[1][0]) - TAIL).max(1) as usize;
        if self.buffers.lists.len() != levels {
            self.buffers.lists = memory::collect((0..levels).map(|_| Default::default()))?;
        }
        self.queue.upload(&mut self.buffers.total, &[0u32; 4 * SPREAD])?;
        let spots = Spot::some_of(strip, care(strip) * strip.windows.len() as f64, self.queue.poll)?;
        let (mut planes, mut sums) = (<[Planes; 2]>::default(), Vec::new());
        for index in 0..strip.windows.len() {
            for (planes, spans) in planes.iter_mut().zip(spans) {
                let Some(span) = spans.iter().find(|span| span.windows.start == index) else { continue };
                let Some(filled) = self.fill(&span.joins[0], care(strip))? else { return Ok(None) };
                *planes = filled;
            }
            sums.push(self.combine(tile, index, &planes, &spots)?);
        }
        Ok(Some(sums))
    }

    /// Computes the planes of a join, with so much [`care`]. `None` if a count does not fit.
    fn fill(&mut self, join: &Join<'_>, care: f64) -> Result<Option<Planes>> {
        let (map, counts) = (PlaneMap::whole(join)?, PlaneMap::length(join) * join.even_rows.len());
        let lanes = memory::copied(&map.places[0])?;
        if counts == 0 {
            return Ok(Some(Planes { lanes, sets: Vec::new() }));
        }
        let (tree, lines) =
            (Tree::new(join, care, self.queue.poll)?, self.headroom.lines(self.buffers.lists.len()));
        self.sweep(Duty::Clear, join.frame.colour, counts)?;
        let Self { buffers, queue, narrow, .. } = self;
        Descent { queue, buffers, join, tree: &tree, lines, narrow: *narrow }.run(&map)?;
        let added = self.take_total()?;
        // A counter that overflows loses more than its neighbour gains, so the two totals then differ.
        self.sweep(Duty::Tally, join.frame.colour, counts)?;
        Ok((self.take_total()? == added).then_some(Planes { lanes, sets: tree.order }))
    }

    /// Clears or sums the first `counts` of a colour.
    fn sweep(&mut self, duty: Duty, colour: usize, counts: usize) -> Result<()> {
        let (planes, total) = (Memory(&self.buffers.colours[colour][0]), Memory(&self.buffers.total));
        let arguments = [Number(counts as u32), Number(self.narrow), planes, total];
        // SAFETY: the planes have room for so many counts, and both kernels stop at their end.
        unsafe { self.queue.run(duty, [counts.div_ceil(STRETCH), STRETCH], &arguments) }
    }

    /// What kernels have added to the total, which starts again from zero.
    fn take_total(&mut self) -> Result<u128> {
        let words: [u32; 4 * SPREAD] = self.queue.read(&self.buffers.total, 0)?;
        self.queue.upload(&mut self.buffers.total, &[0u32; 4 * SPREAD])?;
        let parts = words.iter().enumerate().map(|(index, &word)| u128::from(word) << (index / SPREAD * 32));
        Ok(parts.fold(0, u128::wrapping_add))
    }

    /// A window's sum, once its spots have shown the counts that backtracking found.
    fn combine(&mut self, tile: &Tile, index: usize, planes: &[Planes; 2], spots: &[Spot]) -> Result<u128> {
        let (window, [black, white]) = (&tile.strip.windows[index], &tile.layouts);
        let seats = tile.spans.each_ref().map(|all| all.iter().flat_map(|span| &span.seats).nth(index));
        let set =
            |colour: usize, a| seats[colour].map_or(0, |seat| planes[colour].sets[seat.planes[a] as usize]);
        let b = ColumnSet::all(&window.factors[0], &planes[1].lanes, white, black)?;
        let d = ColumnSet::all(&window.factors[1], &planes[0].lanes, black, white)?;
        let Buffers { colours, total, window: [rows, columns], .. } = &mut self.buffers;
        for spot @ &Spot { state, colour, .. } in spots.iter().filter(|spot| spot.state.window == index) {
            let [label, lane] = [colour, 1 - colour].map(|parity| {
                let all = [&b, &d][parity];
                all[all.partition_point(|set| usize::from(set.index) < state.sets[1 + parity])]
            });
            let place = (lane.place as usize + label.row(lane.pose)) * planes[colour].sets.len();
            let place = place + set(colour, state.sets[0]) as usize;
            let word: u32 = self.queue.read(&colours[colour][0], place >> self.narrow)?;
            let count = if self.narrow == 1 { word >> (place % 2 * 16) & 0xffff } else { word };
            spot.disagreement(count.into()).map_or(Ok(()), |sign| Err(self.queue.found.fault(&sign)))?;
        }
        if b.is_empty() || d.is_empty() || window.even_rows.iter().all(|set| set.1 == 0) {
            return Ok(0);
        }
        let weighted = window.even_rows.iter().enumerate().filter(|(_, set)| set.1 > 0);
        let a = memory::collect(weighted.map(|(a, &(_, weight))| [set(0, a), set(1, a), weight]))?;
        let record = |&ColumnSet { place, pose, factor: [one, other], labels, .. }: &ColumnSet| {
            [[place, pose.into(), one.into(), other.into()], bytemuck::cast(labels)]
        };
        self.queue.upload(rows, &a)?;
        self.queue.upload(columns, &memory::collect(b.iter().chain(&d).map(record))?)?;
        let sets = [a.len(), b.len(), d.len(), planes[0].sets.len(), planes[1].sets.len()];
        let buffers = [&*rows, columns, &colours[0][0], &colours[1][0], total].map(Memory);
        let arguments =
            [&sets.map(|sets| Number(sets as u32))[..], &[Number(self.narrow)], &buffers].concat();
        // SAFETY: each group has a set B, and the places and labels of sets with a weight lie within the planes.
        unsafe { self.queue.run(Duty::Combine, [b.len(), d.len() * (a.len() + 32)], &arguments) }?;
        self.take_total()
    }
}
