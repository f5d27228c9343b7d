//! Cuts text into lists of numbers: each innermost bracket is one, and without brackets each line.

use crate::Result;
use crate::formats::read::brackets::{is_closing, is_opening};
use crate::formats::read::complaint::{quote, wrong};
use crate::formats::read::look::{Look, assignment};
use crate::formats::read::page::{FormReader, Page};
use crate::formats::read::placement::{NumberList, is_permutation};

/// What comes between two lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Boundary {
    /// A blank line, or the end of a line of several lists.
    Pause,
    /// A bracket closes round lists.
    Bracket,
    /// Text of another kind, or the end of the file.
    End,
}

pub(super) trait ListTaker {
    fn has_titles(&self) -> bool;
    fn list(&mut self, numbers: &mut NumberList, page: &mut Page<'_>) -> Result<()>;
    fn boundary(&mut self, boundary: Boundary, page: &mut Page<'_>) -> Result<()>;
}

/// The separators within a list. One that differs from the first may end a row, as in `[1 2; 3 4]`.
#[derive(Default)]
struct Spacing {
    first: u8,
    /// How many numbers come before the first that differs.
    width: usize,
    changes: usize,
    is_uneven: bool,
    has_mark: bool,
}

pub(super) struct Scanner<'a, T> {
    taker: &'a mut T,
    /// The number that, alone on a line, is the solution of n = 1.
    lone: i64,
    numbers: NumberList,
    part: NumberList,
    spacing: Spacing,
    /// The strongest separator since the last number, and how many commas there were.
    separator: u8,
    commas: usize,
    lists_on_line: usize,
    next_line: u64,
    /// The name in `q = [...]`, which must stay the same.
    variable: Option<Vec<u8>>,
}

impl<'a, T: ListTaker> Scanner<'a, T> {
    pub(super) fn new(taker: &'a mut T, lone: u32) -> Self {
        Self {
            taker,
            lone: lone.into(),
            numbers: NumberList::default(),
            part: NumberList::default(),
            spacing: Spacing::default(),
            separator: b' ',
            commas: 0,
            lists_on_line: 0,
            next_line: 0,
            variable: None,
        }
    }

    /// Steps over `q = `, and over the `array1d(1..8, ` of MiniZinc.
    fn read_variable(&mut self, page: &mut Page<'_>) -> Result<()> {
        let line = page.input.line;
        let text = page.input.ahead()?;
        let Some((name, list)) = assignment(text) else { return Ok(()) };
        let earlier = self.variable.get_or_insert_with(|| name.into());
        if earlier != name {
            let cause = format!("{} follows {}: keep only the queens' variable", quote(name), quote(earlier));
            return Err(wrong(line, cause));
        }
        let mut length = text.len() - list.len();
        let is_range = |byte: &&u8| b"0123456789., ".contains(byte);
        if let [b'(', rest @ ..] = list {
            let ranges = rest.iter().take_while(is_range).count();
            length += 1 + ranges;
            page.brackets.step(b'(', line)?;
        }
        page.input.skip(length);
        Ok(())
    }

    #[inline]
    fn read_number(&mut self, page: &mut Page<'_>) -> Result<()> {
        let (line, count) = (page.input.line, self.numbers.len());
        let separator = std::mem::replace(&mut self.separator, b' ');
        let commas = std::mem::take(&mut self.commas);
        if commas > 1 && count > 0 {
            return Err(wrong(line, "a number is missing between two commas"));
        }
        match count {
            0 => {
                (self.numbers.line, self.spacing) = (line, Spacing::default());
                self.numbers.padding = if page.brackets.depth() == 0 { commas } else { 0 };
            }
            1 => self.spacing.first = separator,
            _ if separator != self.spacing.first => self.spacing.change(count, separator),
            _ => {}
        }
        if self.numbers.is_at_milestone() {
            page.renew();
        }
        self.numbers.push(page.input.integer()?, line)
    }

    /// Hands over the list, or the rows that it is made of. Says whether there were several.
    fn end_list(&mut self, page: &mut Page<'_>) -> Result<bool> {
        let (count, Spacing { width, changes, is_uneven, has_mark, .. }) =
            (self.numbers.len(), &self.spacing);
        if count == 0 {
            return Ok(false);
        }
        let is_even = !is_uneven && count == width * (changes + 1);
        // A list may be wrapped anywhere, and a permutation is one list whatever stands in it.
        let is_one = *changes == 0 || !is_even && !has_mark || is_permutation(self.numbers.values())?;
        if is_one {
            self.taker.list(&mut self.numbers, page)?;
        } else if is_even {
            for start in (0..count).step_by(*width) {
                self.part.copy(&self.numbers, start..start + width)?;
                self.taker.list(&mut self.part, page)?;
            }
        } else {
            return Err(wrong(
                self.numbers.line,
                "the separators differ, but do not make rows of one length",
            ));
        }
        self.lists_on_line += if is_one { 1 } else { 2 };
        self.numbers.clear();
        Ok(!is_one)
    }
}

impl Spacing {
    #[cold]
    fn change(&mut self, count: usize, separator: u8) {
        if self.changes == 0 {
            self.width = count;
        }
        self.changes += 1;
        self.is_uneven |= count != self.width * self.changes;
        self.has_mark |= separator != b'\n' && self.first != b'\n';
    }
}

impl<T: ListTaker> FormReader for Scanner<'_, T> {
    const LINE: &'static str = "numbers";

    fn has_titles(&self) -> bool {
        self.taker.has_titles()
    }

    fn claims(&self, _text: &[u8], look: Look, depth: usize) -> bool {
        match look {
            Look::Number(number) => depth > 0 || number == self.lone,
            _ => matches!(look, Look::Numbers | Look::Brackets),
        }
    }

    fn read_line(&mut self, page: &mut Page<'_>) -> Result<()> {
        if page.input.line != self.next_line && page.brackets.depth() == 0 {
            self.taker.boundary(Boundary::Pause, page)?;
        }
        if !page.input.peek()?.is_some_and(|byte| byte.is_ascii_digit() || byte == b'[') {
            self.read_variable(page)?;
        }
        self.lists_on_line = 0;
        loop {
            match page.input.peek()? {
                Some(b' ' | b'\t' | b'"' | b'\'') => {}
                Some(mark @ (b',' | b';' | b'|')) => {
                    self.commas += usize::from(mark != b'|');
                    self.separator = mark;
                }
                None | Some(b'\n') => break,
                Some(byte) if is_opening(byte) && self.numbers.len() == 0 => {
                    page.brackets.step(byte, page.input.line)?
                }
                Some(byte) if is_closing(byte) => {
                    page.brackets.step(byte, page.input.line)?;
                    if self.numbers.len() == 0 || self.end_list(page)? {
                        self.taker.boundary(Boundary::Bracket, page)?;
                    }
                }
                Some(_) => {
                    self.read_number(page)?;
                    continue;
                }
            }
            page.input.bump();
        }
        page.input.bump();
        self.next_line = page.input.line;
        if page.brackets.depth() > 0 {
            self.separator = if self.separator == b' ' { b'\n' } else { self.separator };
            return Ok(());
        }
        self.numbers.padding += std::mem::take(&mut self.commas);
        self.end_list(page)?;
        if self.lists_on_line > 1 { self.taker.boundary(Boundary::Pause, page) } else { Ok(()) }
    }

    fn close(&mut self, page: &mut Page<'_>) -> Result<()> {
        self.taker.boundary(Boundary::End, page)
    }
}
