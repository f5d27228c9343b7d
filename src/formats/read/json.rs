//! The JSON that the command writes, and what Python and JavaScript print for it. It is read as it
//! arrives, since a listing has no size limit.

use super::complaint::{refuse, wrong};
use super::draft::{Draft, Statement};
use super::look::{Look, look};
use super::page::{Content, FormReader, Page};
use super::placement::NumberList;
use super::tokens::{Nest, accept, each, number, pairs, string, word};
use crate::formats::Notation;
use crate::{Board, Diagonal, Result, memory};

/// The keys that say something of a board or its solutions.
const KEYS: [&str; 8] =
    ["n", "queens", "blocked", "excluded", "one_based", "per_row", "solution", "solutions"];
/// The keys that describe a board, and then those with which the command gives a result.
const IGNORED_KEYS: &str = "id name title description comment note author source date tags \
    count fundamental half_turn quarter_turn complete shard subtotal plan plans per_square seed skip";
/// So many numbers of a listing are held back, in case that the board's keys follow it.
const HELD_NUMBERS: usize = 1 << 20;

pub(super) struct JsonReader;

impl FormReader for JsonReader {
    const LOOK: Look = Look::Json;

    /// Reads values up to the end of a line, however many lines they have.
    fn read_line(&mut self, page: &mut Page) -> Result<()> {
        read_objects(page)?;
        loop {
            match page.input.peek()? {
                Some(b' ' | b'\t' | b',' | b';') => page.input.bump(),
                Some(b'{' | b'[') => read_objects(page)?,
                _ if look(page.input.ahead()?) == Look::Blank => return Ok(()),
                _ => return Err(page.unexpected("nothing after the JSON value")),
            }
        }
    }
}

/// Reads an object, or a list of them.
fn read_objects(page: &mut Page) -> Result<()> {
    if matches!(page.input.next_solid()?, Some(b'[' | b'(')) {
        return each(page, Nest::List, read_objects);
    }
    let mut object = Object::default();
    object.draft.line = page.input.line;
    object.draft.notation = if page.is_board() { Notation::default() } else { page.settings.notation };
    each(page, Nest::Object, |page| object.read_member(page))?;
    if page.is_board() { object.deliver_board(page) } else { object.deliver_solutions(page) }
}

/// A board, perhaps with solutions.
#[derive(Default)]
struct Object {
    seen: Vec<&'static str>,
    draft: Draft,
    /// The solutions that are not yet handed over, and how many numbers they have.
    solutions: Vec<NumberList>,
    held: usize,
    /// The board of the solutions that have been handed over.
    board: Option<Board>,
}

impl Object {
    fn read_member(&mut self, page: &mut Page) -> Result<()> {
        let (line, key) = (page.input.line, key(page)?);
        let known = KEYS.into_iter().find(|&known| known == key);
        let is_ignored = page.settings.ignored_keys.contains(&key)
            || known.is_none() && IGNORED_KEYS.split(' ').any(|ignored| ignored == key);
        let key = match known {
            _ if is_ignored || key == "solutions" && page.is_board() => return skip_value(page),
            Some(key) if self.seen.contains(&key) => refuse!(line, "{key:?} is given twice"),
            Some(key) if self.board.is_some() => refuse!(line, "{key:?} must come before so many solutions"),
            Some(key) => key,
            None => {
                let advice = format!("if it changes nothing, name it with {}", page.settings.ignore_option);
                refuse!(line, "unknown key {key:?}: the keys are {}; {advice}", KEYS.join(", "))
            }
        };
        let draft = &mut self.draft;
        let mut truth = || either(page, ["true", "false"], "true or false");
        self.seen.push(key);
        match key {
            "n" => number(page).map(|size| draft.size = Some((line, size))),
            "one_based" => truth().map(|truth| draft.notation.one_based = truth),
            "per_row" => truth().map(|truth| draft.notation.per_row = truth),
            _ if page.input.next_solid()?.is_some_and(|byte| byte.is_ascii_alphabetic()) => {
                either(page, ["null", "none"], "a list").map(drop)
            }
            "queens" => pairs(page, Nest::List, |line, at| draft.push(line, Statement::Queen(at))),
            "blocked" => pairs(page, Nest::List, |line, at| draft.push(line, Statement::Blocked(at))),
            "excluded" => each(page, Nest::List, |page| draft.push(page.input.line, diagonal(page)?)),
            "solution" => self.read_solution(page),
            _ => each(page, Nest::List, |page| {
                self.read_solution(page)?;
                if self.held > HELD_NUMBERS { self.deliver_solutions(page) } else { Ok(()) }
            }),
        }
    }

    fn read_solution(&mut self, page: &mut Page) -> Result<()> {
        let mut numbers = NumberList { line: page.input.line, ..NumberList::default() };
        each(page, Nest::List, |page| numbers.push(number(page)?, page))?;
        self.held += numbers.len() + 1;
        memory::push(&mut self.solutions, numbers)
    }

    fn deliver_solutions(&mut self, page: &mut Page) -> Result<()> {
        let mut shares_board = self.board.is_some();
        let board = self.board.take().map_or_else(|| self.draft.board(None), Ok)?;
        page.require_size(self.draft.line, board.size() as usize, "board", "rows")?;
        for mut numbers in self.solutions.drain(..) {
            page.deliver(Content::Listed(&mut numbers, self.draft.notation, Some(&board), shares_board))?;
            shares_board = true;
        }
        (self.held, self.board) = (0, Some(board));
        Ok(())
    }

    /// The queens of a `solution` count as given.
    fn deliver_board(&mut self, page: &mut Page) -> Result<()> {
        let mut board = self.draft.board(page.settings.diagonals)?;
        if let Some(solution) = self.solutions.first_mut() {
            solution.give_to(&mut board, self.draft.notation)?;
        }
        page.require_size(self.draft.line, board.size() as usize, "board", "rows")?;
        page.deliver(Content::Drawn(self.draft.line, board))
    }
}

/// A key, quoted or bare, with its colon.
fn key(page: &mut Page) -> Result<String> {
    let key = string(page)?.map_or_else(|| word(page, "a key"), Ok)?;
    if accept(page, b":")? { Ok(key) } else { Err(page.unexpected("a colon")) }
}

/// Reads one of these words, and says whether it is the first.
fn either(page: &mut Page, words: [&str; 2], wanted: &str) -> Result<bool> {
    match word(page, wanted)? {
        word if words.contains(&word.as_str()) => Ok(word == words[0]),
        word => refuse!(page.input.line, "expected {wanted}, but found {word:?}"),
    }
}

fn diagonal(page: &mut Page) -> Result<Statement> {
    let (line, mut found) = (page.input.line, None);
    each(page, Nest::Object, |page| {
        found = Some(match (key(page)?.as_str(), found) {
            ("sum", None) => Diagonal::Sum(number(page)?),
            ("difference", None) => Diagonal::Difference(number(page)?),
            (key, _) => refuse!(line, "{key:?}: a diagonal has one key, sum or difference"),
        });
        Ok(())
    })?;
    found.map(Statement::Excluded).ok_or_else(|| wrong(line, "a diagonal has a sum or a difference"))
}

/// Steps over a value, which must be well formed all the same.
fn skip_value(page: &mut Page) -> Result<()> {
    match page.input.next_solid()? {
        Some(b'[' | b'(') => each(page, Nest::List, skip_value),
        Some(b'{') => each(page, Nest::Object, |page| key(page).and_then(|_| skip_value(page))),
        Some(b'"' | b'\'') => string(page).map(drop),
        _ => match word(page, "a value")?.as_str() {
            "null" | "none" | "true" | "false" => Ok(()),
            word if word.parse::<f64>().is_ok() => Ok(()),
            word => refuse!(page.input.line, "{word:?} is no number, and has no quotes"),
        },
    }
}
