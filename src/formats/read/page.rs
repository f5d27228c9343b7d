//! What may stand around any form: titles, comments, rules, a size above, and a total or a sentence below.

use super::brackets::Brackets;
use super::complaint::{quote, refuse, wrong};
use super::draft::plain_board;
use super::input::Input;
use super::look::{Look, fields, is_banner, look};
use super::placement::NumberList;
use super::reader::Settings;
use crate::formats::{Form, Notation};
use crate::{Board, Error, Result, memory};

/// What the caller expects a file to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    Board,
    Boards,
    Placements,
}

/// What a form's reader finds, with the line on which it starts.
pub(super) enum Content<'a> {
    /// A placement in this notation, the board that the file states for it, and whether the placement
    /// before had that very board.
    Listed(&'a mut NumberList, Notation, Option<&'a Board>, bool),
    /// A board with its pieces.
    Drawn(u64, Board),
    /// Queens that do not fit on a board of this size, and why.
    Misplaced(u64, usize, String),
}

/// Takes each content, with its form if that was inferred.
pub(super) type Taker<'a> = &'a mut dyn FnMut(Content, Option<Form>) -> Result<()>;

/// The reader of one form.
pub(super) trait FormReader {
    /// How the lines of this form look.
    const LOOK: Look;
    /// Whether the line is of this form. `depth` brackets are open.
    fn claims(&self, _text: &[u8], look: Look, _depth: usize) -> bool {
        look == Self::LOOK || look == Look::Brackets
    }
    fn read_line(&mut self, page: &mut Page) -> Result<()>;
    /// Hands over what it holds, since text of another kind follows or the file ends.
    fn close(&mut self, _page: &mut Page) -> Result<()> {
        Ok(())
    }
}

pub(super) struct Page<'a> {
    pub(super) input: Input<'a>,
    pub(super) settings: &'a Settings<'a>,
    pub(super) wanted: Wanted,
    /// The form that is being read, once it is settled.
    pub(super) form: Option<Form>,
    pub(super) brackets: Brackets,
    /// The line and value of a size that the next content must have.
    pub(super) size: Option<(u64, i64)>,
    /// Whether that size is a number alone, which on the last line is a total.
    is_size_bare: bool,
    /// The plain board of the last size that content has met.
    sized: Option<Board>,
    /// The first and the last line of the prose that no content has followed yet.
    pub(super) prose: Vec<(u64, Vec<u8>)>,
    /// The start of the line on which the current list of numbers began.
    pub(super) excerpt: Vec<u8>,
    /// How much content has been handed over.
    pub(super) count: u64,
    take: Taker<'a>,
    /// Whether an error has come from `take`, and so is none of the file's.
    pub(super) has_taker_failed: bool,
}

impl<'a> Page<'a> {
    pub(super) fn new(input: Input<'a>, settings: &'a Settings, wanted: Wanted, take: Taker<'a>) -> Self {
        Self {
            input,
            settings,
            wanted,
            form: None,
            brackets: Brackets::default(),
            size: None,
            is_size_bare: false,
            sized: None,
            prose: Vec::new(),
            excerpt: Vec::new(),
            count: 0,
            take,
            has_taker_failed: false,
        }
    }

    pub(super) fn is_board(&self) -> bool {
        self.wanted != Wanted::Placements
    }

    /// The form, unless the user has stated it.
    pub(super) fn inferred(&self) -> Option<Form> {
        self.form.filter(|_| self.settings.form.is_none())
    }

    /// Whether prose may stand between two contents. Where a line is a whole one, it may be a damaged one.
    fn has_titles(&self) -> bool {
        matches!(self.form, Some(Form::Grid | Form::Marks | Form::Matrix | Form::Pairs | Form::Svg))
    }

    /// Reads the rest of the file as one form.
    pub(super) fn read<R: FormReader>(&mut self, mut reader: R) -> Result<()> {
        while self.input.has_line()? {
            let text = self.input.ahead()?;
            let (look, is_banner) = (look(text), is_banner(text));
            if reader.claims(text, look, self.brackets.depth()) && !self.is_total(look)? {
                if let Some(prose) = self.prose.first().filter(|_| self.count > 0 && !self.has_titles()) {
                    return Err(self.stray(prose));
                }
                self.prose.clear();
                reader.read_line(self)?;
            } else if matches!(look, Look::Blank | Look::Rule) || is_banner {
                self.input.take_line()?;
            } else {
                reader.close(self)?;
                if self.wanted == Wanted::Board && self.count > 0 {
                    return Err(self.unexpected("nothing after the board"));
                } else if self.brackets.depth() > 0 || !self.read_margin(look)? {
                    return Err(self.unexpected(self.form.map_or("numbers", Form::description)));
                }
            }
        }
        self.brackets.require_closed()?;
        reader.close(self)
    }

    /// Whether a line that could be the solution of n = 1 is rather the total of one larger solution.
    fn is_total(&mut self, look: Look) -> Result<bool> {
        let follows_one = self.count == 1 && self.excerpt.trim_ascii() != b"1" && self.size.is_none();
        let is_one = look == Look::Number(1) && self.brackets.depth() == 0;
        Ok(is_one && follows_one && self.input.preview()?.trim_ascii() == b"1")
    }

    /// Consumes the line if it is prose or a size.
    pub(super) fn read_margin(&mut self, look: Look) -> Result<bool> {
        let line = self.input.line;
        match (look, self.size) {
            (Look::Prose, _) => {
                self.prose.truncate(1);
                self.prose.push((line, memory::copied(self.input.take_line()?)?));
            }
            (Look::Number(..0), _) => return Err(self.unexpected(&format!("n or a {}", self.noun()))),
            (Look::Size(size) | Look::Number(size), None) => {
                (self.size, self.is_size_bare) = (Some((line, size)), look == Look::Number(size));
                self.input.take_line()?;
            }
            (Look::Number(number), Some(_)) if self.is_size_bare => {
                let advice = if self.is_board() { "" } else { ": write a placement's numbers on one line" };
                refuse!(line, "{number} is the second number that stands alone{advice}");
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Accounts for what is left at the end of the file, and returns a notice if that calls for one.
    pub(super) fn finish(&self) -> Result<Option<String>> {
        let (count, noun) = (self.count, self.noun());
        match (&self.prose[..], self.size) {
            ([first, ..], _) if count == 0 || self.is_board() && !self.has_titles() => Err(self.stray(first)),
            // A lone word, such as `Killed`, is no closing sentence.
            ([.., last], _) if fields(&last.1).count() == 1 => Err(self.stray(last)),
            (_, Some((line, total))) if self.is_size_bare && count > 0 && !self.is_board() => {
                let notice = format!("line {line}: {total} is taken for a total, but the file lists {count}");
                Ok(Some(notice).filter(|_| total as u64 != count))
            }
            (_, Some((line, digits @ 1001..))) if self.is_size_bare && !self.is_board() => {
                refuse!(line, "{digits} stands alone: if its digits are a placement, put spaces between them")
            }
            (_, Some((line, size))) => refuse!(line, "n = {size} is given, but no {noun} follows"),
            _ => Ok(None),
        }
    }

    fn noun(&self) -> &'static str {
        if self.is_board() { "board" } else { "placement" }
    }

    /// The error for prose that cannot be a title or a closing sentence.
    fn stray(&self, (line, text): &(u64, Vec<u8>)) -> Error {
        wrong(*line, format!("{} is no {}", quote(text), self.noun()))
    }

    /// The error for text that is not what was `wanted` here.
    pub(super) fn unexpected(&mut self, wanted: &str) -> Error {
        match (self.input.line, self.input.ahead(), self.brackets.require_closed()) {
            (_, Err(error), _) | (_, Ok([]), Err(error)) => error,
            (line, Ok(rest), _) => wrong(line, format!("expected {wanted}, but found {}", quote(rest))),
        }
    }

    /// Consumes the bracket that comes next.
    pub(super) fn take_bracket(&mut self, bracket: u8) -> Result<()> {
        self.brackets.step(bracket, self.input.line).map(|()| self.input.bump())
    }

    /// Fails unless the content that starts on `line` has the size that a line above it gives, if any.
    pub(super) fn require_size(&mut self, line: u64, size: usize, whole: &str, parts: &str) -> Result<()> {
        let Some((size_line, stated)) = self.size.take() else { return Ok(()) };
        if stated != size as i64 {
            refuse!(line, "this {whole} has {size} {parts}, but line {size_line} gives n = {stated}");
        }
        plain_board(size_line, stated).map(|board| self.sized = Some(board))
    }

    /// Hands over a placement of the size that the file last gave, if any.
    pub(super) fn deliver_list(&mut self, numbers: &mut NumberList) -> Result<()> {
        self.require_size(numbers.line, numbers.len(), "placement", "queens")?;
        let sized = self.sized.clone();
        self.deliver(Content::Listed(numbers, self.settings.notation, sized.as_ref(), false))
    }

    pub(super) fn deliver(&mut self, content: Content) -> Result<()> {
        self.count += 1;
        self.renew();
        let inferred = self.inferred();
        (self.take)(content, inferred).inspect_err(|_| self.has_taker_failed = true)
    }

    /// Starts the size limit anew, unless it is for the whole file.
    pub(super) fn renew(&mut self) {
        if self.wanted != Wanted::Board {
            self.input.spent = 0;
        }
    }
}
