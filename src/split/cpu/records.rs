//! Packs a leaf's records into fans, in order of rank.

use std::ops::Range;

use crate::plan::term::Term;
use crate::split::kernel::{Fan, Records};
use crate::{Result, memory};

/// A stream that serves all C keeps each leaf's fans in this many ranks, by the least C that needs them.
pub(super) const RANKS: usize = 16;

/// The rank of the records that a C of this class is the first to need. Most work is at high
/// classes, so ranks are finest there.
pub(super) fn rank(term: &Term, class: u32) -> usize {
    let sets = &term.columns[1];
    let below = sets.partition_point(|set| set.class < class) as u64;
    (RANKS as u64 * below.pow(3) / (sets.len() as u64).pow(3)).min(RANKS as u64 - 1) as usize
}

/// For each size of fan, where a leaf's fans start and then where each rank of them ends.
pub(super) struct Leaf([[u32; RANKS + 1]; 3]);

impl Leaf {
    /// The fans that hold every record up to `rank`.
    pub(super) fn up_to(&self, rank: usize) -> [Range<usize>; 3] {
        self.0.each_ref().map(|bounds| bounds[0] as usize..bounds[rank + 1] as usize)
    }
}

/// Working space.
#[derive(Default)]
pub(super) struct Packer {
    /// For each size of fan, the place of each one's first record.
    firsts: [Vec<u32>; 3],
    ranks: Vec<u8>,
}

impl Packer {
    /// Appends `singles`, in which those with one stem are adjacent, to `records`. `ranks` has the
    /// rank of each block of counters, or is empty if all have rank 0.
    pub(super) fn pack(&mut self, singles: &[Fan<1>], ranks: &[u8], records: &mut Records) -> Result<Leaf> {
        for firsts in &mut self.firsts {
            memory::grow(firsts, singles.len() + 1, 0)?;
        }
        // The runs' lengths cannot be predicted, so this has no branch. `run` is what is not yet in a fan.
        let [fours, twos, ones] = self.firsts.each_mut().map(|firsts| &mut firsts[..]);
        let (mut counts, mut run) = ([0; 3], 0);
        for (index, single) in singles.iter().enumerate() {
            run += 1;
            let last = singles.get(index + 1).is_none_or(|next| next.stem != single.stem);
            let first = (index + 1 - run) as u32;
            (fours[counts[0]], twos[counts[1]], ones[counts[2]]) = (first, first, index as u32);
            counts[0] += run >> 2;
            counts[1] += run >> 1 & usize::from(last);
            counts[2] += run & usize::from(last);
            run &= 3 * usize::from(!last);
        }
        Ok(Leaf([
            append(&fours[..counts[0]], singles, ranks, &mut self.ranks, &mut records.fours)?,
            append(&twos[..counts[1]], singles, ranks, &mut self.ranks, &mut records.twos)?,
            append(&ones[..counts[2]], singles, ranks, &mut self.ranks, &mut records.ones)?,
        ]))
    }
}

fn append<const RECORDS: usize>(
    firsts: &[u32],
    singles: &[Fan<1>],
    ranks: &[u8],
    fan_ranks: &mut Vec<u8>,
    out: &mut Vec<Fan<RECORDS>>,
) -> Result<[u32; RANKS + 1]> {
    let fan = |&first: &u32| {
        let singles = &singles[first as usize..][..RECORDS];
        Fan { stem: singles[0].stem, tips: std::array::from_fn(|index| singles[index].tips[0]) }
    };
    let mut bounds = [(out.len() + firsts.len()) as u32; RANKS + 1];
    bounds[0] = out.len() as u32;
    memory::reserve(out, firsts.len())?;
    if ranks.is_empty() {
        out.extend(firsts.iter().map(fan));
        return Ok(bounds);
    }

    let rank = |fan: Fan<RECORDS>| {
        fan.tips.iter().fold(u8::MAX, |least, tip| least.min(ranks[(tip >> 16) as usize]))
    };
    fan_ranks.clear();
    memory::reserve(fan_ranks, firsts.len())?;
    fan_ranks.extend(firsts.iter().map(fan).map(rank));
    let mut next = [0; RANKS];
    fan_ranks.iter().for_each(|&rank| next[usize::from(rank)] += 1);
    for rank in 0..RANKS {
        (next[rank], bounds[rank + 1]) = (bounds[rank], bounds[rank] + next[rank]);
    }
    out.resize(out.len() + firsts.len(), Fan { stem: 0, tips: [0; RECORDS] });
    for (first, &rank) in firsts.iter().zip(&*fan_ranks) {
        out[next[usize::from(rank)] as usize] = fan(first);
        next[usize::from(rank)] += 1;
    }
    Ok(bounds)
}
