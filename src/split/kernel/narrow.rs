//! Derives one table from another.

use super::vector::Vector;
use super::{Block, LANES, SLOTS, Table};
use crate::{Result, memory};

/// A narrowed table's width is a multiple of this.
pub(crate) const WIDTH_STEP: usize = 8;

/// Turns a table of diagonals into one of squares, each given as its two diagonals.
#[inline(always)]
pub(super) fn expand<V: Vector>(diagonals: &Table, cells: &[[u8; 2]], out: &mut Table) -> Result<()> {
    out.reshape(diagonals.depth, cells.len())?;
    for layer in 0..diagonals.depth {
        let entries = diagonals.layer(layer);
        for (entry, &[first, second]) in out.layer_mut(layer).iter_mut().zip(cells) {
            *entry = V::of(&entries[usize::from(first)]).and(V::of(&entries[usize::from(second)])).block();
        }
    }
    Ok(())
}

/// Brings slots of one of the parent's layers into a layer of the child.
struct Move {
    /// The slots that it fills.
    slots: Block,
    source: usize,
    rotation: u32,
}

/// Working space for [`narrow`].
#[derive(Default)]
pub(crate) struct Moves {
    /// By the parent's layer, the slots that survive.
    alive: Vec<Block>,
    /// By the child's layer, the slots that are filled so far.
    filled: Vec<Block>,
    /// By the child's layer, the moves into it.
    into: Vec<Vec<Move>>,
}

/// Makes `child` hold the placements that have a bit in all the entries `by`, in as few layers as its
/// fullest lane allows, with the entries `keep`.
///
/// The order of a lane's slots is free, so survivors in the lower layers stay where they are, and
/// those above move into the holes. One plan of moves serves every entry.
#[inline(always)]
pub(super) fn narrow<V: Vector, const GROUP: usize>(
    parent: &Table,
    by: &[u8],
    keep: &[u8],
    child: &mut Table,
    moves: &mut Moves,
) -> Result<()> {
    memory::grow(&mut moves.alive, parent.depth, Block::ZERO)?;
    for (layer, alive) in moves.alive[..parent.depth].iter_mut().enumerate() {
        let mut slots = V::splat(!0);
        for &entry in by {
            slots = slots.and(V::of(&parent.layer(layer)[usize::from(entry)]));
        }
        *alive = slots.block();
    }
    let depth = fullest_lane::<V>(&moves.alive[..parent.depth]).div_ceil(SLOTS);
    child.reshape(depth, keep.len())?;
    if depth == 0 {
        return Ok(());
    }
    plan::<V>(moves, parent.depth, depth)?;

    let (groups, rest) = keep.as_chunks::<GROUP>();
    assert!(
        rest.is_empty() && keep.iter().fold(0, |most, &entry| most.max(usize::from(entry))) < parent.width
    );
    for layer in 0..depth {
        for (entries, out) in groups.iter().zip(child.layer_mut(layer).as_chunks_mut::<GROUP>().0) {
            let (source, staying) = (parent.layer(layer), V::of(&moves.alive[layer]));
            let mut group = [staying; GROUP];
            for (vector, &entry) in group.iter_mut().zip(entries) {
                // SAFETY: every entry of `keep` is below the parent's width, as asserted above.
                *vector = staying.and(V::of(unsafe { source.get_unchecked(usize::from(entry)) }));
            }
            for step in &moves.into[layer] {
                let (source, slots) = (parent.layer(step.source), V::of(&step.slots));
                for (vector, &entry) in group.iter_mut().zip(entries) {
                    // SAFETY: as above.
                    let moved =
                        V::of(unsafe { source.get_unchecked(usize::from(entry)) }).rotate(step.rotation);
                    *vector = vector.or(moved.and(slots));
                }
            }
            for (out, vector) in out.iter_mut().zip(group) {
                *out = vector.block();
            }
        }
    }
    Ok(())
}

#[inline(always)]
fn fullest_lane<V: Vector>(layers: &[Block]) -> usize {
    const LAYERS_IN_A_BYTE: usize = u8::MAX as usize / SLOTS;
    #[inline(always)]
    fn count<V: Vector>(layers: &[Block]) -> [u8; LANES] {
        let mut sum = V::splat(0);
        for layer in layers {
            sum = sum.add(V::of(layer).count_ones());
        }
        sum.block().0
    }
    if layers.len() <= LAYERS_IN_A_BYTE {
        return count::<V>(layers).into_iter().fold(0, u8::max).into();
    }
    let mut totals = [0u32; LANES];
    for part in layers.chunks(LAYERS_IN_A_BYTE) {
        for (total, count) in totals.iter_mut().zip(count::<V>(part)) {
            *total += u32::from(count);
        }
    }
    totals.into_iter().fold(0, u32::max) as usize
}

/// Finds moves that bring the survivors of the layers from `depth` up into the layers below.
#[inline(always)]
fn plan<V: Vector>(moves: &mut Moves, parent_depth: usize, depth: usize) -> Result<()> {
    memory::grow(&mut moves.filled, depth, Block::ZERO)?;
    while moves.into.len() < depth {
        memory::push(&mut moves.into, Vec::new())?;
    }
    let (filled, into) = (&mut moves.filled[..depth], &mut moves.into[..depth]);
    for ((filled, alive), into) in filled.iter_mut().zip(&moves.alive).zip(into.iter_mut()) {
        *filled = V::of(alive).block();
        into.clear();
    }
    let mut target = 0;
    for source in depth..parent_depth {
        let mut left = V::of(&moves.alive[source]);
        while left.occupied() != 0 {
            // Each move is made for one survivor, and takes along all others that it happens to fit.
            let lane = left.occupied().trailing_zeros() as usize;
            // The lane has a hole, since `depth` layers hold the fullest one.
            loop {
                target = if target + 1 == depth { 0 } else { target + 1 };
                if filled[target].0[lane] != !0 {
                    break;
                }
            }
            let (survivors, holes) = (left.block().0[lane], !filled[target].0[lane]);
            let shift = if survivors & holes != 0 {
                0
            } else {
                holes.trailing_zeros() as i32 - survivors.trailing_zeros() as i32
            };
            let within_lane = (0xff00_u32 >> (8 - shift)) as u8;
            let rotation = shift.rem_euclid(64) as u32;
            let slots = left.rotate(rotation).and(V::splat(within_lane)).without(V::of(&filled[target]));
            filled[target] = V::of(&filled[target]).or(slots).block();
            left = left.without(slots.rotate((64 - rotation) % 64));
            memory::push(&mut into[target], Move { slots: slots.block(), source, rotation })?;
        }
    }
    Ok(())
}
