//! Turns Ctrl-C into a stop of the running program. Every other signal keeps its usual effect.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Once, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};

use super::stdio;
use crate::value::error::Stop;
use crate::value::meter::Signal;

pub(super) const INTERRUPTED: u8 = 130;
const TICK: Duration = Duration::from_millis(10);
/// How long a stopped script gets to say where it was.
const PATIENCE: Duration = Duration::from_secs(1);
/// The same, while its output waits for a reader that does not read.
const PATIENCE_WITH_OUTPUT: Duration = Duration::from_millis(50);

static PROGRAM: Mutex<Weak<Signal>> = Mutex::new(Weak::new());
static OUTLIVES_INTERRUPTS: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C raises `signal`.
pub(super) fn direct_interrupts_to(signal: &Arc<Signal>) {
    static WATCH: Once = Once::new();
    *PROGRAM.lock().unwrap_or_else(PoisonError::into_inner) = Arc::downgrade(signal);
    WATCH.call_once(|| {
        let pressed = Arc::new(AtomicBool::new(false));
        let watched = Arc::clone(&pressed);
        // Without the thread or the handler, Ctrl-C still ends the process.
        if thread::Builder::new().spawn(move || watch(&watched)).is_ok() {
            let _ = signal_hook::flag::register(SIGINT, pressed);
        }
    });
}

/// Says that the process goes on after Ctrl-C, as a REPL does.
pub(super) fn outlive_interrupts() {
    OUTLIVES_INTERRUPTS.store(true, Ordering::Relaxed);
}

/// Has `clean_up` run when a signal asks the process to end, which it then does.
pub(super) fn before_ending(clean_up: impl FnOnce() + Send + 'static) {
    #[cfg(unix)]
    const ENDINGS: &[i32] = &[SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    const ENDINGS: &[i32] = &[SIGINT, SIGTERM];
    let caught = Arc::new(AtomicUsize::new(0));
    let watched = Arc::clone(&caught);
    let watch = move || {
        while watched.load(Ordering::Relaxed) == 0 {
            thread::sleep(TICK);
        }
        clean_up();
        let _ =
            signal_hook::low_level::emulate_default_handler(watched.load(Ordering::Relaxed) as i32);
    };
    if thread::Builder::new().spawn(watch).is_ok() {
        for &signal in ENDINGS {
            let _ = signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize);
        }
    }
}

/// Ends the process as SIGPIPE does, without a word, so that a shell can tell that it was cut short.
pub(super) fn end_for_closed_pipe() -> std::process::ExitCode {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGPIPE);
    141.into()
}

/// A handler may only set a flag, so this thread passes it on. It also ends a script that is stuck
/// in a call of the system's, where the stop cannot reach it.
fn watch(pressed: &AtomicBool) {
    let (mut first_press, mut out_of_time) = (None, None);
    loop {
        thread::sleep(TICK);
        let program = PROGRAM.lock().unwrap_or_else(PoisonError::into_inner).upgrade();
        if pressed.swap(false, Ordering::Relaxed) {
            first_press.get_or_insert_with(Instant::now);
            program.as_ref().inspect(|signal| signal.raise(Stop::Interrupt));
        }
        let is_out_of_time = program.and_then(|signal| signal.raised()) == Some(Stop::TimeLimit);
        out_of_time = is_out_of_time.then(|| out_of_time.unwrap_or_else(Instant::now));
        if OUTLIVES_INTERRUPTS.load(Ordering::Relaxed) {
            continue;
        }
        if let Some(waited) = first_press.as_ref().map(Instant::elapsed)
            && (waited > PATIENCE || waited > PATIENCE_WITH_OUTPUT && stdio::is_writing())
        {
            signal_hook::low_level::exit(INTERRUPTED.into());
        }
        if out_of_time.is_some_and(|since| since.elapsed() > PATIENCE) {
            // Where output is stuck, the message could be too.
            if !stdio::is_writing() {
                super::failure::report("the time limit was reached");
            }
            signal_hook::low_level::exit(1);
        }
    }
}
