//! A block of nodes, one array for each field.

use crate::{Result, memory};

/// Room past a block's size: 64 for the children of one more word of parents, and 64 for the whole
/// vectors that are read and written at the end.
pub(in crate::backtrack) const SLACK: usize = 128;

/// The word that holds one node's set of rows.
pub(in crate::backtrack) trait RowMask:
    Copy + Default + Send + Into<u32> + 'static
{
    const BITS: usize = 8 * size_of::<Self>();

    fn narrow(wide: u32) -> Self;
}

impl RowMask for u16 {
    #[inline(always)]
    fn narrow(wide: u32) -> Self {
        wide as Self
    }
}

impl RowMask for u32 {
    #[inline(always)]
    fn narrow(wide: u32) -> Self {
        wide
    }
}

#[derive(Clone, Copy)]
pub(super) enum Field {
    /// The rows with no queen.
    Rows,
    /// The rows of the node's next column that earlier queens attack along each kind of diagonal.
    Rising,
    Falling,
    /// The rows that can take the next column's queen. Only a root may have none.
    Open,
    /// The node's bit in the open rows of the block above: its parent times `RowMask::BITS`, plus its row.
    Origin,
}

pub(super) const FIELDS: usize = 5;

pub(in crate::backtrack) struct NodeBlock<L> {
    lanes: Vec<L>,
    /// The number of nodes at which it counts as full.
    pub(super) size: usize,
    pub(super) len: usize,
    /// The nodes before this one have had their children made.
    pub(super) next: usize,
}

impl<L: RowMask> NodeBlock<L> {
    pub(in crate::backtrack) fn bytes(size: usize) -> usize {
        FIELDS * (size + SLACK) * size_of::<L>()
    }

    pub(in crate::backtrack) fn new(size: usize) -> Result<Self> {
        assert!((size + SLACK) * L::BITS <= 1 << 16, "an origin must fit 16 bits");
        Ok(Self { lanes: memory::filled(L::default(), FIELDS * (size + SLACK))?, size, len: 0, next: 0 })
    }

    /// Makes it hold one node, whose queens' attacks are already in each column's [`Ahead`].
    pub(in crate::backtrack) fn set_root(&mut self, rows: u32, open: u32) {
        for (field, value) in
            [(Field::Rows, rows), (Field::Rising, 0), (Field::Falling, 0), (Field::Open, open)]
        {
            self.field_mut(field)[0] = L::narrow(value);
        }
        self.seal(1);
    }

    pub(in crate::backtrack) fn is_spent(&self) -> bool {
        self.next >= self.len
    }

    pub(in crate::backtrack) fn open(&self) -> &[L] {
        &self.field(Field::Open)[..self.len]
    }

    pub(in crate::backtrack) fn origins(&self) -> &[L] {
        &self.field(Field::Origin)[..self.len]
    }

    /// Ends the block after `len` new nodes. Open rows are read up to 16 at a time, so zeros follow them.
    #[inline(always)]
    pub(super) fn seal(&mut self, len: usize) {
        self.field_mut(Field::Open)[len..len + 16].fill(L::default());
        (self.len, self.next) = (len, 0);
    }

    #[inline(always)]
    pub(super) fn field(&self, field: Field) -> &[L] {
        &self.lanes[field as usize * (self.size + SLACK)..][..self.size + SLACK]
    }

    fn field_mut(&mut self, field: Field) -> &mut [L] {
        &mut self.lanes[field as usize * (self.size + SLACK)..][..self.size + SLACK]
    }

    /// The start of each field's `size + SLACK` lanes, in the order of [`Field`].
    #[inline(always)]
    pub(super) fn pointers(&mut self) -> [*mut L; FIELDS] {
        let start = self.lanes.as_mut_ptr();
        std::array::from_fn(|field| start.wrapping_add(field * (self.size + SLACK)))
    }
}

/// A column still to fill. Narrow lanes have their value twice, since a load can broadcast 32 bits.
#[derive(Clone, Copy)]
pub(in crate::backtrack) struct Ahead {
    /// Its distance from the free column before it.
    pub(super) gap: u32,
    /// The rows that it allows.
    pub(super) open: u32,
}

impl Ahead {
    pub(in crate::backtrack) fn new<L: RowMask>(gap: u32, open: u32) -> Self {
        let copies = if L::BITS == 16 { 0x1_0001 } else { 1 };
        Self { gap: gap * copies, open: open * copies }
    }
}
