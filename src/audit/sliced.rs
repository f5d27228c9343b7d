//! A short list of placements as sets of bits: for each diagonal, the placements that take it.

/// The most words in a set. A longer list is better made shorter first.
pub(super) const WORDS: usize = 64;

pub(super) struct Sliced {
    /// By diagonal.
    taking: Vec<[u64; WORDS]>,
    /// By placement.
    labels: Vec<u8>,
    /// Words that still have a bit, each with the number of its first placement.
    found: [(u64, usize); WORDS],
}

impl Default for Sliced {
    fn default() -> Self {
        Self { taking: vec![[0; WORDS]; 64], labels: vec![0; 64 * WORDS], found: [(0, 0); WORDS] }
    }
}

impl Sliced {
    /// Takes a list whose labels start at `label_bit`, and makes `all` the set of its placements.
    pub(super) fn fill(&mut self, list: &[u64], label_bit: u32, all: &mut [u64]) {
        for (label, entry) in self.labels.iter_mut().zip(list) {
            *label = entry.unbounded_shr(label_bit) as u8;
        }
        for (word, entries) in list.chunks(64).enumerate() {
            let mut square = [0; 64];
            square[..entries.len()].copy_from_slice(entries);
            transpose(&mut square);
            self.taking.iter_mut().zip(square).for_each(|(set, bits)| set[word] = bits);
            all[word] = u64::MAX >> (64 - entries.len());
        }
    }

    /// Makes `left` those of `alive` that avoid the two diagonals `queen`. Returns whether there are any.
    pub(super) fn sieve(&self, alive: &[u64], queen: u64, left: &mut [u64]) -> bool {
        let mut any = 0;
        for (left, bits) in left.iter_mut().zip(avoiding(&self.taking, alive, queen)) {
            *left = bits;
            any |= bits;
        }
        any != 0
    }

    /// Adds those of `alive` that avoid `queen` to `counts`, by label. Each round takes one bit from
    /// every word, since a loop over a word's bits would be mispredicted.
    pub(super) fn tally(&mut self, alive: &[u64], queen: u64, counts: &mut [u32]) {
        let (found, labels, mut words) = (&mut self.found, &self.labels[..64 * WORDS], 0);
        for (word, bits) in avoiding(&self.taking, alive, queen).enumerate() {
            found[words % WORDS] = (bits, 64 * word);
            words += usize::from(bits != 0);
        }
        while words > 0 {
            for index in 0..std::mem::take(&mut words) {
                let (bits, first) = found[index % WORDS];
                counts[usize::from(labels[first + bits.trailing_zeros() as usize])] += 1;
                found[words % WORDS] = (bits & (bits - 1), first);
                words += usize::from(bits & (bits - 1) != 0);
            }
        }
    }
}

fn avoiding(taking: &[[u64; WORDS]], alive: &[u64], queen: u64) -> impl Iterator<Item = u64> {
    let [one, other] = [queen.trailing_zeros(), queen.ilog2()].map(|diagonal| &taking[diagonal as usize]);
    alive.iter().zip(one).zip(other).map(|((alive, one), other)| alive & !(one | other))
}

/// Exchanges bit `x` of word `y` with bit `y` of word `x`, by swapping ever smaller corners.
fn transpose(square: &mut [u64; 64]) {
    swap_corners::<32>(square);
    swap_corners::<16>(square);
    swap_corners::<8>(square);
    swap_corners::<4>(square);
    swap_corners::<2>(square);
    swap_corners::<1>(square);
}

fn swap_corners<const SIDE: usize>(square: &mut [u64; 64]) {
    let low_bits = u64::MAX / ((1 << SIDE) + 1);
    for words in square.chunks_exact_mut(2 * SIDE) {
        let (upper, lower) = words.split_at_mut(SIDE);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differing = (*upper >> SIDE ^ *lower) & low_bits;
            *upper ^= differing << SIDE;
            *lower ^= differing;
        }
    }
}
