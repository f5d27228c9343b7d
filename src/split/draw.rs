//! Picks the work that is timed or surveyed.

use rand_core::Rng;

/// An index drawn in proportion to its size, and one over its chance.
pub(super) fn draw(sizes: impl Iterator<Item = f64> + Clone, random: &mut impl Rng) -> (usize, f64) {
    let total: f64 = sizes.clone().sum();
    let (mut left, mut drawn) = (total * f64::from(random.next_u32()) / 2f64.powi(32), (0, 1.0));
    for (index, size) in sizes.enumerate() {
        (left, drawn) = (left - size, (index, total / size));
        if left < 0.0 {
            break;
        }
    }
    drawn
}
