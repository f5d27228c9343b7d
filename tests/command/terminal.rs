//! The command on a pseudo-terminal.

use std::fs::File;
use std::io::Read;
use std::process::{Child, Command};

use nix::pty::{Winsize, openpty};
use nix::sys::signal::Signal;

use crate::nqueens;
use crate::stopping::{signal, status};

struct Terminal {
    child: Child,
    screen: File,
    text: Vec<u8>,
}

impl Terminal {
    /// Standard error is on the terminal, and standard output too if `with_output`.
    fn open(mut command: Command, with_output: bool) -> Self {
        let pty = openpty(&Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }, None).unwrap();
        if with_output {
            command.stdout(pty.slave.try_clone().unwrap());
        }
        let child = command.stderr(pty.slave).spawn().unwrap();
        Self { child, screen: pty.master.into(), text: Vec::new() }
    }

    /// Reads until `wanted` shows or the command ends, and returns all that has shown.
    fn read(&mut self, wanted: Option<&str>) -> String {
        let mut chunk = [0; 4096];
        loop {
            let text = String::from_utf8_lossy(&self.text).replace("\r\n", "\n");
            if wanted.is_some_and(|wanted| text.contains(wanted)) {
                return text;
            }
            // Linux reports the end as an error.
            match self.screen.read(&mut chunk) {
                Ok(0) | Err(_) => return text,
                Ok(length) => self.text.extend(&chunk[..length]),
            }
        }
    }
}

fn command(arguments: &str, variables: &[(&str, &str)]) -> Command {
    let mut command = nqueens(arguments);
    command
        .env_remove("NO_COLOR")
        .env("TERM", "xterm")
        .env("LC_ALL", "C.UTF-8")
        .envs(variables.iter().copied());
    command
}

fn screen(arguments: &str, variables: &[(&str, &str)]) -> String {
    let mut terminal = Terminal::open(command(arguments, variables), true);
    let text = terminal.read(None);
    terminal.child.wait().unwrap();
    text
}

#[test]
fn a_grid_is_a_chessboard() {
    let arguments = "find 4 --block 0,1 --format grid";
    let coloured = screen(arguments, &[]);
    assert_eq!(
        ["♛", "×", "48;5;223m", "48;5;137m", "\x1b[0m\n"].map(|part| coloured.matches(part).count()),
        [4, 1, 8, 8, 4]
    );
    assert_eq!(screen(arguments, &[("NO_COLOR", "")]), coloured);
    let plain = "    0  1  2  3 \n 0  ·  ×  ♛  · \n 1  ♛  ·  ·  · \n 2  ·  ·  ·  ♛ \n 3  ·  ♛  ·  · \n";
    assert_eq!(screen(arguments, &[("NO_COLOR", "1")]), plain);
    let ascii = plain.replace('·', ".").replace('×', "*").replace('♛', "Q");
    assert_eq!(screen(arguments, &[("TERM", "dumb"), ("LC_ALL", "C")]), ascii);
}

#[test]
fn quick_work_shows_no_bar_and_a_table_has_headings() {
    assert_eq!(screen("count 6", &[]), "4\n");
    let table = screen("count 5..5 --fundamental", &[]);
    let words: Vec<_> = table.split_whitespace().collect();
    assert_eq!(words, ["n", "count", "fundamental", "half_turn", "quarter_turn", "5", "10", "2", "2", "2"]);
}

#[test]
fn long_work_shows_the_time_left_and_clears_it_after_ctrl_c() {
    let mut terminal =
        Terminal::open(command("count 22 --threads 1 --time-limit 30", &[("NO_COLOR", "1")]), false);
    let text = terminal.read(Some(" left"));
    assert!(text.contains("n = 22 [") && text.contains("% ") && text.contains(" left"), "{text}");
    signal(&terminal.child, Signal::SIGINT);
    let text = terminal.read(None);
    assert!(text.ends_with("\x1b[2Knqueens: stopped: interrupted\n"), "{text:?}");
    assert_eq!(status(&mut terminal.child), Some(130));
    assert_eq!(std::io::read_to_string(terminal.child.stdout.take().unwrap()).unwrap(), "");
}

#[test]
fn the_bar_stays_away_from_pipes_and_quiet_runs() {
    let arguments = "count 24 --threads 1 --time-limit 1.4";
    let piped = command(arguments, &[]).spawn().unwrap();
    let expected = "nqueens: stopped: the time limit passed\n";
    assert_eq!(screen(&format!("{arguments} --quiet"), &[]), expected);
    assert_eq!(piped.wait_with_output().unwrap().stderr, expected.as_bytes());
}
