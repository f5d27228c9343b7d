//! One object: a board, perhaps with solutions.

use std::fmt;

use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::feed::Exchange;
use super::keys::{KEYS, RESULT_KEYS, meant};
use super::values::{JsonDiagonal, JsonList, JsonSquare, ListReader, WholeNumber};
use crate::formats::read::complaint::wrong;
use crate::formats::read::draft::{Draft, Statement};
use crate::formats::read::page::Content;
use crate::formats::read::placement::NumberList;
use crate::{Result, memory};

/// So many numbers of a listing are held back, in case that the board's keys follow it.
const HELD_NUMBERS: usize = 1 << 20;
/// Further unknown keys get no notice.
const MOST_NOTICES: usize = 20;

/// Reads an object, or a list of them.
pub(super) struct Documents<'e, 'p, 'a> {
    pub(super) exchange: &'e Exchange<'p, 'a>,
    pub(super) diagonals: Option<usize>,
    /// The unknown keys that have had their notice.
    pub(super) noticed: &'e mut Vec<String>,
}

impl<'de> DeserializeSeed<'de> for &mut Documents<'_, '_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Documents<'_, '_, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(r#"an object such as {"n": 8}"#)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let exchange = self.exchange;
        let mut document = Document::new(exchange);
        while let Some(key) = members.next_key::<String>()? {
            let line = exchange.line();
            exchange.lift(document.admit(&key, line))?;
            let draft = &mut document.draft;
            match key.as_str() {
                "n" => draft.size = Some((line, members.next_value::<WholeNumber>()?.0)),
                "one_based" => draft.notation.one_based = members.next_value()?,
                "per_row" => draft.notation.per_row = members.next_value()?,
                "queens" => members.next_value_seed(document.rules(|JsonSquare(at)| Statement::Queen(at)))?,
                "blocked" => {
                    members.next_value_seed(document.rules(|JsonSquare(at)| Statement::Blocked(at)))?
                }
                "excluded" => {
                    members.next_value_seed(document.rules(|JsonDiagonal(at)| Statement::Excluded(at)))?
                }
                "solution" => members.next_value_seed(JsonList(OneSolution(&mut document)))?,
                "solutions" if document.is_board => drop(members.next_value::<Option<Vec<IgnoredAny>>>()?),
                "solutions" => members.next_value_seed(JsonList(AllSolutions(&mut document)))?,
                _ => {
                    if !RESULT_KEYS.contains(&key.as_str()) {
                        exchange.lift(self.ignore(key, line))?;
                    }
                    members.next_value::<IgnoredAny>()?;
                }
            }
        }
        exchange.lift(if document.is_board {
            document.deliver_board(self.diagonals)
        } else {
            document.deliver_solutions()
        })
    }
}

impl Documents<'_, '_, '_> {
    /// Gives notice of an unknown key, unless it is a slip for a real one.
    fn ignore(&mut self, key: String, line: u64) -> Result<()> {
        if let Some(real) = meant(&key) {
            return Err(wrong(line, format!("unknown key {key:?}: is it meant to be {real:?}?")));
        }
        let mut page = self.exchange.page.borrow_mut();
        let Some(notice) = &mut page.notice else {
            // With nobody to tell, a list that may be a rule must not vanish.
            let value = page.input.ahead()?.iter().find(|byte| !b" \t:".contains(byte));
            return match value {
                Some(b'[' | b'(' | b'{') | None => {
                    Err(wrong(line, format!("unknown key {key:?}, with a list")))
                }
                Some(_) => Ok(()),
            };
        };
        if self.noticed.len() < MOST_NOTICES && !self.noticed.contains(&key) {
            notice(&format!("line {line}: the unknown key {key:?} is ignored"));
            self.noticed.push(key);
        }
        Ok(())
    }
}

struct Document<'e, 'p, 'a> {
    exchange: &'e Exchange<'p, 'a>,
    line: u64,
    is_board: bool,
    seen: Vec<&'static str>,
    draft: Draft,
    /// Those that are not yet handed over, and how many numbers they have.
    solutions: Vec<NumberList>,
    held: usize,
    has_delivered: bool,
}

impl<'e, 'p, 'a> Document<'e, 'p, 'a> {
    fn new(exchange: &'e Exchange<'p, 'a>) -> Self {
        let page = exchange.page.borrow();
        let mut draft = Draft::default();
        draft.notation = page.notation;
        let (line, is_board) = (page.input.line, page.is_board);
        Self {
            exchange,
            line,
            is_board,
            seen: Vec::new(),
            draft,
            solutions: Vec::new(),
            held: 0,
            has_delivered: false,
        }
    }

    fn admit(&mut self, key: &str, line: u64) -> Result<()> {
        let Some(key) = KEYS.into_iter().find(|&known| known == key) else { return Ok(()) };
        if self.seen.contains(&key) {
            return Err(wrong(line, format!("{key:?} is given twice")));
        }
        if self.has_delivered {
            return Err(wrong(line, format!("{key:?} must come before so long a list of solutions")));
        }
        self.seen.push(key);
        Ok(())
    }

    fn rules<T>(&mut self, statement: fn(T) -> Statement) -> JsonList<RuleList<'_, 'e, 'p, 'a, T>> {
        JsonList(RuleList(self, statement))
    }

    fn deliver_solutions(&mut self) -> Result<()> {
        let (board, mut page) = (self.draft.board(self.line, None)?, self.exchange.page.borrow_mut());
        page.require_size(self.line, board.size() as usize, "board", "rows")?;
        (self.held, self.has_delivered) = (0, true);
        let mut solutions = self.solutions.drain(..);
        solutions.try_for_each(|mut numbers| {
            page.deliver(Content::Listed(&mut numbers, self.draft.notation, Some(&board)))
        })
    }

    /// The queens of a `solution` count as given.
    fn deliver_board(&mut self, diagonals: Option<usize>) -> Result<()> {
        let mut board = self.draft.board(self.line, diagonals)?;
        if let Some(solution) = self.solutions.first_mut() {
            let (line, size) = (solution.line, board.size());
            if solution.len() != size as usize {
                return Err(wrong(
                    line,
                    format!("the solution has {} queens, but n = {size}", solution.len()),
                ));
            }
            let rows = solution.rows(self.draft.notation)?.map_err(|fault| wrong(line, fault))?;
            (0..).zip(rows).try_for_each(|(column, &row)| board.add_queen(row, column))?;
        }
        let mut page = self.exchange.page.borrow_mut();
        page.require_size(self.line, board.size() as usize, "board", "rows")?;
        page.deliver(Content::Drawn(self.line, board))
    }
}

/// The value of `queens`, `blocked` or `excluded`.
struct RuleList<'d, 'e, 'p, 'a, T>(&'d mut Document<'e, 'p, 'a>, fn(T) -> Statement);

impl<T: DeserializeOwned> ListReader for RuleList<'_, '_, '_, '_, T> {
    const EXPECTED: &'static str = "a list";

    fn read<'de, A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Self(Document { exchange, draft, .. }, statement) = self;
        while let Some(item) = items.next_element()? {
            exchange.lift(draft.push(exchange.line(), statement(item)))?;
        }
        Ok(())
    }
}

struct OneSolution<'d, 'e, 'p, 'a>(&'d mut Document<'e, 'p, 'a>);

impl ListReader for OneSolution<'_, '_, '_, '_> {
    const EXPECTED: &'static str = "a list of numbers";

    fn read<'de, A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let (exchange, mut numbers) = (self.0.exchange, NumberList::default());
        numbers.line = exchange.line();
        while let Some(WholeNumber(value)) = items.next_element()? {
            if numbers.is_at_milestone() {
                exchange.page.borrow_mut().renew();
            }
            exchange.lift(numbers.push(value, numbers.line))?;
        }
        self.0.held += numbers.len() + 1;
        exchange.lift(memory::push(&mut self.0.solutions, numbers))
    }
}

struct AllSolutions<'d, 'e, 'p, 'a>(&'d mut Document<'e, 'p, 'a>);

impl ListReader for AllSolutions<'_, '_, '_, '_> {
    const EXPECTED: &'static str = "a list of solutions";

    fn read<'de, A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let document = self.0;
        loop {
            let before = document.solutions.len();
            if items.next_element_seed(JsonList(OneSolution(document)))?.is_none() {
                return Ok(());
            }
            if document.solutions.len() == before {
                return Err(serde::de::Error::custom("expected a solution, but found null"));
            }
            if document.held > HELD_NUMBERS {
                document.exchange.lift(document.deliver_solutions())?;
            }
        }
    }
}
