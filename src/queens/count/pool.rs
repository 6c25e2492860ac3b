//! Runs a plan's tasks on threads, and keeps the tally of those that are finished.
//!
//! The caller's thread only watches, so that it can stop the count at any moment.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::backtrack::{self, Symmetry};
use super::kernel::{Job, Kernel};
use super::plan::Plan;
use super::simd::Simd;
use super::task::{Counter, MAX_WORDS, MIN_SIZE, Task};
use super::{CountError, Options, go_on};

const WATCH_EVERY: Duration = Duration::from_millis(20);

const TASKS_PER_LOOK: usize = 8;

/// More threads than this would only take up memory.
const MAX_THREADS_PER_CORE: usize = 4;

/// Which of a plan's tasks are finished, by their indexes, and what they found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// Every task before this one is finished.
    pub(crate) first_unfinished: u32,
    /// The finished tasks after that.
    pub(crate) also_finished: BTreeSet<u32>,
    pub(crate) solutions: u128,
}

impl Tally {
    pub(crate) fn finished(&self) -> u32 {
        self.first_unfinished + self.also_finished.len() as u32
    }

    fn record(&mut self, task: u32, solutions: u128) {
        self.solutions += solutions;
        self.also_finished.insert(task);
        while self.also_finished.remove(&self.first_unfinished) {
            self.first_unfinished += 1;
        }
    }
}

impl Plan {
    /// Counts the tasks that `tally` lacks. If `watch` stops that, `tally` has those finished.
    pub(crate) fn run(
        &self,
        options: &Options,
        tally: &mut Tally,
        watch: &mut dyn FnMut(&Tally) -> ControlFlow<()>,
    ) -> Result<(), CountError> {
        let kernel = options.kernel.unwrap_or_else(Kernel::fastest);
        if !kernel.is_supported() {
            return Err(CountError::Unsupported(kernel));
        }
        if tally.finished() >= self.len() {
            return Ok(());
        }
        if self.n < MIN_SIZE {
            let solutions = backtrack::count(self.n, Symmetry::None, &mut || watch(tally))?;
            tally.record(0, solutions.into());
            return Ok(());
        }
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let wanted = options.threads.map_or(cores, NonZeroUsize::get);
        let threads = wanted.min(MAX_THREADS_PER_CORE * cores).min(self.tasks.len());
        let pool = Pool {
            plan: self,
            skipped: &tally.also_finished,
            next: AtomicU32::new(tally.first_unfinished),
            tally: Mutex::new(tally.clone()),
            stop: AtomicBool::new(false),
        };
        let outcome = pool.supervise(kernel, threads, watch);
        *tally = pool.tally.into_inner().unwrap_or_else(PoisonError::into_inner);
        outcome
    }
}

struct Pool<'a> {
    plan: &'a Plan,
    skipped: &'a BTreeSet<u32>,
    next: AtomicU32,
    tally: Mutex<Tally>,
    stop: AtomicBool,
}

impl Pool<'_> {
    fn supervise(
        &self,
        kernel: Kernel,
        threads: usize,
        watch: &mut dyn FnMut(&Tally) -> ControlFlow<()>,
    ) -> Result<(), CountError> {
        thread::scope(|scope| {
            // Nothing is sent: the channel closes when the last worker ends.
            let (working, all_ended) = mpsc::channel::<()>();
            for index in 0..threads {
                let working = working.clone();
                let started = thread::Builder::new().spawn_scoped(scope, move || {
                    kernel.run(Shift { pool: self, tasks: usize::MAX });
                    drop(working);
                });
                match started {
                    Err(_) if index == 0 => return self.work_alone(kernel, watch),
                    Err(_) => break,
                    Ok(_) => {}
                }
            }
            drop(working);
            while all_ended.recv_timeout(WATCH_EVERY) == Err(RecvTimeoutError::Timeout) {
                // A copy, so that a slow watcher holds up no worker.
                let tally = self.tally().clone();
                go_on(watch(&tally)).inspect_err(|_| self.stop.store(true, Ordering::Relaxed))?;
            }
            Ok(())
        })
    }

    /// Where no thread can be started, as in a browser, the watcher looks between two tasks.
    fn work_alone(
        &self,
        kernel: Kernel,
        watch: &mut dyn FnMut(&Tally) -> ControlFlow<()>,
    ) -> Result<(), CountError> {
        while self.next.load(Ordering::Relaxed) < self.plan.len() {
            kernel.run(Shift { pool: self, tasks: TASKS_PER_LOOK });
            let tally = self.tally().clone();
            go_on(watch(&tally))?;
        }
        Ok(())
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What one thread does: no more than so many of the tasks that are left.
struct Shift<'a> {
    pool: &'a Pool<'a>,
    tasks: usize,
}

impl Job for Shift<'_> {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let (pool, n) = (self.pool, self.pool.plan.n);
        let mut counter = Counter::new(simd, n, MAX_WORDS, &pool.stop);
        for _ in 0..self.tasks {
            let index = pool.next.fetch_add(1, Ordering::Relaxed);
            let Some(&top) = pool.plan.tasks.get(index as usize) else { return };
            if !pool.skipped.contains(&index) {
                let Some(solutions) = counter.count(Task { n, top }) else { return };
                pool.tally().record(index, solutions);
            }
        }
    }
}
