//! What the hot loops need of an instruction set.

/// The column sets that one block serves.
pub(crate) const LANES: usize = 64;

/// A byte for each lane, which is what the widest vector holds.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Block(pub(crate) [u8; LANES]);

// SAFETY: it is 64 bytes with no padding, and any bytes make one.
unsafe impl bytemuck::Zeroable for Block {}
// SAFETY: as above.
unsafe impl bytemuck::Pod for Block {}

impl Block {
    pub(crate) const ZERO: Self = Self([0; LANES]);
}

/// A loop that is compiled for each instruction set.
pub(crate) trait Routine {
    type Output;

    /// `V` has 64 lanes, and `Half` 32.
    fn run<V: Vector, Half: Vector<Proof = V::Proof>>(self, proof: V::Proof) -> Self::Output;
}

/// A register of byte lanes. Every method is inlined into a function that enables the instructions.
///
/// A vector can be made only from a proof that the processor has them, so its methods are safe.
pub(crate) trait Vector: Copy {
    type Proof: Copy;
    const LANES: usize;
    /// Whether it is a single register, and not a [`Pair`].
    const IS_REGISTER: bool = true;
    /// Whether the sweep gains enough from a loop for each of its shapes.
    const IS_UNROLLED: bool = true;

    /// Runs `code` in a function of its own, which compiles far more quickly than one that has all loops.
    #[inline(never)]
    fn outlined<T>(_: Self::Proof, code: impl FnOnce() -> T) -> T {
        code()
    }

    /// The first `LANES` bytes.
    fn load(proof: Self::Proof, bytes: &[u8]) -> Self;
    fn store(self, bytes: &mut [u8]);
    fn splat(proof: Self::Proof, byte: u8) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Shifts each little-endian group of eight lanes, by `bits` below 64.
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
    fn count_ones(self) -> Self;
    /// No lane's sum may pass 255.
    fn add(self, other: Self) -> Self;
    /// Whether some lane is 128 or more.
    fn has_top_bit(self) -> bool;
    /// A bit for each lane in which the two differ.
    fn differing(self, other: Self) -> u64;
    /// The lanes of both in turn: those of their lower halves, then those of their upper halves.
    fn zip(self, other: Self) -> [Self; 2];

    /// The same within each group of 16 lanes, which is quicker. A wider vector must replace this.
    #[inline(always)]
    fn zip_groups(self, other: Self) -> [Self; 2] {
        self.zip(other)
    }

    #[inline(always)]
    fn of(proof: Self::Proof, block: &Block) -> Self {
        const { assert!(Self::LANES == LANES) };
        Self::load(proof, &block.0)
    }

    #[inline(always)]
    fn block(self) -> Block {
        let mut block = Block::ZERO;
        self.store(&mut block.0);
        block
    }

    /// Writes `base` plus each of `words` that has a bit in `chosen` to the start of `out`. The rest of it is unspecified.
    #[inline(always)]
    fn write_chosen(_: Self::Proof, words: &Words, mut chosen: u64, base: u64, out: &mut [u64; 64]) {
        // Eight at a time, wanted or not, which saves branches.
        for burst in out.as_chunks_mut::<8>().0 {
            for word in burst {
                *word = base + words.whole[chosen.trailing_zeros() as usize];
                chosen &= chosen.wrapping_sub(1);
            }
            if chosen == 0 {
                break;
            }
        }
    }

    /// Flips the bits `flipped` of each word, and writes those that then have no bit of `barred` to the start of `out`.
    /// Returns their number. Which they are cannot be predicted, so this has no branch.
    #[inline(always)]
    fn keep(_: Self::Proof, words: &[u64; 8], flipped: u64, barred: u64, out: &mut [u64; 8]) -> usize {
        let mut length = 0;
        for word in words.iter().map(|word| word ^ flipped) {
            out[length] = word;
            length += usize::from(word & barred == 0);
        }
        length
    }

    /// A bit for each lane that is not zero.
    #[inline(always)]
    fn occupied(self, proof: Self::Proof) -> u64 {
        self.differing(Self::splat(proof, 0))
    }
}

/// In each lane, transposes the square of bits that has a row in each vector.
#[inline(always)]
pub(super) fn exchange_bits<V: Vector>(proof: V::Proof, rows: &mut [V; 8]) {
    exchange::<V, 1>(V::splat(proof, 0x55), rows);
    exchange::<V, 2>(V::splat(proof, 0x33), rows);
    exchange::<V, 4>(V::splat(proof, 0x0f), rows);
}

/// Exchanges one bit of the row's number with that of the place within a byte. `low` has the places without it.
#[inline(always)]
fn exchange<V: Vector, const BIT: usize>(low: V, rows: &mut [V; 8]) {
    for pair in 0..4 {
        let index = pair / BIT * 2 * BIT + pair % BIT;
        let (lower, upper) = (rows[index], rows[index + BIT]);
        let differing = lower.shift_right(BIT as u32).xor(upper).and(low);
        (rows[index], rows[index + BIT]) =
            (lower.xor(differing.shift_left(BIT as u32)), upper.xor(differing));
    }
}

/// 64 words of five bytes to choose from.
#[derive(Clone)]
pub(crate) struct Words {
    /// The last is for a search that finds no bit.
    whole: [u64; 65],
    /// Each byte of every word.
    pub(super) by_byte: [Block; 5],
}

impl Words {
    pub(crate) const ZERO: Self = Self { whole: [0; _], by_byte: [Block::ZERO; _] };

    #[inline]
    pub(super) fn set(&mut self, index: usize, word: u64) {
        debug_assert!(word >> 40 == 0);
        self.whole[index] = word;
        self.by_byte.iter_mut().zip(word.to_le_bytes()).for_each(|(bytes, byte)| bytes.0[index] = byte);
    }
}

/// Starts to bring a line into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has SSE, and a prefetch of any address is only a hint.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}

/// Two registers as one of twice the width.
#[derive(Clone, Copy)]
pub(super) struct Pair<V>(V, V);

impl<V: Vector> Vector for Pair<V> {
    type Proof = V::Proof;
    const LANES: usize = 2 * V::LANES;
    const IS_REGISTER: bool = false;
    const IS_UNROLLED: bool = V::IS_UNROLLED;

    inlined! {
        fn load(proof: Self::Proof, bytes: &[u8]) -> Self { Self(V::load(proof, bytes), V::load(proof, &bytes[V::LANES..])) }
        fn splat(proof: Self::Proof, byte: u8) -> Self { Self(V::splat(proof, byte), V::splat(proof, byte)) }
        fn and(self, other: Self) -> Self { Self(self.0.and(other.0), self.1.and(other.1)) }
        fn or(self, other: Self) -> Self { Self(self.0.or(other.0), self.1.or(other.1)) }
        fn without(self, other: Self) -> Self { Self(self.0.without(other.0), self.1.without(other.1)) }
        fn xor(self, other: Self) -> Self { Self(self.0.xor(other.0), self.1.xor(other.1)) }
        fn shift_left(self, bits: u32) -> Self { Self(self.0.shift_left(bits), self.1.shift_left(bits)) }
        fn shift_right(self, bits: u32) -> Self { Self(self.0.shift_right(bits), self.1.shift_right(bits)) }
        fn count_ones(self) -> Self { Self(self.0.count_ones(), self.1.count_ones()) }
        fn add(self, other: Self) -> Self { Self(self.0.add(other.0), self.1.add(other.1)) }
        fn has_top_bit(self) -> bool { self.0.or(self.1).has_top_bit() }
        fn differing(self, other: Self) -> u64 { self.0.differing(other.0) | self.1.differing(other.1) << V::LANES }

        fn store(self, bytes: &mut [u8]) {
            self.0.store(bytes);
            self.1.store(&mut bytes[V::LANES..]);
        }

        fn keep(proof: Self::Proof, words: &[u64; 8], flipped: u64, barred: u64, out: &mut [u64; 8]) -> usize {
            V::keep(proof, words, flipped, barred, out)
        }

        fn zip(self, other: Self) -> [Self; 2] {
            let (lower, upper) = (self.0.zip(other.0), self.1.zip(other.1));
            [Self(lower[0], lower[1]), Self(upper[0], upper[1])]
        }

        fn zip_groups(self, other: Self) -> [Self; 2] {
            if Self::LANES <= 16 {
                return self.zip(other);
            }
            let (lower, upper) = (self.0.zip_groups(other.0), self.1.zip_groups(other.1));
            [Self(lower[0], upper[0]), Self(lower[1], upper[1])]
        }
    }

    #[inline(always)]
    fn outlined<T>(proof: Self::Proof, code: impl FnOnce() -> T) -> T {
        V::outlined(proof, code)
    }
}

/// Writes methods of [`Vector`], which must all be inlined.
macro_rules! inlined {
    ($(fn $name:ident $parameters:tt $(-> $output:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name $parameters $(-> $output)? $body
    )*};
}
pub(super) use inlined;

/// The same for those whose bodies are intrinsics.
#[allow(unused_macros, reason = "some architectures have only the portable kernel")]
macro_rules! intrinsics {
    ($(fn $name:ident $parameters:tt $(-> $output:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name $parameters $(-> $output)? {
            // SAFETY: each method takes a proof that the processor has the instructions, or a vector that was
            // made from one. A load or store slices its bytes to length first.
            unsafe { $body }
        }
    )*};
}
#[allow(unused_imports, reason = "as above")]
pub(super) use intrinsics;
