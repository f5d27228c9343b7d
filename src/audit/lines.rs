//! Sets of lines of one parity, with their words and codes.

use crate::{Result, memory};

/// A set of lines of one parity.
#[derive(Clone, Copy)]
pub(super) struct Set {
    /// A bit for each line of the board.
    pub(super) lines: u32,
    /// X′: the other lines of the parity.
    pub(super) rest: u32,
    pub(super) code: u32,
    /// The code of X*. Only odd boards use it.
    pub(super) mirror_code: u32,
    pub(super) class: u32,
}

/// How a plan finds the class of a word.
pub(super) type Classifier = fn(&Alphabet, u32) -> u32;

/// The lines of one parity as one term sees them. Bit i of a word stands for the line 2i + parity.
pub(super) struct Alphabet {
    size: u32,
    pub(super) parity: u32,
    is_balanced: bool,
    /// The bits of a word, from the outermost line to the innermost.
    inwards: Vec<u32>,
    class: Classifier,
}

impl Alphabet {
    pub(super) fn new(size: u32, parity: u32, is_balanced: bool, class: Classifier) -> Self {
        let mut lines: Vec<u32> = (parity..size).step_by(2).collect();
        lines.sort_by_key(|&x| (x.min(size - 1 - x), x));
        Self { size, parity, is_balanced, inwards: lines.iter().map(|x| x / 2).collect(), class }
    }

    /// How many lines have this parity, which `docs/algorithm.md` calls L.
    pub(super) fn length(&self) -> u32 {
        self.inwards.len() as u32
    }

    pub(super) fn complement(&self, word: u32) -> u32 {
        word ^ self.all()
    }

    pub(super) fn reverse(&self, word: u32) -> u32 {
        word.reverse_bits().unbounded_shr(32 - self.length())
    }

    pub(super) fn rotate(&self, word: u32, by: i32) -> u32 {
        // The one word of no bits is its own rotation.
        let by = by.checked_rem_euclid(self.length() as i32).unwrap_or(0);
        (word << self.length() | word) >> by & self.all()
    }

    /// The other of the two sets C of which a plan keeps one, or `word` itself where all are kept.
    pub(super) fn partner(&self, word: u32) -> u32 {
        match self.size % 2 {
            1 => self.reverse(word),
            _ if self.is_balanced => self.complement(word),
            _ => word,
        }
    }

    pub(super) fn code(&self, word: u32) -> u32 {
        (0..).zip(&self.inwards).map(|(number, bit)| (word >> bit & 1) << number).sum()
    }

    pub(super) fn word(&self, code: u32) -> u32 {
        (0..).zip(&self.inwards).map(|(number, bit)| (code >> number & 1) << bit).sum()
    }

    pub(super) fn set(&self, word: u32) -> Set {
        let lines = |word: u32| (0..self.length()).map(|i| (word >> i & 1) << (2 * i + self.parity)).sum();
        Set {
            lines: lines(word),
            rest: lines(self.complement(word)),
            code: self.code(word),
            mirror_code: self.code(self.reverse(word)),
            class: (self.class)(self, word),
        }
    }

    /// Every set of `queens` lines, by rising code.
    pub(super) fn sets(&self, queens: u32) -> Result<Vec<Set>> {
        let codes = (0..=self.all()).filter(|code| code.count_ones() == queens);
        memory::collect(codes.map(|code| self.set(self.word(code))))
    }

    fn all(&self) -> u32 {
        (1 << self.length()) - 1
    }
}
