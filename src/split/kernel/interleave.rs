//! Brings together the counts that several planes have at one place.

use super::vector::{Block, LANES, Routine, Vector, prefetch};

/// The planes that are taken together.
pub(crate) const PLANES: usize = 16;

/// For each of `lines`, which are offsets into the planes, writes each of its 64 bytes from every plane in turn.
pub(crate) struct Interleave<'a> {
    pub(crate) planes: [&'a [u8]; PLANES],
    pub(crate) lines: &'a [usize],
    /// A bit for each half of a line that is needed.
    pub(crate) halves: u8,
    pub(crate) out: &'a mut [[Block; PLANES]],
}

impl Interleave<'_> {
    /// How far apart two neighbouring bytes of a count come to lie.
    pub(crate) const STEP: usize = LANES / PLANES;

    /// Where a byte of a line comes to lie, among the line's 64 groups.
    pub(crate) fn place(byte: usize) -> usize {
        byte % PLANES * Self::STEP + byte / PLANES
    }
}

impl Routine for Interleave<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(self, proof: V::Proof) {
        for (index, (&line, out)) in self.lines.iter().zip(self.out).enumerate() {
            // The planes are far larger than the cache.
            if let Some(&later) = self.lines.get(index + 3) {
                self.planes.iter().for_each(|plane| prefetch(plane.as_ptr().wrapping_add(later)));
            }
            // Wider rows would not fit the registers.
            if V::IS_REGISTER {
                transpose::<V>(proof, &self.planes, line, 0, out);
                continue;
            }
            for half in (0..2).filter(|half| self.halves >> half & 1 == 1) {
                transpose::<Half>(proof, &self.planes, line, half * Half::LANES, out);
            }
        }
    }
}

#[inline(always)]
fn transpose<V: Vector>(
    proof: V::Proof,
    planes: &[&[u8]; PLANES],
    line: usize,
    first: usize,
    out: &mut [Block; PLANES],
) {
    let mut rows = [V::splat(proof, 0); PLANES];
    for (row, plane) in rows.iter_mut().zip(planes) {
        *row = V::load(proof, &plane[line + first..]);
    }
    // Each round of zips moves one bit of the plane's number below those of the byte's.
    for _ in 0..PLANES.ilog2() {
        let before = rows;
        for row in 0..PLANES / 2 {
            [rows[2 * row], rows[2 * row + 1]] = before[row].zip_groups(before[row + PLANES / 2]);
        }
    }
    for (row, out) in rows.into_iter().zip(out) {
        row.store(&mut out.0[first..]);
    }
}
