//! `falken count`: counts the solutions for one board size, or for one shard of it.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::checkpoint::{Checkpoint, describe};
use super::failure::{Failure, finish};
use super::progress::Progress;
use crate::eval::host::reason;
use crate::queens::count::{self, CountError, Kernel, MAX_SIZE, Options, Plan, Shard, Tally};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken count 16
  falken count 22 --checkpoint 22.json
  falken count 24 --shard 3/16 --checkpoint 24-3.json")]
pub(super) struct Args {
    /// The board size, from 0 to 28
    #[arg(allow_negative_numbers = true, value_parser = parse_board_size)]
    n: u32,
    /// Count solutions that are turns or reflections of each other once
    #[arg(long)]
    unique: bool,
    /// How many threads to count on [default: one for each core]
    #[arg(long, value_name = "T", allow_negative_numbers = true, value_parser = parse_threads)]
    threads: Option<NonZeroUsize>,
    /// The vector instructions to use [default: the fastest that the processor has]
    #[arg(long, ignore_case = true)]
    kernel: Option<Kernel>,
    /// Save finished work in this file, and resume from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// The time between two saves
    #[arg(long, value_name = "SECONDS", default_value = "2", requires = "checkpoint")]
    #[arg(allow_negative_numbers = true, value_parser = parse_interval)]
    save_every: Duration,
    /// Count only the I-th of K parts, for `falken merge` to add up
    #[arg(long, value_name = "I/K", default_value = "1/1", hide_default_value = true)]
    shard: Shard,
}

fn parse_board_size(text: &str) -> Result<u32, String> {
    let size = text.parse().ok().filter(|&n| n <= MAX_SIZE);
    size.ok_or_else(|| format!("the board size must be a whole number from 0 to {MAX_SIZE}"))
}

fn parse_threads(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "the number of threads must be a whole number, 1 or more")
}

/// Unlike a time limit, it may be 0.
fn parse_interval(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("the time must be a number of seconds, such as 30 or 0.5")
}

pub(super) fn run(args: Args) -> ExitCode {
    let signal = Signal::catch();
    match count(&args, &signal) {
        Ok(Some(total)) => finish(writeln!(io::stdout(), "{total}").map_err(Failure::from)),
        Ok(None) => signal.exit_code(),
        Err(failure) => finish(Err(failure)),
    }
}

/// The number to print, or `None` if a signal came first.
fn count(args: &Args, signal: &Signal) -> Result<Option<u128>, Failure> {
    let &Args { n, shard, threads, kernel, .. } = args;
    if args.unique && shard != Shard::WHOLE {
        return Err(Failure::Message(
            "a shard has no unique count of its own\n\
             hint: count the shards without --unique, and then run `falken merge --unique`."
                .into(),
        ));
    }
    if let Some(kernel) = kernel.filter(|kernel| !kernel.is_supported()) {
        return Err(CountError::Unsupported(kernel).to_string().into());
    }
    let path = args.checkpoint.as_deref();
    let saved = path.map(|path| load(path, n, shard)).transpose()?.flatten();
    let Some(plan) = unless_stopped(Plan::new(n, shard, &mut || signal.poll()))? else {
        return Ok(None);
    };
    let mut saver = path.map(|path| Saver::start(path, args, &plan, saved)).transpose()?;
    let mut tally = saver.as_ref().map(|saver| saver.saved.tally.clone()).unwrap_or_default();

    let mut progress = Progress::default();
    let outcome = plan.run(&Options { threads, kernel }, &mut tally, &mut |tally| {
        progress.show(f64::from(tally.finished()) / f64::from(plan.len()));
        if let Some(saver) = &mut saver {
            saver.save_if_due(tally);
        }
        signal.poll()
    });
    progress.clear();
    if let Some(saver) = &mut saver {
        saver.finish(&tally)?;
    }
    unless_stopped(outcome.and_then(|()| match args.unique {
        true => count::unique_among(n, tally.solutions, &mut || signal.poll()),
        false => Ok(tally.solutions),
    }))
}

fn unless_stopped<T>(outcome: Result<T, CountError>) -> Result<Option<T>, Failure> {
    match outcome {
        Err(CountError::Stopped) => Ok(None),
        other => Ok(Some(other.map_err(|cause| cause.to_string())?)),
    }
}

/// The checkpoint to resume from, if the file exists.
fn load(path: &Path, n: u32, shard: Shard) -> Result<Option<Checkpoint>, Failure> {
    match Checkpoint::load(path).map_err(refuse)? {
        Some(other) if (other.n, other.shard) != (n, shard) => Err(refuse(format!(
            "{} is the checkpoint of {}, not of {}",
            path.display(),
            describe(other.n, other.shard),
            describe(n, shard)
        ))),
        saved => Ok(saved),
    }
}

fn refuse(reason: String) -> Failure {
    format!("{reason}\nhint: it is left as it is. To start afresh, give --checkpoint a new file.")
        .into()
}

/// Keeps a checkpoint file up to date.
struct Saver<'a> {
    path: &'a Path,
    /// What the file holds.
    saved: Checkpoint,
    every: Duration,
    last_try: Instant,
    is_failing: bool,
}

impl<'a> Saver<'a> {
    /// Saves at once, so that a file that cannot be written costs no work.
    fn start(
        path: &'a Path,
        args: &Args,
        plan: &Plan,
        saved: Option<Checkpoint>,
    ) -> Result<Self, Failure> {
        let (&Args { n, shard, .. }, tasks) = (args, plan.len());
        let is_new = saved.is_none();
        let saved = saved.unwrap_or(Checkpoint { n, shard, tasks, tally: Tally::default() });
        if saved.tasks != tasks {
            let (path, found) = (path.display(), saved.tasks);
            return Err(refuse(format!("{path} is damaged: it has {found} tasks, not {tasks}")));
        }
        if is_new || !saved.is_finished() {
            saved.save(path).map_err(|cause| Failure::cannot_write(path, &cause))?;
        }
        if !is_new && !saved.is_finished() {
            note(&format!("Resuming from {}, with {} done.", path.display(), saved.share_done()));
        }
        Ok(Self {
            path,
            saved,
            every: args.save_every,
            last_try: Instant::now(),
            is_failing: false,
        })
    }

    /// A disk may be full for a while, so a failure here does not end the count.
    fn save_if_due(&mut self, tally: &Tally) {
        if self.last_try.elapsed() < self.every {
            return;
        }
        let outcome = self.save(tally);
        if let (Err(cause), false) = (&outcome, self.is_failing) {
            let path = self.path.display();
            note(&format!("warning: cannot save {path}: {}. The count goes on.", reason(cause)));
        }
        (self.last_try, self.is_failing) = (Instant::now(), outcome.is_err());
    }

    fn finish(&mut self, tally: &Tally) -> Result<(), Failure> {
        if let Err(cause) = self.save(tally) {
            if tally.finished() == self.saved.tasks {
                let name = describe(self.saved.n, self.saved.shard);
                note(&format!("The count of {name} is finished: {} solutions.", tally.solutions));
            }
            return Err(Failure::cannot_write(self.path, &cause));
        }
        if !self.saved.is_finished() {
            let (share, path) = (self.saved.share_done(), self.path.display());
            note(&format!("Stopped, with {share} saved in {path}. The same command resumes."));
        }
        Ok(())
    }

    fn save(&mut self, tally: &Tally) -> io::Result<()> {
        if *tally != self.saved.tally {
            let newer = Checkpoint { tally: tally.clone(), ..self.saved };
            newer.save(self.path)?;
            self.saved = newer;
        }
        Ok(())
    }
}

fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// The number of the signal that asked the count to stop, or 0. SIGHUP is left alone,
/// so that a count under `nohup` outlives its terminal.
struct Signal(Arc<AtomicUsize>);

impl Signal {
    fn catch() -> Self {
        let caught = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            // Without a handler, the signal ends the count at the last save.
            let _ = signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize);
        }
        Self(caught)
    }

    fn poll(&self) -> ControlFlow<()> {
        if self.0.load(Ordering::Relaxed) == 0 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    fn exit_code(&self) -> ExitCode {
        ExitCode::from(128 + self.0.load(Ordering::Relaxed) as u8)
    }
}
