//! Keeps the placements of a list that some queens spare.

use super::vector::{Vector, prefetch};

/// How many placements ahead a list is fetched.
const LOOK_AHEAD: usize = 256;

/// Copies the placements that take none of `diagonals`, and returns their number. `kept` is as long as the list.
#[inline(always)]
pub(super) fn filter<V: Vector>(proof: V::Proof, list: &[u64], diagonals: u64, kept: &mut [u64]) -> usize {
    let ((eights, rest), mut length) = (list.as_chunks::<8>(), 0);
    for placements in eights {
        prefetch(placements.as_ptr().wrapping_add(LOOK_AHEAD));
        length +=
            V::keep(proof, placements, 0, diagonals, &mut kept[length..length + 8].as_chunks_mut().0[0]);
    }
    for &placement in rest {
        kept[length] = placement;
        length += usize::from(placement & diagonals == 0);
    }
    length
}
