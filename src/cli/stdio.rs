//! The process's standard streams: output that is batched but never late, and input whose wait
//! Ctrl-C can end.

use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Stdin, Stdout, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use crate::value::meter;

/// The longest that output waits for more to join it.
const BATCH_TIME: Duration = Duration::from_millis(50);

struct Output {
    buffer: BufWriter<Stdout>,
    is_terminal: bool,
    is_mid_line: bool,
}

static OUTPUT: LazyLock<Mutex<Output>> = LazyLock::new(|| {
    let (buffer, is_terminal) = (BufWriter::new(io::stdout()), io::stdout().is_terminal());
    Mutex::new(Output { buffer, is_terminal, is_mid_line: false })
});

/// Its reads are larger than the buffer of `Stdin`, which thus stays empty and hides no input.
static INPUT: LazyLock<Mutex<BufReader<Stdin>>> =
    LazyLock::new(|| Mutex::new(BufReader::with_capacity(1 << 16, io::stdin())));

fn output() -> MutexGuard<'static, Output> {
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn write(text: &str) -> io::Result<()> {
    static FLUSHER: Once = Once::new();
    // So a program that is killed, or watched through a pipe, has shown what it printed.
    FLUSHER.call_once(|| drop(thread::Builder::new().spawn(keep_flushing)));
    let mut output = output();
    output.buffer.write_all(text.as_bytes())?;
    if !text.is_empty() {
        output.is_mid_line = !text.ends_with('\n');
        if output.is_terminal && text.contains('\n') {
            output.buffer.flush()?;
        }
    }
    Ok(())
}

pub(super) fn flush() -> io::Result<()> {
    output().buffer.flush()
}

fn keep_flushing() {
    loop {
        thread::sleep(BATCH_TIME);
        // What could not be written stays, so the program meets the same failure.
        let _ = flush();
    }
}

pub(super) fn is_writing() -> bool {
    OUTPUT.try_lock().is_err()
}

/// On a terminal, makes what comes next start on a line of its own. With `after_ctrl_c`, the
/// terminal has itself written `^C` on this one.
pub(super) fn end_line(after_ctrl_c: bool) {
    let is_needed = {
        let output = output();
        output.is_terminal && (output.is_mid_line || after_ctrl_c)
    };
    if is_needed {
        let _ = write("\n");
    }
}

pub(super) fn is_mid_line() -> bool {
    output().is_mid_line
}

/// The next line of input with its line end. It fails if the program is stopped meanwhile.
pub(super) fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (INPUT.lock().unwrap_or_else(PoisonError::into_inner), Vec::new());
    while !line.ends_with(b"\n") {
        meter::check().map_err(|thrown| {
            io::Error::other(thrown.catch().fault.message().unwrap_or_default())
        })?;
        if input.buffer().is_empty() && !input_comes_soon() {
            continue;
        }
        let mut waiting = input.fill_buf()?;
        match waiting.read_until(b'\n', &mut line)? {
            0 => break,
            length => input.consume(length),
        }
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

/// Waits a moment for input, for its end, or for a failure that a read will name.
#[cfg(unix)]
fn input_comes_soon() -> bool {
    use nix::poll::{PollFd, PollFlags, poll};
    use std::os::fd::AsFd;
    let outcome = poll(&mut [PollFd::new(io::stdin().as_fd(), PollFlags::POLLIN)], 20_u8);
    !matches!(outcome, Ok(0) | Err(nix::Error::EINTR))
}

#[cfg(not(unix))]
fn input_comes_soon() -> bool {
    true
}
