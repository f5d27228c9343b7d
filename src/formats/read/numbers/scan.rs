//! Cuts text into lists of numbers: each innermost bracket is one, and without brackets each line.

use crate::formats::read::brackets::{is_closing, is_opening};
use crate::formats::read::complaint::{quote, refuse};
use crate::formats::read::input::GLIMPSE;
use crate::formats::read::look::{Look, assignment};
use crate::formats::read::page::{FormReader, Page};
use crate::formats::read::placement::{NumberList, is_permutation};
use crate::{Result, memory};

/// A list, or what comes between two.
pub(super) enum Event<'a> {
    List(&'a mut NumberList),
    /// A blank line, or the end of a line of several lists.
    Pause,
    /// A bracket closes round lists.
    Bracket,
    /// Text of another kind, or the end of the file.
    End,
}

/// The separators within a list. One that differs from the first may end a row, as in `[1 2; 3 4]`.
#[derive(Default)]
struct Spacing {
    /// The strongest separator since the last number, if it is more than a space, and how many commas came.
    latest: Option<u8>,
    commas: usize,
    first: Option<u8>,
    /// How many numbers come before the first separator that differs, and how many differ.
    width: usize,
    changes: usize,
    is_uneven: bool,
    /// Whether they differ by more than line ends.
    has_mark: bool,
}

type Taker<'a> = &'a mut dyn FnMut(Event, &mut Page) -> Result<()>;

pub(super) struct Scanner<'a> {
    take: Taker<'a>,
    /// The number that, alone on a line, is the solution of n = 1.
    lone: Option<u32>,
    numbers: NumberList,
    spacing: Spacing,
    next_line: u64,
    /// The name in `q = [...]`, which must stay the same.
    variable: Option<Vec<u8>>,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(take: Taker<'a>, lone: Option<u32>) -> Self {
        let (numbers, spacing) = Default::default();
        Self { take, lone, numbers, spacing, next_line: 0, variable: None }
    }

    /// Steps over `q = `, and over the `array1d(1..8, ` of MiniZinc.
    fn read_variable(&mut self, page: &mut Page) -> Result<()> {
        let (line, text) = (page.input.line, page.input.ahead()?);
        let Some((name, list)) = assignment(text) else { return Ok(()) };
        let earlier = self.variable.get_or_insert_with(|| name.into());
        if earlier != name {
            refuse!(line, "{} follows {}: keep only the queens' variable", quote(name), quote(earlier));
        }
        let mut length = text.len() - list.len();
        if let [b'(', rest @ ..] = list {
            length += 1 + rest.iter().take_while(|byte| b"0123456789., ".contains(byte)).count();
            page.brackets.step(b'(', line)?;
        }
        page.input.skip(length);
        Ok(())
    }

    #[inline]
    fn read_number(&mut self, page: &mut Page) -> Result<()> {
        let (line, count, spacing) = (page.input.line, self.numbers.len(), &mut self.spacing);
        let (separator, commas) = (spacing.latest.take(), std::mem::take(&mut spacing.commas));
        match count {
            0 => {
                (self.numbers.line, *spacing) = (line, Spacing::default());
                self.numbers.padding = if page.brackets.depth() == 0 { commas } else { 0 };
            }
            _ if commas > 1 => refuse!(line, "a number is missing between two commas"),
            1 => spacing.first = separator,
            _ if separator != spacing.first => {
                spacing.width = if spacing.changes == 0 { count } else { spacing.width };
                spacing.changes += 1;
                spacing.is_uneven |= count != spacing.width * spacing.changes;
                spacing.has_mark |= ![separator, spacing.first].contains(&Some(b'\n'));
            }
            _ => {}
        }
        self.numbers.push(page.input.integer()?, page)
    }

    /// Hands over the list, or the rows that it is made of. Returns how many that were.
    fn end_list(&mut self, page: &mut Page) -> Result<usize> {
        let Spacing { width, changes, is_uneven, has_mark, .. } = self.spacing;
        let count = self.numbers.len();
        if count == 0 {
            return Ok(0);
        }
        let is_even = !is_uneven && count == width * (changes + 1);
        // A list may be wrapped anywhere, and a permutation is one list whatever stands in it.
        let is_one = changes == 0 || !is_even && !has_mark || is_permutation(&self.numbers.values)?;
        if is_one {
            (self.take)(Event::List(&mut self.numbers), page)?;
        } else if is_even {
            for row in self.numbers.values.chunks(width) {
                let mut row = NumberList { values: memory::copied(row)?, ..self.numbers };
                (self.take)(Event::List(&mut row), page)?;
            }
        } else {
            refuse!(self.numbers.line, "the separators differ, but do not make rows of one length");
        }
        self.numbers.values.clear();
        Ok(if is_one { 1 } else { changes + 1 })
    }
}

impl FormReader for Scanner<'_> {
    const LOOK: Look = Look::Numbers;

    fn claims(&self, _text: &[u8], look: Look, depth: usize) -> bool {
        match look {
            Look::Number(number) => depth > 0 || self.lone.map(i64::from) == Some(number),
            _ => matches!(look, Look::Numbers | Look::Brackets),
        }
    }

    fn read_line(&mut self, page: &mut Page) -> Result<()> {
        if page.input.line != self.next_line && page.brackets.depth() == 0 {
            (self.take)(Event::Pause, page)?;
        }
        if self.numbers.len() == 0 {
            page.input.ahead_within(GLIMPSE)?.clone_into(&mut page.excerpt);
        }
        if !page.input.peek()?.is_some_and(|byte| byte.is_ascii_digit() || byte == b'[') {
            self.read_variable(page)?;
        }
        let mut lists = 0;
        while let Some(byte) = page.input.peek()?.filter(|&byte| byte != b'\n') {
            match byte {
                b' ' | b'\t' | b'"' | b'\'' => page.input.bump(),
                b',' | b';' | b'|' => {
                    self.spacing.commas += usize::from(byte != b'|');
                    self.spacing.latest = Some(byte);
                    page.input.bump();
                }
                // A full stop after a list, as Prolog prints it.
                b'.' if self.numbers.len() == 0 && page.input.ahead()?.trim_ascii() == b"." => {
                    page.input.bump()
                }
                _ if is_opening(byte) && self.numbers.len() == 0 => page.take_bracket(byte)?,
                _ if is_closing(byte) => {
                    page.take_bracket(byte)?;
                    let ended = self.end_list(page)?;
                    lists += ended;
                    if ended != 1 {
                        (self.take)(Event::Bracket, page)?;
                    }
                }
                _ => self.read_number(page)?,
            }
        }
        page.input.bump();
        self.next_line = page.input.line;
        if page.brackets.depth() > 0 {
            self.spacing.latest.get_or_insert(b'\n');
            return Ok(());
        }
        self.numbers.padding += std::mem::take(&mut self.spacing.commas);
        if lists + self.end_list(page)? > 1 { (self.take)(Event::Pause, page) } else { Ok(()) }
    }

    fn close(&mut self, page: &mut Page) -> Result<()> {
        (self.take)(Event::End, page)
    }
}
