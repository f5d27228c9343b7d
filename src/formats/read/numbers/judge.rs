//! Decides from the first lists of a file what its numbers stand for.

use super::meaning::Arrangement;
use super::scan::{Boundary, ListTaker, Scanner};
use crate::formats::Form;
use crate::formats::read::complaint::wrong;
use crate::formats::read::input::Input;
use crate::formats::read::look::{Ruler, entries, fields, ruler};
use crate::formats::read::page::{Content, Page};
use crate::formats::read::placement::{NumberList, is_permutation};
use crate::{Error, Result, Stop, memory};

/// So many lists are enough to judge by.
const SAMPLED: usize = 64;

pub(in crate::formats::read) enum Judgement {
    Clear(Arrangement),
    /// The file reads as either.
    Doubtful([Form; 2]),
}

#[derive(Default)]
struct FirstLists {
    lists: Vec<Vec<u32>>,
    /// Whether a bracket closes round lists.
    is_nested: bool,
}

impl ListTaker for FirstLists {
    fn has_titles(&self) -> bool {
        true
    }

    fn list(&mut self, numbers: &mut NumberList, page: &mut Page<'_>) -> Result<()> {
        page.size = None;
        let mut values = memory::reserved(numbers.len())?;
        values.extend_from_slice(numbers.values());
        self.lists.push(values);
        if self.lists.len() == SAMPLED { Err(Error::Stopped(Stop::Cancelled)) } else { Ok(()) }
    }

    fn boundary(&mut self, boundary: Boundary, _page: &mut Page<'_>) -> Result<()> {
        self.is_nested |= boundary == Boundary::Bracket;
        Ok(())
    }
}

impl FirstLists {
    fn of(mut text: &[u8]) -> Result<Self> {
        let (mut first, mut ignore) = (Self::default(), |_: Content<'_>| Ok(()));
        match Page::new(Input::new(&mut text)?, &mut ignore).read(Scanner::new(&mut first, u32::MAX)) {
            Err(error @ Error::OutOfMemory(_)) => Err(error),
            // The true reading meets any fault of the text again, and reports it with its line.
            _ => Ok(first),
        }
    }
}

/// Judges the numbers that start on the page's next line, or below it if it `is_caption`.
pub(in crate::formats::read) fn judge(
    page: &mut Page<'_>,
    stated: Option<Form>,
    is_caption: bool,
) -> Result<Judgement> {
    let (line, is_sized) = (page.input.line, page.size.is_some());
    let preview = page.input.preview()?;
    let top = preview.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let ruler = ruler(top).filter(|ruler| stated != Some(Form::Lines) || !ruler.is_numbers);
    let below =
        if ruler.is_some() || is_caption { Some(FirstLists::of(&preview[top.len()..])?) } else { None };

    let mut has_index = false;
    let has_header = match (ruler, &below) {
        (Some(ruler), Some(below)) => match fit(ruler, top, &below.lists, stated.is_some()) {
            Some(RulerFit::Doubtful) => return Ok(Judgement::Doubtful([Form::Table, Form::Lines])),
            fit => {
                has_index = fit == Some(RulerFit::Indexed);
                fit.is_some()
            }
        },
        _ => is_caption,
    };
    let mut first = match below.filter(|_| has_header) {
        Some(below) => below,
        None => FirstLists::of(preview)?,
    };
    let title = page.prose.as_ref().map(|prose| (&prose.text[..], prose.names));
    let header = if has_header { Some((top, entries(top).count())) } else { title };

    if stated != Some(Form::Lines) && !has_index && !(has_header && ruler.is_some()) {
        let width = first.lists.first().map_or(0, Vec::len);
        let has_empty_corner = |text: &[u8]| text.starts_with(b"\"\"") || b",;\t".contains(&text[0]);
        let seems_indexed = seems_indexed(&first.lists)?;
        has_index = match header {
            Some((text, names)) if names + 1 == width && has_empty_corner(text) => true,
            Some((_, names)) if names == width || names + 1 == width => seems_indexed,
            _ if stated == Some(Form::Table) => true,
            _ if seems_indexed && first.lists.len() > 1 && stated.is_none() => {
                return Ok(Judgement::Doubtful([Form::Table, Form::Lines]));
            }
            _ => false,
        };
    }
    if has_index {
        first.lists.iter_mut().for_each(|list| _ = list.remove(0));
    }
    let form = match stated.filter(|&form| form != Form::Table) {
        Some(form) => form,
        None => match meaning(&first, is_sized, page.is_board) {
            Ok(Form::Lines) if is_transposed(&first.lists)? => {
                return Err(wrong(line, "this looks like a placement in each column: write each on a line"));
            }
            Ok(form) => form,
            Err(forms) => return Ok(Judgement::Doubtful(forms)),
        },
    };
    let is_swapped = header.is_some_and(|(text, _)| names_column_first(text));
    Ok(Judgement::Clear(Arrangement { form, has_header, has_index, is_swapped }))
}

/// How a line that counts up relates to the lists below it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RulerFit {
    Header,
    /// A header, over lists that each have an index.
    Indexed,
    /// A header, or the placement with all queens on one diagonal.
    Doubtful,
}

fn fit(ruler: Ruler, text: &[u8], lists: &[Vec<u32>], is_stated: bool) -> Option<RulerFit> {
    let width = lists.first()?.len();
    let is_delimited = text.iter().any(|byte| b",;\t".contains(byte));
    if width == ruler.columns + 1 {
        let has_corner = !text[0].is_ascii_digit();
        return (has_corner || is_stated || ruler.columns > 2 && counts_up(lists))
            .then_some(RulerFit::Indexed);
    }
    if width != ruler.columns {
        return None;
    }
    let is_over_matrix = width > 2 && lists.iter().all(|list| is_binary(list));
    if !ruler.is_numbers || is_over_matrix || is_stated && width > 2 {
        return Some(RulerFit::Header);
    }
    (is_delimited && width > 2).then_some(RulerFit::Doubtful)
}

/// Whether the first numbers of the lists count up from 0 or 1.
fn counts_up(lists: &[Vec<u32>]) -> bool {
    let start = lists.first().map_or(0, |list| list[0].min(1));
    lists.iter().zip(start..).all(|(list, index)| list[0] == index)
}

/// Whether the lists make more sense without their first numbers.
fn seems_indexed(lists: &[Vec<u32>]) -> Result<bool> {
    let mut balance = 0;
    for list in lists.iter().filter(|list| list.len() > 3) {
        balance += i32::from(is_permutation(&list[1..])?) - i32::from(is_permutation(list)?);
    }
    let is_matrix = lists.len() > 2 && lists.iter().all(|list| list.len() > 3 && is_binary(&list[1..]));
    Ok((balance > 0 || is_matrix) && counts_up(lists))
}

fn is_binary(list: &[u32]) -> bool {
    list.iter().all(|&value| value <= 1)
}

/// Whether each column of the lists is a permutation, and the lists themselves are not.
fn is_transposed(lists: &[Vec<u32>]) -> Result<bool> {
    if lists.len() < 4 || lists.iter().any(|list| list.len() != lists[0].len()) {
        return Ok(false);
    }
    for index in 0..lists[0].len() {
        if !is_permutation(&lists.iter().map(|list| list[index]).collect::<Vec<_>>())? {
            return Ok(false);
        }
    }
    Ok(lists.len() != lists[0].len() || !is_permutation(&lists[0])?)
}

fn names_column_first(header: &[u8]) -> bool {
    let header = header.to_ascii_lowercase();
    let mut names =
        fields(&header).skip_while(|name| !matches!(*name, [b'c', b'o', b'l', ..] | b"x" | b"row" | b"y"));
    matches!((names.next(), names.next()), (Some([b'c' | b'x', ..]), Some(b"row" | b"y")))
}

/// The form that the lists have, or the two that they may have.
fn meaning(first: &FirstLists, is_sized: bool, is_board: bool) -> Result<Form, [Form; 2]> {
    let lists = &first.lists;
    let Some(width) = lists.first().map(Vec::len) else { return Ok(Form::Lines) };
    let most =
        |is_so: &dyn Fn(&[u32]) -> bool| 2 * lists.iter().filter(|list| is_so(list)).count() > lists.len();
    let count = |list: &[u32], wanted: u32| list.iter().filter(|&&value| value == wanted).count();

    if width == 2 {
        let largest = lists.iter().flatten().copied().max().unwrap_or(0);
        let has_repeat = lists.get(1) == lists.first();
        return match lists.len() {
            2 if largest <= 1 && is_board => Ok(Form::Matrix),
            2 if largest <= 1 && !has_repeat => Err([Form::Matrix, Form::Lines]),
            // `1,0;3,0` may be 1 and 3 with decimal commas.
            3.. if largest > 2 && lists.iter().all(|list| list[1..] == [0]) && !first.is_nested => {
                Err([Form::Pairs, Form::Lines])
            }
            _ if first.is_nested => Ok(Form::Pairs),
            1 => Ok(Form::Lines),
            _ if largest > 2 => Ok(Form::Pairs),
            _ if has_repeat => Ok(Form::Lines),
            _ if is_sized => Ok(Form::Pairs),
            _ => Err([Form::Pairs, Form::Lines]),
        };
    }
    // A placement has one 0 at most, so even a matrix with a slip in it is not taken for placements.
    if width < 2 || !most(&|list| is_binary(list) || 2 * count(list, 0) > list.len()) {
        return Ok(Form::Lines);
    }
    let side = width.isqrt();
    let may_be_flat = side > 2 && side * side == width;
    let is_flat = may_be_flat && most(&|list| count(list, 1) == side);
    match lists.len() {
        count if is_flat && count == width => Err([Form::Flat, Form::Matrix]),
        _ if is_flat => Ok(Form::Flat),
        1 if may_be_flat => Err([Form::Flat, Form::Lines]),
        1 if width <= 8 || count(&lists[0], 0) == width => Ok(Form::Lines),
        _ => Ok(Form::Matrix),
    }
}
