//! `--each`: a line for each board of a file, in the file's order.
//!
//! One thread reads the boards, workers answer one board each, and the main thread prints. For each board,
//! the reader queues a channel on which its answer will come. That queue keeps the order, and its fixed length
//! bounds the memory. No thread is joined, since the reader may wait on a pipe for ever after a failure.

use std::io::{BufWriter, Write};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use nqueens::{Board, Error, Options, Result, Stop};

use crate::args::BoardArgs;
use crate::failure::{Failure, Outcome, Status};
use crate::input;
use crate::session::Session;

/// The most places in the queue. Other workers go on past a slow board until the queue is full.
const QUEUE: usize = 4096;
/// A board takes one more place in the queue for so many rows and pieces, so that few large ones are held.
const PIECES_IN_A_PLACE: usize = 256;
/// How long answers gather once the printer has caught up. Waking it for each would cost more than a count.
const NAP: Duration = Duration::from_millis(1);

/// What is printed for a board.
pub struct Answer {
    pub line: Vec<u8>,
    /// `Negative` if a solution was asked for and there is none.
    pub status: Status,
}

struct Job {
    board: Board,
    reply: SyncSender<Result<Answer>>,
}

enum Pending {
    /// The line of a board, and where its answer will come.
    Board(u64, Receiver<Result<Answer>>),
    /// A further place that a large board takes.
    Filler,
    End(Outcome<()>),
}

/// Prints the `answer` of each board in the board file. They must have this `size`, if it is given.
pub fn run(
    session: &Session,
    boards: &BoardArgs,
    size: Option<u32>,
    answer: impl Fn(&Board, &Options) -> Result<Answer> + Copy + Send + 'static,
) -> Outcome {
    let path = boards.file.clone().ok_or_else(|| Failure::error("--each needs --board FILE"))?;
    let workers = match session.flags.threads {
        _ if session.flags.uses_gpu() => 1,
        None | Some(0) => nqueens::default_threads(),
        Some(threads) => threads.min(QUEUE),
    };
    let ((job_sender, jobs), (pending_sender, pending)) = (channel::<Job>(), sync_channel(QUEUE));
    let jobs = Arc::new(Mutex::new(jobs));
    for _ in 0..workers {
        let (jobs, options) = (jobs.clone(), session.options().threads(1));
        spawn(move || {
            while let Some(Job { board, reply }) = jobs.lock().ok().and_then(|jobs| jobs.recv().ok()) {
                // It fails only if the command is ending.
                let _ = reply.send(answer(&board, &options));
            }
        })?;
    }
    let (name, reading_session, boards) = (input::name(&path), session.clone(), boards.clone());
    spawn(move || {
        let queue = |line, board| queue(line, board, workers, &job_sender, &pending_sender);
        let _ = pending_sender.send(Pending::End(boards.boards(&reading_session, &path, size, queue)));
    })?;

    let (mut out, mut status) = (BufWriter::new(session.stdout()), Status::Done);
    let printed = print(session, &name, &pending, &mut out, &mut status);
    let flushed = out.flush().map_err(Failure::from_output);
    status.after(printed.and(flushed))
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Outcome<()> {
    let spawned = thread::Builder::new().spawn(work);
    spawned.map(drop).map_err(|error| Failure::error(format!("cannot start a thread: {error}")))
}

fn queue(
    line: u64,
    board: Board,
    workers: usize,
    jobs: &Sender<Job>,
    pending: &SyncSender<Pending>,
) -> Result<()> {
    let pieces =
        board.size() as usize + board.queens().len() + board.blocked().len() + board.excluded().len();
    // However large the boards are, there is room for one on each worker.
    let fillers = (pieces / PIECES_IN_A_PLACE).min(QUEUE / workers);
    let (reply, answer) = sync_channel(1);
    let is_queued = jobs.send(Job { board, reply }).is_ok()
        && pending.send(Pending::Board(line, answer)).is_ok()
        && (0..fillers).all(|_| pending.send(Pending::Filler).is_ok());
    if is_queued { Ok(()) } else { Err(Error::Stopped(Stop::Cancelled)) }
}

/// Prints the answers from the file of this `name`, up to its end or the first failure.
fn print(
    session: &Session,
    name: &str,
    pending: &Receiver<Pending>,
    out: &mut impl Write,
    status: &mut Status,
) -> Outcome<()> {
    while !session.stopper.cancel.is_triggered() {
        let (line, answer) = match wait(pending, out)? {
            Pending::Board(line, answer) => (line, wait(&answer, out)?),
            Pending::Filler => continue,
            Pending::End(outcome) => return outcome,
        };
        let answer = answer.map_err(|error| match error {
            Error::Stopped(_) => error.into(),
            _ => Failure::error(format!("{name}: line {line}: {error}")),
        })?;
        if answer.status != Status::Done {
            *status = answer.status;
        }
        out.write_all(&answer.line).map_err(Failure::from_output)?;
    }
    Err(Error::Stopped(Stop::Cancelled).into())
}

/// The next message. If it has not come yet, the answers so far go out first.
fn wait<T>(messages: &Receiver<T>, out: &mut impl Write) -> Outcome<T> {
    messages.try_recv().or_else(|_| {
        out.flush().map_err(Failure::from_output)?;
        thread::sleep(NAP);
        messages.recv().map_err(|_| Failure::error("a thread has ended without its answer"))
    })
}
