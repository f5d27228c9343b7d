//! Which pairs of a label and a lane one colour's join computes, and which pair serves each pair of column sets.
//!
//! On a plain board a count stays the same when all columns are shifted or mirrored. So lanes are taken only
//! up to those moves, and labels stand in several **poses**.

use std::sync::OnceLock;

use super::frame::{MAX_REACH, lane_columns};
use super::lattice::Lattice;
use crate::plan::Strip;
use crate::plan::grid::reversed;
use crate::{Result, memory};

/// A pose is a shift to the left by 0 to the reach, which is also its **rank**, with or without a mirror.
pub(super) const POSES: usize = 2 * (MAX_REACH + 1);

/// A set of columns for the queens on odd rows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lane {
    pub(super) columns: u32,
    /// It needs the labels up to this rank.
    pub(super) rank: usize,
}

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) reach: u32,
    pub(super) lanes: Vec<Lane>,
    /// The sets of columns for the queens on even rows, by rising rank.
    pub(super) labels: Vec<u32>,
    /// How many labels there are up to each rank.
    pub(super) labels_to: [usize; MAX_REACH + 1],
    /// For each of the strip's column sets for odd rows: its lane, and the pose in which labels meet it.
    pub(super) lane_of: Vec<(u16, u8)>,
    /// For each of the strip's column sets for even rows, its label in each pose that some lane needs.
    pub(super) label_of: Vec<[u16; POSES]>,
    lattice: OnceLock<Result<Lattice>>,
}

impl Layout {
    /// With poses of this reach, if they make fewer pairs.
    pub(super) fn of(strip: &Strip<'_>, colour: usize, reach: u32) -> Result<Self> {
        let [labels, lanes] = [colour, 1 - colour].map(|parity| strip.columns[parity].len());
        if strip.grid.is_plain() && !strip.queens[colour].contains(&0) {
            let posed = Self::new(strip, colour, Some(reach))?;
            if posed.pairs() < labels * lanes {
                return Ok(posed);
            }
        }
        Self::new(strip, colour, None)
    }

    /// How many counts a plane has.
    pub(super) fn pairs(&self) -> usize {
        self.lanes.iter().map(|lane| self.labels_to[lane.rank]).sum()
    }

    /// The parts of its labels, which are worked out once for all its joins.
    pub(super) fn lattice(&self) -> Result<&Lattice> {
        self.lattice.get_or_init(|| Lattice::new(self)).as_ref().map_err(Clone::clone)
    }

    /// How far a label reaches left of the board.
    pub(super) fn rank(&self, label: u32) -> usize {
        self.reach.saturating_sub(label.trailing_zeros()) as usize
    }

    /// `posed` is the reach. With `None`, every set stands as it is.
    pub(super) fn new(strip: &Strip<'_>, colour: usize, posed: Option<u32>) -> Result<Self> {
        let (label_sets, lane_sets) = (&strip.columns[colour], &strip.columns[1 - colour]);
        let (length, reach) = (strip.grid.length(colour), posed.unwrap_or(0));
        // On an odd board, black's lanes never reach the edge.
        let leftmost = u32::from(strip.grid.length(1 - colour) < length);
        let pose_of = |set: &[u32; 2]| {
            let columns = lane_columns(colour, set[colour]);
            if posed.is_none() {
                return (columns, 0);
            }
            let (mirror, shape) = (reversed(columns, length + 1), |set: u32| set >> set.trailing_zeros());
            let is_mirrored = (shape(mirror), mirror) < (shape(columns), columns);
            let columns = if is_mirrored { mirror } else { columns };
            let shift = (columns.trailing_zeros() - leftmost) % (reach + 1);
            (columns >> shift, 2 * shift as usize + usize::from(is_mirrored))
        };
        let mut moved = memory::collect(lane_sets.iter().map(pose_of).zip(0..))?;
        moved.sort_unstable();
        let (mut lanes, mut lane_of, mut is_used) =
            (Vec::new(), memory::filled((0, 0), moved.len())?, [false; POSES]);
        for same in moved.chunk_by(|x, y| x.0.0 == y.0.0) {
            for &((_, pose), set) in same {
                (lane_of[set], is_used[pose]) = ((lanes.len() as u16, pose as u8), true);
            }
            let ((columns, last_pose), _) = same[same.len() - 1];
            memory::push(&mut lanes, Lane { columns, rank: last_pose / 2 })?;
        }

        let label_of = memory::filled([0; POSES], label_sets.len())?;
        let mut layout = Self {
            reach,
            lanes,
            labels: Vec::new(),
            labels_to: [0; MAX_REACH + 1],
            lane_of,
            label_of,
            lattice: OnceLock::new(),
        };
        // Falling lowest columns make rising ranks.
        let mut posed = Vec::new();
        for pose in (0..POSES).filter(|&pose| is_used[pose]) {
            memory::reserve(&mut posed, label_sets.len())?;
            posed.extend(label_sets.iter().zip(0u64..).map(|(set, index)| {
                let columns = if pose % 2 == 1 { reversed(set[colour], length) } else { set[colour] };
                let label = columns << (reach - pose as u32 / 2);
                u64::from(label.reverse_bits()) << 32 | index << 8 | pose as u64
            }));
        }
        posed.sort_unstable();
        for same in posed.chunk_by(|x, y| x >> 32 == y >> 32) {
            for &entry in same {
                layout.label_of[entry as u32 as usize >> 8][usize::from(entry as u8)] =
                    layout.labels.len() as u16;
            }
            memory::push(&mut layout.labels, ((same[0] >> 32) as u32).reverse_bits())?;
        }
        layout.labels_to =
            std::array::from_fn(|rank| layout.labels.partition_point(|&label| layout.rank(label) <= rank));
        Ok(layout)
    }
}
