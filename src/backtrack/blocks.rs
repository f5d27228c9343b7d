//! Left-to-right search on blocks of nodes, in vector lanes, for boards up to n = 32.
//!
//! Each depth holds one block. A step turns the next nodes of one block into the block below, children
//! in the order of their parents and rows, so solutions come in lexicographic order with no sort.
//! A node names its parent, whose block stays until all below it is done, so it carries no path.

use super::bitboard::{Bitboard, Mask, Subproblem};
use super::kernel::{Ahead, Expandable, Expander, NodeBlock, SLACK};
use super::walker::{STINT_COST, SolutionBuffer, Stint, Walker};
use crate::runtime::Instructions;
use crate::{Kernel, Result, memory};

pub(super) struct BlockSearch<L> {
    expander: Expander<L>,
    child_cost: f64,
    /// `blocks[d]` holds nodes with a queen in each of the first `d` of `columns`.
    blocks: Vec<NodeBlock<L>>,
    /// The number of blocks that are in use.
    depth: usize,
    /// The start's free columns, and what each of them allows.
    columns: Vec<usize>,
    ahead: Vec<Ahead>,
    placed: [u8; 32],
    /// While solutions are written, each one's node at some depth.
    ancestors: Vec<u16>,
}

/// Whether a block search can search this bitboard.
pub(super) fn suits(bitboard: &Bitboard) -> bool {
    // Below five columns there is too little to fill a vector.
    bitboard.size <= 32 && bitboard.columns.len() >= 5
}

/// About the nanoseconds that a block search spends on one child.
pub(super) fn child_cost(bitboard: &Bitboard, kernel: Kernel) -> f64 {
    let narrow = match kernel {
        Kernel::Avx512 => 0.5,
        Kernel::Avx2 => 1.2,
        Kernel::Neon => 2.0,
        #[cfg(target_feature = "simd128")]
        Kernel::Simd128 => 3.0,
        Kernel::Portable => 6.0,
    };
    if bitboard.size <= 16 { narrow } else { 2.0 * narrow }
}

/// The nodes in a block. Small searches take small ones, which are quicker to set up.
fn block_size<L>(bitboard: &Bitboard) -> usize {
    match bitboard.columns.len() {
        ..=8 => 128,
        9..=11 => 512,
        _ => 4096 / size_of::<L>(),
    }
}

impl<L: Expandable> BlockSearch<L> {
    pub(super) fn bytes(bitboard: &Bitboard) -> usize {
        (bitboard.columns.len() + 1) * NodeBlock::<L>::bytes(block_size::<L>(bitboard))
    }

    pub(super) fn new(bitboard: &Bitboard, kernel: Instructions) -> Result<Self> {
        let (free, block_size) = (bitboard.columns.len(), block_size::<L>(bitboard));
        let mut blocks = memory::reserved(free)?;
        for _ in 0..free {
            blocks.push(NodeBlock::new(block_size)?);
        }
        Ok(Self {
            expander: Expander::new(kernel, block_size)?,
            child_cost: child_cost(bitboard, kernel.kernel()),
            blocks,
            depth: 0,
            columns: memory::reserved(free)?,
            ahead: memory::reserved(free)?,
            placed: [0; 32],
            ancestors: memory::filled(0, block_size + SLACK)?,
        })
    }

    /// Writes the solutions in the last block, whose nodes have one row left for one column.
    fn write(&mut self, out: &mut SolutionBuffer) -> Result<()> {
        let last = self.columns.len() - 1;
        let (stride, open) = (out.stride, self.blocks[last].open());
        let solutions = out.append(open.len())?;
        let nodes = &mut self.ancestors[..open.len()];
        for (at, (solution, node)) in solutions.chunks_exact_mut(stride).zip(&mut *nodes).enumerate() {
            solution[..16].copy_from_slice(&self.placed[..16]);
            if stride > 16 {
                solution[16..32].copy_from_slice(&self.placed[16..]);
            }
            solution[self.columns[last]] = open[at].into().trailing_zeros() as u8;
            *node = at as u16;
        }
        // A depth at a time: one solution's loads wait for each other, and those of many do not.
        for (block, &column) in self.blocks[1..=last].iter().zip(&self.columns).rev() {
            let origins = block.origins();
            for (solution, node) in solutions.chunks_exact_mut(stride).zip(&mut *nodes) {
                let origin = origins[usize::from(*node)].into() as usize;
                (solution[column], *node) = ((origin % L::BITS) as u8, (origin / L::BITS) as u16);
            }
        }
        Ok(())
    }
}

impl<L: Expandable> Walker for BlockSearch<L> {
    fn start(&mut self, bitboard: &Bitboard, node: &Subproblem) {
        self.columns.clear();
        self.columns.extend(node.columns.members());
        self.ahead.clear();
        let mut previous = bitboard.columns[self.columns[0]];
        self.ahead.extend(self.columns.iter().map(|&column| {
            let gap = bitboard.columns[column].abs_diff(previous);
            previous = bitboard.columns[column];
            Ahead::new::<L>(gap, node.open[column] as u32)
        }));
        self.placed[..node.placed.len()].copy_from_slice(&node.placed);
        self.blocks[0].set_root(node.rows as u32, node.open[self.columns[0]] as u32);
        self.depth = 1;
    }

    fn advance(&mut self, _: &Bitboard, mut out: Option<&mut SolutionBuffer>) -> Result<Stint> {
        let mut stint = Stint::default();
        while self.depth > 0 && stint.cost < STINT_COST && !out.as_ref().is_some_and(|out| out.is_full()) {
            let (above, below) = self.blocks.split_at_mut(self.depth);
            let (parents, children) = (&mut above[self.depth - 1], &mut below[0]);
            if parents.is_spent() {
                self.depth -= 1;
                continue;
            }
            let tried = self.expander.expand(parents, children, &self.ahead[self.depth..]);
            stint.cost += 50 + (tried as f64 * self.child_cost) as u64;
            if self.depth + 1 < self.columns.len() {
                self.depth += 1;
            } else if !children.is_spent() {
                stint.solutions += children.open().len() as u64;
                if let Some(out) = &mut out {
                    self.write(out)?;
                }
            }
        }
        stint.finished = self.depth == 0;
        Ok(stint)
    }
}
