//! Brings together the counts that several planes have at one place.

use super::table::LANES;
use super::vector::{Routine, Vector, prefetch};

/// The planes that are taken together.
pub(crate) const PLANES: usize = 16;

/// For each of `lines`, which are offsets into the planes, writes each of its 64 bytes from every plane in turn.
pub(crate) struct Interleave<'a> {
    pub(crate) planes: [&'a [u8]; PLANES],
    pub(crate) lines: &'a [usize],
    /// A bit for each half of a line that is needed.
    pub(crate) halves: u8,
    pub(crate) out: &'a mut [[u8; PLANES]],
}

impl Routine for Interleave<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(self, proof: V::Proof) {
        for (index, (&line, out)) in self.lines.iter().zip(self.out.as_chunks_mut::<LANES>().0).enumerate() {
            // The planes are far larger than the cache.
            if let Some(&later) = self.lines.get(index + 3) {
                self.planes.iter().for_each(|plane| prefetch(plane.as_ptr().wrapping_add(later)));
            }
            for (half, out) in out.as_flattened_mut().chunks_exact_mut(PLANES * Half::LANES).enumerate() {
                if self.halves >> half & 1 == 0 {
                    continue;
                }
                let mut rows = [Half::splat(proof, 0); PLANES];
                for (row, plane) in rows.iter_mut().zip(self.planes) {
                    *row = Half::load(proof, &plane[line + half * Half::LANES..]);
                }
                // Each round of zips moves one bit of the plane's number below those of the byte's.
                for _ in 0..PLANES.ilog2() {
                    let before = rows;
                    for row in 0..PLANES / 2 {
                        [rows[2 * row], rows[2 * row + 1]] = before[row].zip(before[row + PLANES / 2]);
                    }
                }
                for (row, out) in rows.into_iter().zip(out.chunks_exact_mut(Half::LANES)) {
                    row.store(out);
                }
            }
        }
    }
}
