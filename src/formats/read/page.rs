//! What may stand around any form: titles, comments, rules, a size above, and a total or a sentence below.

use super::brackets::Brackets;
use super::complaint::{quote, wrong};
use super::draft::plain_board;
use super::input::Input;
use super::look::{Look, entries, fields, look};
use super::placement::NumberList;
use crate::formats::Notation;
use crate::{Board, Error, Result};

/// What a form's reader finds, with the line on which it starts.
pub(super) enum Content<'a> {
    /// A placement in this notation, with the board that the file states for it.
    Listed(&'a mut NumberList, Notation, Option<&'a Board>),
    /// A board with its pieces.
    Drawn(u64, Board),
    /// Queens that do not fit on their board, and why.
    Misplaced(u64, String),
}

/// The reader of one form.
pub(super) trait FormReader {
    /// What a message calls a line of it.
    const LINE: &str;
    /// Whether each placement may have a title. Where a line is a whole placement, prose between two
    /// may be a damaged one.
    fn has_titles(&self) -> bool;
    /// Whether the line is of this form.
    fn claims(&self, text: &[u8], look: Look, depth: usize) -> bool;
    fn read_line(&mut self, page: &mut Page<'_>) -> Result<()>;
    /// Hands over what it holds, since text of another kind follows or the file ends.
    fn close(&mut self, _page: &mut Page<'_>) -> Result<()> {
        Ok(())
    }
}

/// Prose that no content has followed yet.
pub(super) struct Prose {
    line: u64,
    /// Only its start.
    pub(super) text: Vec<u8>,
    /// How many columns it would name as a header.
    pub(super) names: usize,
}

pub(super) struct Page<'a> {
    pub(super) input: Input<'a>,
    pub(super) brackets: Brackets,
    pub(super) notation: Notation,
    /// Whether the file is one board, with one size limit and nothing after it.
    pub(super) is_board: bool,
    /// The line and value of a size that the next content must have.
    pub(super) size: Option<(u64, i64)>,
    /// Whether that size is a number alone, which on the last line is a total.
    is_size_bare: bool,
    /// The plain board of the last size that content has met.
    sized: Option<Board>,
    pub(super) prose: Option<Prose>,
    /// A lone word below a placement, such as `Killed`, is no closing sentence.
    stray_word: Option<Error>,
    count: u64,
    /// Of the last placement that was a list.
    last_length: usize,
    take: &'a mut dyn FnMut(Content<'_>) -> Result<()>,
    /// Whether an error has come from `take`, and so is none of the file's.
    pub(super) has_taker_failed: bool,
    pub(super) notice: Option<&'a mut dyn FnMut(&str)>,
}

impl<'a> Page<'a> {
    pub(super) fn new(input: Input<'a>, take: &'a mut dyn FnMut(Content<'_>) -> Result<()>) -> Self {
        Self {
            input,
            brackets: Brackets::default(),
            notation: Notation::default(),
            is_board: false,
            size: None,
            is_size_bare: false,
            sized: None,
            prose: None,
            stray_word: None,
            count: 0,
            last_length: 0,
            take,
            has_taker_failed: false,
            notice: None,
        }
    }

    /// Steps over empty lines, and says whether another follows.
    pub(super) fn has_line(&mut self) -> Result<bool> {
        while self.input.peek()? == Some(b'\n') {
            self.input.bump();
        }
        Ok(self.input.peek()?.is_some())
    }

    /// Reads the rest of the file as one form.
    pub(super) fn read<R: FormReader>(&mut self, mut reader: R) -> Result<()> {
        while self.has_line()? {
            let text = self.input.ahead()?;
            let look = look(text);
            if reader.claims(text, look, self.brackets.depth()) && !self.is_total(look)? {
                self.stray_word = None;
                match self.prose.take() {
                    Some(prose) if self.count > 0 && !reader.has_titles() => {
                        return Err(prose.is_no_placement());
                    }
                    _ => reader.read_line(self)?,
                }
            } else if matches!(look, Look::Blank | Look::Rule) {
                self.input.take_line()?;
            } else {
                reader.close(self)?;
                if self.is_board && self.count > 0 {
                    return Err(self.input.unexpected("nothing after the board"));
                }
                if self.brackets.depth() > 0 || !self.read_margin(look)? {
                    return Err(self.input.unexpected(R::LINE));
                }
            }
        }
        self.brackets.require_closed()?;
        reader.close(self)?;
        self.finish()
    }

    /// Whether a line that could be the solution of n = 1 is rather the total of one larger solution.
    fn is_total(&mut self, look: Look) -> Result<bool> {
        let is_one =
            look == Look::Number(1) && self.count == 1 && self.last_length > 1 && self.brackets.depth() == 0;
        Ok(is_one && self.size.is_none() && self.input.preview()?.trim_ascii() == b"1")
    }

    /// Consumes the line if it is prose or a size.
    pub(super) fn read_margin(&mut self, look: Look) -> Result<bool> {
        const KEPT: usize = 64;
        let line = self.input.line;
        match (look, self.size) {
            (Look::Prose, _) => {
                let text = self.input.take_line()?;
                let prose =
                    Prose { line, text: text[..text.len().min(KEPT)].into(), names: entries(text).count() };
                if self.count > 0 && fields(text).count() == 1 && self.stray_word.is_none() {
                    self.stray_word = Some(prose.is_no_placement());
                }
                self.prose = Some(prose);
            }
            (Look::Size(size) | Look::Number(size), None) => {
                (self.size, self.is_size_bare) = (Some((line, size)), look == Look::Number(size));
                self.input.take_line()?;
            }
            (Look::Number(_), Some(_)) if self.is_size_bare => {
                return Err(wrong(
                    line,
                    "a second number stands alone: write a placement's numbers on one line",
                ));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Accounts for what is left at the end of the file.
    pub(super) fn finish(&mut self) -> Result<()> {
        let (count, noun) = (self.count, if self.is_board { "board" } else { "placement" });
        match (self.prose.take(), self.size) {
            (Some(Prose { line, text, .. }), _) if self.is_board && count == 0 => {
                return Err(wrong(line, format!("no board follows {}", quote(&text))));
            }
            (_, Some((line, total))) if self.is_size_bare && count > 0 && total >= 0 => {
                if let Some(notice) = self.notice.as_mut().filter(|_| total as u64 != count) {
                    notice(&format!("line {line}: {total} is taken for a total, but the file lists {count}"));
                }
            }
            (_, Some((line, size))) => {
                let is_digits = self.is_size_bare && size > 1000;
                let hint =
                    if is_digits { "; if these digits are a placement, put spaces between them" } else { "" };
                return Err(wrong(line, format!("n = {size} is given, but no {noun} follows{hint}")));
            }
            _ => {}
        }
        self.stray_word.take().map_or(Ok(()), Err)
    }

    /// Fails unless the content that starts on `line` has the size that a line above it gives, if any.
    pub(super) fn require_size(&mut self, line: u64, size: usize, whole: &str, parts: &str) -> Result<()> {
        let Some((size_line, stated)) = self.size.take() else { return Ok(()) };
        if stated != size as i64 {
            let cause = format!("this {whole} has {size} {parts}, but line {size_line} gives n = {stated}");
            return Err(wrong(line, cause));
        }
        self.sized = Some(plain_board(size_line, stated)?);
        Ok(())
    }

    /// Hands over a placement of the size that the file last gave, if any.
    pub(super) fn deliver_list(&mut self, numbers: &mut NumberList) -> Result<()> {
        self.require_size(numbers.line, numbers.len(), "placement", "queens")?;
        self.last_length = numbers.len();
        let sized = self.sized.take();
        let delivered = self.deliver(Content::Listed(numbers, self.notation, sized.as_ref()));
        self.sized = sized;
        delivered
    }

    pub(super) fn deliver(&mut self, content: Content<'_>) -> Result<()> {
        self.count += 1;
        self.renew();
        (self.take)(content).inspect_err(|_| self.has_taker_failed = true)
    }

    /// Starts the size limit anew, unless it is for the whole file.
    pub(super) fn renew(&mut self) {
        if !self.is_board {
            self.input.renew();
        }
    }
}

impl Prose {
    fn is_no_placement(&self) -> Error {
        wrong(self.line, format!("{} is no placement", quote(&self.text)))
    }
}
