//! Drops the placements that a key queen attacks, and packs the others into fewer layers.

use super::table::{SLOTS, Table};
use crate::split::kernel::vector::{Block, LANES, Routine, Vector};
use crate::{Result, memory};

/// The entries that are held in registers at a time.
const GROUP: usize = 4;

/// Brings slots of one of the parent's layers into a layer of the child.
struct Move {
    /// The slots that it fills.
    slots: Block,
    source: usize,
    shift: u32,
}

/// Working space for [`Narrow`].
#[derive(Default)]
pub(crate) struct Moves {
    /// By the parent's layer, the slots that survive.
    alive: Vec<Block>,
    /// By the child's layer, the slots that are filled so far.
    filled: Vec<Block>,
    /// By the child's layer, the moves into it: those that shift left, and those that shift right.
    into: Vec<[Vec<Move>; 2]>,
}

/// Makes `child` hold the placements that have a bit in both entries `by`, in as few layers as its
/// fullest lane allows. It gets only the entries `keep`.
///
/// The order of a lane's slots is free, so survivors in the lower layers stay where they are, and
/// those above move into the holes. One set of moves serves every entry.
pub(crate) struct Narrow<'a> {
    pub(crate) parent: &'a Table,
    pub(crate) by: [u8; 2],
    pub(crate) keep: &'a [[u8; GROUP]],
    pub(crate) child: &'a mut Table,
    pub(crate) moves: &'a mut Moves,
}

impl Routine for Narrow<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(self, proof: V::Proof) -> Result<()> {
        let Self { parent, by, keep, child, moves } = self;
        let (parent, load) = (
            &parent.layers[..parent.depth],
            #[inline(always)]
            |block: &Block| V::of(proof, block),
        );
        memory::grow(&mut moves.alive, parent.len(), Block::ZERO)?;
        for (layer, alive) in parent.iter().zip(&mut moves.alive) {
            *alive = load(&layer[usize::from(by[0])]).and(load(&layer[usize::from(by[1])])).block();
        }
        let depth = fullest_lane::<V>(proof, &moves.alive[..parent.len()]).div_ceil(SLOTS);
        child.set_depth(depth)?;
        if depth == 0 {
            return Ok(());
        }
        find_moves::<V>(proof, moves, parent.len(), depth)?;

        for (layer, out) in child.layers[..depth].iter_mut().enumerate() {
            let (source, staying, into) = (&parent[layer], load(&moves.alive[layer]), &moves.into[layer]);
            for entries in keep {
                let mut group = [staying; GROUP];
                for (vector, &entry) in group.iter_mut().zip(entries) {
                    *vector = staying.and(load(&source[usize::from(entry)]));
                }
                for (into, is_left) in into.iter().zip([true, false]) {
                    for step in into {
                        let (source, slots) = (&parent[step.source], load(&step.slots));
                        for (vector, &entry) in group.iter_mut().zip(entries) {
                            let moved = load(&source[usize::from(entry)]);
                            let moved = if is_left {
                                moved.shift_left(step.shift)
                            } else {
                                moved.shift_right(step.shift)
                            };
                            *vector = vector.or(moved.and(slots));
                        }
                    }
                }
                for (vector, &entry) in group.into_iter().zip(entries) {
                    out[usize::from(entry)] = vector.block();
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn fullest_lane<V: Vector>(proof: V::Proof, layers: &[Block]) -> usize {
    const LAYERS_IN_A_BYTE: usize = u8::MAX as usize / SLOTS;
    #[inline(always)]
    fn count<V: Vector>(proof: V::Proof, layers: &[Block]) -> [u8; LANES] {
        let mut sum = V::splat(proof, 0);
        for layer in layers {
            sum = sum.add(V::of(proof, layer).count_ones());
        }
        sum.block().0
    }
    if layers.len() <= LAYERS_IN_A_BYTE {
        return count::<V>(proof, layers).into_iter().fold(0, u8::max).into();
    }
    let mut totals = [0u32; LANES];
    for part in layers.chunks(LAYERS_IN_A_BYTE) {
        for (total, count) in totals.iter_mut().zip(count::<V>(proof, part)) {
            *total += u32::from(count);
        }
    }
    totals.into_iter().fold(0, u32::max) as usize
}

/// Finds moves that bring the survivors of the layers from `depth` up into the layers below.
#[inline(always)]
fn find_moves<V: Vector>(
    proof: V::Proof,
    moves: &mut Moves,
    parent_depth: usize,
    depth: usize,
) -> Result<()> {
    memory::grow(&mut moves.filled, depth, Block::ZERO)?;
    while moves.into.len() < depth {
        memory::push(&mut moves.into, Default::default())?;
    }
    let (filled, into) = (&mut moves.filled[..depth], &mut moves.into[..depth]);
    for ((filled, alive), into) in filled.iter_mut().zip(&moves.alive).zip(into.iter_mut()) {
        *filled = V::of(proof, alive).block();
        into.iter_mut().for_each(Vec::clear);
    }
    let mut target = 0;
    for source in depth..parent_depth {
        let mut left = V::of(proof, &moves.alive[source]);
        while left.occupied(proof) != 0 {
            // Each move is made for one survivor, and takes along all others that it happens to fit.
            let lane = left.occupied(proof).trailing_zeros() as usize;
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
            let (up, down) = (shift.max(0) as u32, (-shift).max(0) as u32);
            let slots = left.shift_left(up).shift_right(down).and(V::splat(proof, within_lane));
            let slots = slots.without(V::of(proof, &filled[target]));
            filled[target] = V::of(proof, &filled[target]).or(slots).block();
            left = left.without(slots.shift_right(up).shift_left(down));
            memory::push(
                &mut into[target][usize::from(shift < 0)],
                Move { slots: slots.block(), source, shift: up | down },
            )?;
        }
    }
    Ok(())
}
