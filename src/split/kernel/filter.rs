//! Keeps the placements of a list that some queens spare.

use super::vector::{Routine, Vector, prefetch};

/// How many placements ahead a list is fetched.
const LOOK_AHEAD: usize = 256;

/// Copies the placements that take none of `diagonals`, and returns their number. Whether one does cannot be
/// predicted, so this has no branch.
///
/// The first list has the placements, and any other a word that goes with each.
pub(crate) struct Filter<'a, const LISTS: usize> {
    pub(crate) lists: [&'a [u64]; LISTS],
    pub(crate) diagonals: u64,
    /// Each at least as long as its list.
    pub(crate) kept: [&'a mut [u64]; LISTS],
}

impl<const LISTS: usize> Routine for Filter<'_, LISTS> {
    type Output = usize;

    #[inline(always)]
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(self, proof: V::Proof) -> usize {
        let Self { lists, diagonals, mut kept } = self;
        let ((eights, rest), mut length) = (lists[0].as_chunks::<8>(), 0);
        for (index, placements) in eights.iter().enumerate() {
            prefetch(placements.as_ptr().wrapping_add(LOOK_AHEAD));
            let chosen = V::disjoint(proof, placements, diagonals);
            for (list, kept) in lists.iter().zip(&mut kept) {
                V::compress(
                    proof,
                    &list.as_chunks().0[index],
                    chosen,
                    &mut kept[length..length + 8].as_chunks_mut().0[0],
                );
            }
            length += chosen.count_ones() as usize;
        }
        for (placement, index) in rest.iter().zip(8 * eights.len()..) {
            for (list, kept) in lists.iter().zip(&mut kept) {
                kept[length] = list[index];
            }
            length += usize::from(placement & diagonals == 0);
        }
        length
    }
}
