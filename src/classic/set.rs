//! Sets of rows or diagonals: a machine word where the board fits one, and a tree where it does not.

use std::collections::BTreeSet;

/// A set of small numbers.
pub(super) trait NumberSet: Clone + Default {
    fn contains(&self, member: u32) -> bool;
    fn with(self, member: u32) -> Self;
    fn remove(&mut self, member: u32);
    /// Removes the least member, and returns it and the set of it alone.
    fn pop_first(&mut self) -> Option<(u32, Self)>;
    fn is_empty(&self) -> bool;
    fn union(&self, other: &Self) -> Self;
    fn minus(&self, other: &Self) -> Self;
    /// Every member plus `distance`. Those past the board may drop out.
    fn raised(&self, distance: u32) -> Self;
    /// Every member minus `distance`. Those below 0 drop out.
    fn lowered(&self, distance: u32) -> Self;
}

macro_rules! word_set {
    ($word:ty) => {
        impl NumberSet for $word {
            fn contains(&self, member: u32) -> bool {
                self >> member & 1 == 1
            }

            fn with(self, member: u32) -> Self {
                self | 1 << member
            }

            fn remove(&mut self, member: u32) {
                *self &= !(1 << member);
            }

            fn pop_first(&mut self) -> Option<(u32, Self)> {
                let first = (*self != 0).then(|| (self.trailing_zeros(), *self & self.wrapping_neg()))?;
                *self &= *self - 1;
                Some(first)
            }

            fn is_empty(&self) -> bool {
                *self == 0
            }

            fn union(&self, other: &Self) -> Self {
                self | other
            }

            fn minus(&self, other: &Self) -> Self {
                self & !other
            }

            fn raised(&self, distance: u32) -> Self {
                self << distance
            }

            fn lowered(&self, distance: u32) -> Self {
                self >> distance
            }
        }
    };
}

word_set!(u64);
word_set!(u128);

impl NumberSet for BTreeSet<u32> {
    fn contains(&self, member: u32) -> bool {
        Self::contains(self, &member)
    }

    fn with(mut self, member: u32) -> Self {
        self.insert(member);
        self
    }

    fn remove(&mut self, member: u32) {
        Self::remove(self, &member);
    }

    fn pop_first(&mut self) -> Option<(u32, Self)> {
        Self::pop_first(self).map(|first| (first, Self::from([first])))
    }

    fn is_empty(&self) -> bool {
        Self::is_empty(self)
    }

    fn union(&self, other: &Self) -> Self {
        self | other
    }

    fn minus(&self, other: &Self) -> Self {
        self - other
    }

    fn raised(&self, distance: u32) -> Self {
        self.iter().map(|member| member + distance).collect()
    }

    fn lowered(&self, distance: u32) -> Self {
        self.iter().filter_map(|member| member.checked_sub(distance)).collect()
    }
}
