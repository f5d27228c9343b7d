//! The public face of the readers.

use std::io::Read;

use super::complaint::{quote, refuse, wrong};
use super::detect::{read_content, skip_heading};
use super::doubt::doubt;
use super::input::Input;
use super::page::{Content, Page, Taker, Wanted};
use super::placement::{Placement, rows_of_queens};
use crate::formats::{Form, Notation};
use crate::{Board, Error, Result, memory};

/// [`Reader::board`], with only so many of the file's excluded `diagonals`.
pub fn read_board(input: impl Read, diagonals: Option<usize>) -> Result<Board> {
    Reader::new().diagonals(diagonals).board(input)
}

/// Does what [`Reader::placements`] does, in this notation.
pub fn read_solutions(
    input: impl Read,
    notation: Notation,
    visit: impl FnMut(Placement<'_>) -> Result<()>,
) -> Result<()> {
    Reader::new().notation(notation).placements(input, visit)
}

/// The board with these rows of a grid. An error calls the first row line 1.
///
/// ```
/// use nqueens::text::{Notation, read_rows, rows_of_queens};
///
/// let board = read_rows(&[".Q..", "...Q", "Q...", "..Q."])?;
/// assert_eq!(rows_of_queens(&board, Notation::default())?, Ok(vec![2, 0, 3, 1]));
/// # Ok::<(), nqueens::Error>(())
/// ```
pub fn read_rows(rows: &[impl AsRef<str>]) -> Result<Board> {
    let mut text = Vec::new();
    for row in rows.iter().map(AsRef::as_ref) {
        memory::reserve(&mut text, row.len() + 1)?;
        text.extend(row.bytes().chain([b'\n']));
    }
    let board =
        if rows.is_empty() { Board::new(0) } else { Reader::new().form(Some(Form::Grid)).board(&text[..]) }?;
    match (rows.len(), board.size() as usize) {
        (strings, n) if strings == n => Ok(board),
        (strings, n) => Err(Error::InvalidArgument(format!("the {strings} strings make {n} rows of a grid"))),
    }
}

/// Reads a board or placements. It settles the file's [`Form`] from its first lines, unless that is
/// stated, and reads all of it strictly as that form. Where two forms fit, it fails and names both.
///
/// ```
/// use nqueens::text::{Form, Reader};
///
/// let text = "n = 8\n3,3\n4,1\n";
/// assert!(Reader::new().board(text.as_bytes()).is_err());
/// let board = Reader::new().form(Some(Form::Pairs)).board(text.as_bytes())?;
/// assert_eq!(board.queens().len(), 2);
/// # Ok::<(), nqueens::Error>(())
/// ```
#[must_use]
pub struct Reader<'a> {
    settings: Settings<'a>,
    notice: Option<&'a mut dyn FnMut(&str)>,
}

/// What the methods of a [`Reader`] have set.
#[derive(Default)]
pub(super) struct Settings<'a> {
    pub(super) form: Option<Form>,
    pub(super) form_option: &'a str,
    /// The JSON keys that the caller wants passed over, in lower case.
    pub(super) ignored_keys: Vec<String>,
    pub(super) ignore_option: &'a str,
    pub(super) notation: Notation,
    pub(super) diagonals: Option<usize>,
    pub(super) size: Option<u32>,
}

impl Default for Reader<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Reader<'a> {
    /// A reader of any form, in the library's own notation.
    pub fn new() -> Self {
        Self { settings: Settings::default(), notice: None }
            .form_option("the form")
            .ignore_option("`Reader::ignore_keys`")
    }

    /// States the file's form.
    pub fn form(self, form: Option<Form>) -> Self {
        Self { settings: Settings { form, ..self.settings }, ..self }
    }

    /// What messages call the place where the user states the form, such as `--form`.
    pub fn form_option(self, form_option: &'a str) -> Self {
        Self { settings: Settings { form_option, ..self.settings }, ..self }
    }

    /// Passes over these JSON keys, in either letter case. An unknown key is otherwise an error.
    pub fn ignore_keys(mut self, keys: impl IntoIterator<Item: AsRef<str>>) -> Self {
        self.settings.ignored_keys.extend(keys.into_iter().map(|key| key.as_ref().to_lowercase()));
        self
    }

    /// What messages call the place where the user names keys to ignore, such as `--ignore-key`.
    pub fn ignore_option(self, ignore_option: &'a str) -> Self {
        Self { settings: Settings { ignore_option, ..self.settings }, ..self }
    }

    /// How lines of numbers and pairs count. JSON's own numbering comes first, and for a board it alone
    /// counts.
    pub fn notation(self, notation: Notation) -> Self {
        Self { settings: Settings { notation, ..self.settings }, ..self }
    }

    /// Takes only so many of a board's excluded diagonals, from the first.
    pub fn diagonals(self, diagonals: Option<usize>) -> Self {
        Self { settings: Settings { diagonals, ..self.settings }, ..self }
    }

    /// The n that placements are meant for, so that no fault speaks of a board of another size.
    pub fn size(self, size: Option<u32>) -> Self {
        Self { settings: Settings { size, ..self.settings }, ..self }
    }

    /// Calls `notice` for what is ignored but may matter, such as a total that the file does not bear out.
    pub fn notices(self, notice: &'a mut dyn FnMut(&str)) -> Self {
        Self { notice: Some(notice), ..self }
    }

    /// Reads one board, of at most [`MAX_BYTES`](crate::text::MAX_BYTES). The queens of a placement count
    /// as given.
    pub fn board(self, mut input: impl Read) -> Result<Board> {
        let mut found = None;
        self.settings.read(&mut input, Wanted::Board, &mut |content, inferred| {
            let (line, board) = as_board(content)?;
            let second = |_| Err(wrong(line, "a second board starts here, but a board file holds one"));
            found.replace((line, board, inferred)).map_or(Ok(()), second)
        })?;
        let (line, board, inferred) = found.ok_or_else(no_board)?;
        // Only now, so that the advice to state the form is given only for a file that then reads.
        self.settings.accept(line, board, inferred, true)
    }

    /// Hands each of many boards to `visit`, with the line on which it starts, until that fails. The file
    /// may have any length.
    pub fn boards(self, mut input: impl Read, mut visit: impl FnMut(u64, Board) -> Result<()>) -> Result<()> {
        let mut end = Err(no_board());
        self.settings.read(&mut input, Wanted::Boards, &mut |content, inferred| {
            let (line, board) = as_board(content)?;
            end = Ok(());
            visit(line, self.settings.accept(line, board, inferred, true)?)
        })?;
        end
    }

    /// Hands each placement to `visit`, until that fails. The file may have any length.
    pub fn placements(
        self,
        mut input: impl Read,
        mut visit: impl FnMut(Placement<'_>) -> Result<()>,
    ) -> Result<()> {
        let Settings { notation, size, .. } = self.settings;
        let bare = |line| Placement { line, rows: Ok(&[]), board: None, shares_board: false, notation };
        let mut take = |content: Content, inferred: Option<Form>| match content {
            Content::Listed(numbers, notation, board, shares_board) => {
                let (line, length, size) = (numbers.line, numbers.len(), size.or(board.map(Board::size)));
                let rows = numbers.rows(notation)?.map_err(|fault| fault_for_size(size, length, fault));
                visit(Placement { line, rows, board, shares_board, notation })
            }
            Content::Misplaced(line, length, fault) => {
                visit(Placement { rows: Err(fault_for_size(size, length, fault)), ..bare(line) })
            }
            Content::Drawn(line, board) => {
                let rows = rows_of_queens(&self.settings.accept(line, board, inferred, false)?, notation)?;
                visit(Placement { rows: rows.as_deref().map_err(String::clone), ..bare(line) })
            }
        };
        let remark = self.settings.read(&mut input, Wanted::Placements, &mut take)?;
        remark.zip(self.notice).into_iter().for_each(|(remark, notice)| notice(&remark));
        Ok(())
    }
}

impl Settings<'_> {
    /// Hands all content to `take`, and returns a notice if there is one. An error says what was assumed.
    fn read(&self, input: &mut dyn Read, wanted: Wanted, take: Taker) -> Result<Option<String>> {
        let mut page = Page::new(Input::new(input)?, self, wanted, take);
        let has_content = skip_heading(&mut page)?;
        let title = page.prose.last().map(|(line, text)| format!("line {line}, {},", quote(text)));
        match if has_content { read_content(&mut page) } else { Ok(()) } {
            // An error that already names the option needs no more advice.
            Err(Error::InvalidArgument(mut cause))
                if !page.has_taker_failed && !cause.contains(self.form_option) =>
            {
                let may_be_other = |form: &Form| !matches!(form, Form::Json | Form::Svg | Form::Csplib);
                if let Some(title) = title.filter(|_| page.count == 0) {
                    cause += &format!("; {title} was taken for a title");
                }
                if let Some(form) = page.inferred().filter(may_be_other).map(Form::description) {
                    cause += &format!(" (read as {form}; set {} if it is something else)", self.form_option);
                }
                Err(Error::InvalidArgument(cause))
            }
            read => read.and_then(|()| page.finish()),
        }
    }

    /// The board, unless it is in doubt or lacks the diagonals that were asked for.
    fn accept(&self, line: u64, board: Board, inferred: Option<Form>, is_board: bool) -> Result<Board> {
        let (wanted, listed) = (self.diagonals.unwrap_or(0), board.excluded().len());
        match inferred.map_or(Ok(None), |form| doubt(&board, form, is_board, self.form_option))? {
            Some(doubt) => refuse!(line, "{doubt}"),
            None if is_board && wanted > listed => {
                refuse!(line, "{wanted} diagonals are wanted, but the file lists {listed}")
            }
            None => Ok(board),
        }
    }
}

/// The `fault` of so many queens, unless it is about a board of another size than the one required.
fn fault_for_size(size: Option<u32>, length: usize, fault: String) -> String {
    let other = size.filter(|&n| n as usize != length);
    other.map_or(fault, |n| format!("the placement has {length} queens, but n = {n}"))
}

fn no_board() -> Error {
    Error::InvalidArgument("the file is empty: it holds no board".into())
}

fn as_board(content: Content) -> Result<(u64, Board)> {
    match content {
        Content::Drawn(line, board) => Ok((line, board)),
        Content::Misplaced(line, _, fault) => Err(Error::OffBoard(format!("line {line}: {fault}"))),
        Content::Listed(numbers, notation, ..) => {
            let mut board = Board::new(numbers.len() as u32)?;
            numbers.give_to(&mut board, notation).map(|()| (numbers.line, board))
        }
    }
}
