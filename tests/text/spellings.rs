//! Random boards and placements, written in every form as other programs write them.

use fastrand::Rng;
use nqueens::Board;
use nqueens::text::{self, Form, Format, Notation, Writer, json_object};

use crate::made;

pub struct Spelling {
    pub form: Form,
    pub text: String,
    /// Whether it must read with no form stated.
    pub is_plain: bool,
}

/// For each square, one of `.`, `Q` and `*`.
type Cells = Vec<Vec<char>>;

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

fn lines<T>(items: impl IntoIterator<Item = T>, line: impl FnMut(T) -> String) -> String {
    joined(items.into_iter().map(line), "\n") + "\n"
}

/// With a header row and an index column, as pandas saves it.
fn table(rows: &[Vec<String>], between: &str) -> String {
    let body =
        lines(rows.iter().enumerate(), |(index, row)| format!("{index}{between}{}", row.join(between)));
    format!("{between}{}\n{body}", joined(0..rows[0].len(), between))
}

fn spelt(cells: &Cells, [free, queen]: [&str; 2]) -> Vec<Vec<String>> {
    let mark = |&cell: &char| match cell {
        '.' => free.into(),
        'Q' => queen.into(),
        _ => cell.to_string(),
    };
    cells.iter().map(|row| row.iter().map(mark).collect()).collect()
}

/// A form that has a cell for each square. The generator picks the variety, so equal ones pick alike.
fn drawn(cells: &Cells, form: Form, mut rng: Rng) -> String {
    let plain = |marks, between: &str| lines(spelt(cells, marks), |row| row.join(between));
    match (form, rng.u8(..8)) {
        (Form::Fen, variety) => {
            let rank = |row: &Vec<char>| {
                let runs = row.chunk_by(|a, b| (*a, *b) == ('.', '.'));
                joined(runs.map(|run| if run[0] == '.' { run.len().to_string() } else { run[0].into() }), "")
            };
            joined(cells.iter().map(rank), "/") + if variety < 4 { "\n" } else { " w - - 0 1\n" }
        }
        (Form::Flat, _) => spelt(cells, ["0", "1"]).concat().join(" ") + "\n",
        (Form::Marks, _) => plain([".", pick(&mut rng, &["*", "x", "#"])], pick(&mut rng, &["", " "])),
        (Form::Matrix, 0) => table(&spelt(cells, ["0", "1"]), ","),
        (Form::Matrix, 1) => format!(
            "[{}]\n",
            joined(spelt(cells, ["0.", "1."]).iter().map(|row| format!("[{}]", row.join(" "))), "\n ")
        ),
        (Form::Matrix, _) => plain(["0", "1"], pick(&mut rng, &["", " ", ",", "\t"])),
        (_, 0) => plain(["", "Q"], pick(&mut rng, &[",", ";"])),
        (_, 1) => {
            let rule = "+---".repeat(cells.len()) + "+";
            rule.clone()
                + "\n"
                + &lines(spelt(cells, [" ", "Q"]), |row| format!("| {} |\n{rule}", row.join(" | ")))
        }
        (_, 2) => lines(spelt(cells, ["_", "Q"]), |row| format!("|{}|", row.join("|"))),
        (_, 3) => format!("{:?}\n", cells.iter().map(String::from_iter).collect::<Vec<_>>()),
        (_, 4) => format!("{:?}\n", spelt(cells, [pick(&mut rng, &[".", " "]), "Q"])),
        (_, 5) => table(&spelt(cells, [pick(&mut rng, &[".", ""]), "Q"]), ","),
        _ => plain([pick(&mut rng, &[".", "_", "-"]), "Q"], pick(&mut rng, &["", " ", ","])),
    }
}

pub fn board(rng: &mut Rng) -> (Board, Spelling) {
    let n = rng.u32(4..12);
    let form = pick(
        rng,
        &[Form::Grid, Form::Grid, Form::Grid, Form::Matrix, Form::Fen, Form::Pairs, Form::Json, Form::Csplib],
    );
    let mut queens = Vec::new();
    for row in 0..n {
        queens.extend((rng.u8(..3) == 0 || form == Form::Pairs && row == 3).then(|| (row, rng.u32(..n))));
    }
    let has_blocks = !matches!(form, Form::Matrix | Form::Pairs) && rng.bool();
    let squares = (0..n * n).map(|at| (at / n, at % n));
    let blocked: Vec<_> =
        squares.filter(|at| has_blocks && !queens.contains(at) && rng.u8(..8) == 0).collect();
    let mut cells = vec![vec!['.'; n as usize]; n as usize];
    for (squares, mark) in [(&queens, 'Q'), (&blocked, '*')] {
        squares.iter().for_each(|&(row, column)| cells[row as usize][column as usize] = mark);
    }
    let board = made(n, &queens, &blocked);
    let text = match form {
        Form::Pairs => format!("n = {n}\n{queens:?}\n"),
        Form::Json => format!("{}\n", serde_json::Value::from(json_object(&board, Notation::default()))),
        Form::Csplib => {
            let blocks: Vec<_> = blocked.iter().map(|(row, column)| [row + 1, column + 1]).collect();
            format!("letting n = {n}\nletting init = {queens:?}\nletting blocks = {blocks:?}\n")
        }
        _ => drawn(&cells, form, rng.fork()),
    };
    (board, Spelling { form, text, is_plain: form != Form::Pairs })
}

/// Permutations, since the readers must not depend on their being solutions.
pub fn placements(rng: &mut Rng, notation: Notation) -> (Vec<Vec<u32>>, Spelling) {
    let (n, first) = (rng.u32(4..12), notation.first());
    let forms: Vec<_> = Form::ALL.iter().copied().filter(|&form| form != Form::Csplib).collect();
    let form = pick(rng, &forms);
    let mut all = vec![(0..n).collect::<Vec<_>>(); rng.usize(1..4)];
    all.iter_mut().for_each(|rows| rng.shuffle(rows));
    let numbers: Vec<Vec<_>> = all.iter().map(|rows| rows.iter().map(|row| row + first).collect()).collect();
    let pairs = |rows: &Vec<u32>| rows.iter().copied().zip(first..).collect::<Vec<_>>();
    let between = pick(rng, &[" ", ",", ";", "\t"]);
    let text = match (form, rng.u8(..4)) {
        (Form::Lines, 0) => lines(&numbers, |rows| format!("q = {rows:?};\n----------")) + "==========\n",
        (Form::Lines, 1) => format!("[{}]\n", joined(numbers.iter().map(|rows| joined(rows, " ")), "; ")),
        (Form::Lines, 2) => format!("{numbers:?}\n"),
        (Form::Lines, _) => lines(&numbers, |rows| joined(rows, between)),
        (Form::Table, _) => {
            let rows: Vec<Vec<_>> =
                numbers.iter().map(|rows| rows.iter().map(u32::to_string).collect()).collect();
            table(&rows, between)
        }
        (Form::Pairs, 0) => format!("{:?}\n", numbers.iter().map(pairs).collect::<Vec<_>>()),
        (Form::Pairs, 1) => lines(&numbers, |rows| format!("{:?}", pairs(rows))),
        (Form::Pairs, _) => joined(
            numbers.iter().map(|rows| {
                format!("{n}\n") + &lines(pairs(rows), |(row, column)| format!("{row}{between}{column}"))
            }),
            "",
        ),
        (Form::Chess, _) => lines(&all, |rows| {
            joined(rows.iter().zip('a'..).map(|(row, file)| format!("{file}{}", n - row)), between)
        }),
        (Form::Svg, _) => text::svg(&made(n, &[], &[]), &all).unwrap(),
        (Form::Json, _) => {
            let mut text = Vec::new();
            let mut writer = Writer::new(&mut text, &made(n, &[], &[]), Format::Json, notation).unwrap();
            all.iter().for_each(|rows| writer.write(rows).unwrap());
            writer.finish(true).unwrap();
            String::from_utf8(text).unwrap()
        }
        _ => {
            let cells = |rows: &Vec<u32>| -> Cells {
                (0..n)
                    .map(|row| rows.iter().map(|&queen| if queen == row { 'Q' } else { '.' }).collect())
                    .collect()
            };
            joined(all.iter().map(|rows| drawn(&cells(rows), form, rng.clone())), "\n")
        }
    };
    let is_plain = form != Form::Marks && !(form == Form::Lines && all[0].is_sorted());
    (all, Spelling { form, text, is_plain })
}
