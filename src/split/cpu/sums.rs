//! Computes the sums of one strip, tile by tile.

use std::collections::BTreeSet;

use super::combine;
use super::cost::Windows;
use super::count::Count;
use super::crew::Crew;
use super::fit::{fit, joins, other_bytes};
use super::pages::Pages;
use super::planes::{Counts, Planes};
use crate::plan::{Strip, Window};
use crate::runtime::Poll;
use crate::split::state::Spot;
use crate::split::tile::{Advance, Outcome, Tile, Width, each_tile};
use crate::{Error, Result};

/// One crew, and the room for its planes.
pub(super) struct Summer {
    pub(super) crew: Crew,
    pub(super) pages: Pages,
    /// The names of the joins that have filled planes for the latest sums.
    pub(super) joins: BTreeSet<&'static str>,
}

/// What is made of each window's counts.
pub(super) trait WindowReader {
    /// Takes the window with its index in the tile.
    fn read<T: Count>(
        &self,
        index: usize,
        window: &Window,
        counts: [Counts<'_, T>; 2],
        crew: &Crew,
        poll: Poll<'_>,
    ) -> Result<u128>;
}

struct WeightedSum;

impl WindowReader for WeightedSum {
    fn read<T: Count>(
        &self,
        _: usize,
        window: &Window,
        counts: [Counts<'_, T>; 2],
        crew: &Crew,
        poll: Poll<'_>,
    ) -> Result<u128> {
        combine::sum(window, counts, crew, poll)
    }
}

/// Fails unless a window's counts are those that backtracking found for some of its states.
pub(super) fn check<'a, T: Count>(
    spots: impl Iterator<Item = &'a Spot>,
    counts: &[Counts<'_, T>; 2],
) -> Result<()> {
    for spot in spots {
        let ([a, columns @ ..], colour) = (spot.state.sets, spot.colour);
        if let Some(fault) = spot.disagreement(counts[colour].get(a, columns[colour], columns[1 - colour])) {
            return Err(Error::Internal(format!(
                "a faulty machine, or a bug in the nqueens library: a join {fault}"
            )));
        }
    }
    Ok(())
}

impl Summer {
    pub(super) fn new(crew: Crew) -> Self {
        Self { crew, pages: Pages::default(), joins: BTreeSet::new() }
    }

    /// Each window's sum, from planes that start with this width.
    pub(super) fn sums(
        &mut self,
        strip: Strip<'_>,
        width: Width,
        poll: Poll<'_>,
        advance: Advance<'_>,
    ) -> Result<Vec<u128>> {
        let (mut sums, allowance) = (vec![0; strip.windows.len()], self.crew.allowance);
        self.joins.clear();
        each_tile(
            strip,
            width,
            poll,
            advance,
            &|strip, width| fit(strip, width, &allowance),
            &mut |tile, width, advance| {
                let Some(own) = self.read(tile, width, &WeightedSum, poll, advance)? else {
                    return Ok(Outcome::TooNarrow);
                };
                sums.iter_mut().zip(own).for_each(|(sum, own)| *sum += own);
                Ok(Outcome::Done)
            },
        )?;
        Ok(sums)
    }

    /// What `reader` makes of each window. `None` if a count does not fit `width`.
    pub(super) fn read(
        &mut self,
        tile: &Tile<'_>,
        width: Width,
        reader: &impl WindowReader,
        poll: Poll<'_>,
        advance: Advance<'_>,
    ) -> Result<Option<Vec<u128>>> {
        match width {
            Width::Byte => self.of_tile::<u8>(tile, reader, poll, advance),
            Width::Short => self.of_tile::<u16>(tile, reader, poll, advance),
            Width::Long => self.of_tile::<u64>(tile, reader, poll, advance),
        }
    }

    fn of_tile<T: Count>(
        &mut self,
        tile: &Tile<'_>,
        reader: &impl WindowReader,
        poll: Poll<'_>,
        advance: Advance<'_>,
    ) -> Result<Option<Vec<u128>>> {
        let (Tile { strip, layouts, spans: all_spans }, allowance) = (tile, &self.crew.allowance);
        let (room, kinds) = (tile.room(), joins(strip, allowance));
        self.joins.extend(kinds.map(|kind| kind.name()));
        let nanos = Windows::of(strip, allowance).nanos(strip.extent()) * strip.windows.len() as f64;
        let spots = Spot::some_of(strip, nanos, poll)?;
        let counts = self
            .pages
            .take::<T>(room[0] + room[1], (allowance.tiles - other_bytes(tile, allowance)) as usize)?;
        let counts: [&mut [T]; 2] = counts.split_at_mut(room[0]).into();
        let (mut spans, mut planes, mut sums) =
            ([&all_spans[0][0], &all_spans[1][0]], [Vec::new(), Vec::new()], Vec::new());
        for (index, window) in strip.windows.iter().enumerate() {
            for colour in 0..2 {
                let Some(span) = all_spans[colour].iter().find(|span| span.windows.start == index) else {
                    continue;
                };
                let advance = |share| advance(share / 2.0 / all_spans[colour].len() as f64);
                let Some(own) =
                    Planes::compute(kinds[colour], span, counts[colour], &self.crew, poll, &advance)?
                else {
                    return Ok(None);
                };
                #[cfg(test)]
                super::tests::spoil(colour, counts[colour]);
                (spans[colour], planes[colour]) = (span, own);
            }
            let counts = [0, 1].map(|colour| {
                let seat = &spans[colour].seats[index - spans[colour].windows.start];
                Counts {
                    layout: &layouts[colour],
                    seat,
                    planes: &planes[colour][seat.join],
                    counts: &*counts[colour],
                }
            });
            check(spots.iter().filter(|spot| spot.state.window == index), &counts)?;
            sums.push(reader.read(index, window, counts, &self.crew, poll)?);
        }
        Ok(Some(sums))
    }
}
