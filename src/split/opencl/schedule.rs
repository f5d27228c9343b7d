//! Turns the units that no device has taken yet into one device's steps.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::job::Job;
use super::pass::{Pass, RowSet};
use super::shape::{Memory, Shape};
use crate::Plan;
use crate::plan::term::Lines;
use crate::runtime::Poll;
use crate::{Result, memory};

/// When a chunk takes several passes, this many sets C share each pass. More would spare the host,
/// and lose more to a kill.
const SHARERS: usize = 8;

/// The units of a call, which its devices take as they go. A unit's place is its index here.
pub(super) struct Units<'a> {
    pub(super) plan: &'a Plan,
    pub(super) numbers: &'a [u64],
    taken: Vec<AtomicBool>,
}

impl<'a> Units<'a> {
    pub(super) fn new(plan: &'a Plan, numbers: &'a [u64]) -> Result<Self> {
        let mut taken = memory::reserved(numbers.len())?;
        taken.resize_with(numbers.len(), AtomicBool::default);
        Ok(Self { plan, numbers, taken })
    }

    /// The device that gives a unit back must look for work again.
    pub(super) fn give_back(&self, place: usize) {
        self.taken[place].store(false, Relaxed);
    }

    fn is_free(&self, place: usize) -> bool {
        !self.taken[place].load(Relaxed)
    }
}

pub(super) enum Step<'a> {
    /// Makes room for the streams of a pass, which follow.
    Begin(Arc<Pass<'a>>),
    /// The stream of this set and colour. Those of a colour come in the order of their sets.
    Stream(Arc<Pass<'a>>, usize, usize),
    Job(Job<'a>),
    /// The units at these places have had all their jobs.
    Finish(Vec<usize>),
}

/// A C, with the chunk and the place of some of its units, by rising chunk.
type Claim = (Lines, Vec<(usize, usize)>);

/// Where a chunk that takes several passes has come to.
struct Tour {
    claims: Vec<Claim>,
    /// The ranges of labels to come.
    ranges: Box<dyn Iterator<Item = [Range<usize>; 2]> + Send>,
    /// The present ranges, and the first set that has not had them.
    next: Option<([Range<usize>; 2], usize)>,
}

/// Chunks of one term whose streams fit on the device together, or one chunk whose streams do not.
struct Round<'a> {
    shape: Arc<Shape<'a>>,
    /// By index of C: the units that were free when the round began.
    offers: BTreeMap<u64, Claim>,
    /// The one pass, if that is enough.
    pass: Option<Arc<Pass<'a>>>,
    /// Otherwise, the chunk's sets.
    sets: Vec<RowSet>,
    tour: Option<Tour>,
}

pub(super) struct Schedule<'a> {
    units: &'a Units<'a>,
    memory: Memory,
    margin: f64,
    /// No unit before this place is left to this device.
    cursor: usize,
    round: Option<Round<'a>>,
    steps: VecDeque<Step<'a>>,
    /// The places of all units that it took.
    pub(super) taken: Vec<usize>,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(units: &'a Units<'a>, memory: Memory, margin: f64) -> Self {
        Self { units, memory, margin, cursor: 0, round: None, steps: VecDeque::new(), taken: Vec::new() }
    }

    pub(super) fn next(&mut self, poll: Poll<'_>) -> Result<Option<Step<'a>>> {
        while self.steps.is_empty() {
            poll.check()?;
            let mut round = self.round.take();
            if !round.as_mut().map_or(Ok(false), |round| self.advance(round))? {
                round = self.begin_round(round.map(|round| round.shape), poll)?;
            }
            let Some(round) = round else { return Ok(None) };
            self.round = Some(round);
        }
        Ok(self.steps.pop_front())
    }

    fn begin_round(&mut self, last: Option<Arc<Shape<'a>>>, poll: Poll<'_>) -> Result<Option<Round<'a>>> {
        let Units { plan, numbers, .. } = *self.units;
        let Some(first) = (self.cursor..numbers.len()).find(|&place| self.units.is_free(place)) else {
            return Ok(None);
        };
        self.cursor = first;
        let term = plan.unit(numbers[first]).term;
        let shape = match last.filter(|shape| std::ptr::eq(shape.term, term)) {
            Some(shape) => shape,
            None => Arc::new(Shape::new(&plan.grid, term, self.memory, self.margin)?),
        };
        let is_whole = shape.labels.iter().all(|labels| labels.len() <= shape.span);
        let mut pass = Pass::new(shape.clone(), shape.labels.each_ref().map(|labels| 0..labels.len()));
        let mut round = Round { shape, offers: BTreeMap::new(), pass: None, sets: Vec::new(), tour: None };
        let unit_at = |place: usize| numbers.get(place).map(|&number| plan.unit(number));
        while let Some(unit) = unit_at(self.cursor).filter(|unit| std::ptr::eq(unit.term, term)) {
            poll.check()?;
            let all = &plan.chunks[unit.chunk].units;
            let end = numbers.partition_point(|&number| number < all.end);
            let free = (self.cursor..end).filter(|&place| self.units.is_free(place));
            let free: Vec<_> = free.map(|place| (place, plan.unit(numbers[place]).odd_rows)).collect();
            let sets = row_sets(plan, &round.shape, unit.chunk, &free);
            let fits = is_whole && pass.add(&sets);
            if !fits && self.cursor > first {
                break;
            }
            for (place, c) in free {
                let offer = round.offers.entry(numbers[place] - all.start).or_insert((c, Vec::new()));
                memory::push(&mut offer.1, (unit.chunk, place))?;
            }
            self.cursor = end;
            if !fits {
                return Ok(Some(Round { sets, ..round }));
            }
        }
        Ok(Some(Round { pass: Some(self.load(pass)), ..round }))
    }

    fn load(&mut self, pass: Pass<'a>) -> Arc<Pass<'a>> {
        let pass = Arc::new(pass);
        if !pass.sets.is_empty() {
            self.steps.push_back(Step::Begin(pass.clone()));
        }
        for set in 0..pass.sets.len() {
            self.steps.extend([0, 1].map(|colour| Step::Stream(pass.clone(), set, colour)));
        }
        pass
    }

    /// Takes what is still free of the round's next offers, for up to `most` sets C.
    fn claim(&mut self, round: &mut Round<'a>, most: usize) -> Result<Vec<Claim>> {
        let mut claims = Vec::new();
        while claims.len() < most {
            let Some((_, (c, mut units))) = round.offers.pop_first() else { break };
            memory::leaving_spare(|| self.taken.try_reserve(units.len()))?;
            units.retain(|&(_, place)| !self.units.taken[place].swap(true, Relaxed));
            self.taken.extend(units.iter().map(|&(_, place)| place));
            claims.extend((!units.is_empty()).then_some((c, units)));
        }
        Ok(claims)
    }

    fn add_jobs(&mut self, pass: &Arc<Pass<'a>>, claims: &[Claim]) {
        self.steps.extend(claims.iter().filter_map(|(c, units)| Job::new(pass, *c, units)).map(Step::Job));
    }

    fn finish(&mut self, claims: &[Claim]) {
        let places = claims.iter().flat_map(|(_, units)| units).map(|&(_, place)| place);
        self.steps.push_back(Step::Finish(places.collect()));
    }

    /// Takes the round a little further, which may add steps. False once it is over.
    fn advance(&mut self, round: &mut Round<'a>) -> Result<bool> {
        let Some(mut tour) = round.tour.take() else {
            let claims = self.claim(round, if round.pass.is_some() { 1 } else { SHARERS })?;
            if claims.is_empty() {
                return Ok(false);
            } else if let Some(pass) = &round.pass {
                self.add_jobs(pass, &claims);
                self.finish(&claims);
            } else {
                let d_spans: Vec<_> = round.shape.spans(1).collect();
                let pairs = move |b: Range<usize>| d_spans.clone().into_iter().map(move |d| [b.clone(), d]);
                round.tour =
                    Some(Tour { claims, ranges: Box::new(round.shape.spans(0).flat_map(pairs)), next: None });
            }
            return Ok(true);
        };
        let Some((ranges, first)) = tour.next.take().or_else(|| Some((tour.ranges.next()?, 0))) else {
            self.finish(&tour.claims);
            return Ok(true);
        };
        let mut pass = Pass::new(round.shape.clone(), ranges.clone());
        let limits = Limits::of(&round.shape, tour.claims.iter().map(|&(c, _)| c));
        let mut rest = round.sets.iter().enumerate().skip(first);
        // The shape lets any one set fit, so each pass gets further.
        tour.next = rest
            .find(|(_, set)| {
                limits.apply(&round.shape, set.lines, set.chunk).is_some_and(|set| !pass.add(&[set]))
            })
            .map(|(set, _)| (ranges, set));
        let pass = self.load(pass);
        self.add_jobs(&pass, &tour.claims);
        round.tour = Some(tour);
        Ok(true)
    }
}

/// The most that any of some sets C allows.
struct Limits {
    class: u32,
    moment: i32,
}

impl Limits {
    fn of(shape: &Shape<'_>, sets: impl Iterator<Item = Lines>) -> Self {
        sets.fold(Self { class: 0, moment: 0 }, |top, c| Self {
            class: top.class.max(c.class),
            moment: top.moment.max(shape.bound.moment(c, 1)),
        })
    }

    /// `None` if A counts beside none of them.
    fn apply(&self, shape: &Shape<'_>, lines: Lines, chunk: usize) -> Option<RowSet> {
        let columns_need = shape.bound.least_moment() - shape.bound.moment(lines, 0) - self.moment;
        (lines.class <= self.class).then_some(RowSet { lines, chunk, top_class: self.class, columns_need })
    }
}

/// The sets A of a chunk that count beside one of `units`, each a place and its C.
fn row_sets(plan: &Plan, shape: &Shape<'_>, chunk: usize, units: &[(usize, Lines)]) -> Vec<RowSet> {
    let limits = Limits::of(shape, units.iter().map(|&(_, c)| c));
    let sets = if units.is_empty() { &[] } else { plan.even_rows(chunk) };
    sets.iter().filter_map(|&lines| limits.apply(shape, lines, chunk)).collect()
}
