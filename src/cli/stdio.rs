//! The process's standard streams: output that is batched but never late, and input whose wait
//! Ctrl-C can end.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{LazyLock, Mutex, MutexGuard, Once, PoisonError};
use std::thread;
use std::time::Duration;

use encoding_rs::{Decoder, UTF_8};

use crate::eval::Stream;
use crate::system::check_for_stop;

/// The longest that output waits for more to join it.
const BATCH_TIME: Duration = Duration::from_millis(50);

struct Output {
    buffer: BufWriter<Stdout>,
    is_terminal: bool,
    is_mid_line: bool,
    /// The first write that failed.
    loss: Option<io::Error>,
}

static OUTPUT: LazyLock<Mutex<Output>> = LazyLock::new(|| {
    let (buffer, is_terminal) = (BufWriter::new(io::stdout()), io::stdout().is_terminal());
    Mutex::new(Output { buffer, is_terminal, is_mid_line: false, loss: None })
});

struct Input {
    decoder: Decoder,
    /// UTF-8 that has come and not been taken.
    waiting: VecDeque<u8>,
}

static INPUT: LazyLock<Mutex<Input>> = LazyLock::new(|| {
    let decoder = UTF_8.new_decoder_without_bom_handling();
    Mutex::new(Input { decoder, waiting: VecDeque::new() })
});

fn input() -> MutexGuard<'static, Input> {
    INPUT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn output() -> MutexGuard<'static, Output> {
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn write(text: &str) -> io::Result<()> {
    static FLUSHER: Once = Once::new();
    // So a program that is killed, or watched through a pipe, has shown what it printed.
    FLUSHER.call_once(|| drop(thread::Builder::new().spawn(keep_flushing)));
    output().attempt(|output| {
        output.buffer.write_all(text.as_bytes())?;
        if !text.is_empty() {
            output.is_mid_line = !text.ends_with('\n');
            if output.is_terminal && text.contains('\n') {
                output.buffer.flush()?;
            }
        }
        Ok(())
    })
}

pub(super) fn flush() -> io::Result<()> {
    output().attempt(|output| output.buffer.flush())
}

/// Like `flush`, for one who may be in the middle of a write.
pub(super) fn flush_if_free() {
    if let Some(Ok(mut output)) = LazyLock::get(&OUTPUT).map(Mutex::try_lock) {
        let _ = output.buffer.flush();
    }
}

pub(super) fn has_lost_output() -> bool {
    output().loss.is_some()
}

/// Writes what is left, and fails if any output of the run was lost.
pub(super) fn finish() -> io::Result<()> {
    let _ = flush();
    output().loss.take().map_or(Ok(()), Err)
}

impl Output {
    fn attempt(&mut self, write: impl FnOnce(&mut Output) -> io::Result<()>) -> io::Result<()> {
        write(self).inspect_err(|error| {
            self.loss.get_or_insert_with(|| io::Error::new(error.kind(), error.to_string()));
        })
    }
}

fn keep_flushing() {
    loop {
        thread::sleep(BATCH_TIME);
        // What could not be written stays, so the program meets the same failure.
        let _ = output().buffer.flush();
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

/// Whether the stream takes ANSI colours. It honours `NO_COLOR`, and on Windows asking turns them on.
pub(super) fn has_colour(stream: Stream) -> bool {
    let choice = match stream {
        Stream::Out => anstream::stdout().current_choice(),
        Stream::Err => anstream::stderr().current_choice(),
    };
    choice == anstream::ColorChoice::AlwaysAnsi
}

/// Says that the input is code, so that a byte order mark names its encoding, as in a file.
pub(super) fn expect_source() {
    input().decoder = UTF_8.new_decoder();
}

/// The next line of input with its line end. It fails if the program is stopped meanwhile.
pub(super) fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut line) = (input(), Vec::new());
    while !line.ends_with(b"\n") && (!input.waiting.is_empty() || input.refill()?) {
        input.waiting.read_until(b'\n', &mut line)?;
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}

/// All the bytes of input that are left.
pub(super) fn read_to_end() -> io::Result<Vec<u8>> {
    let mut all = Vec::from(std::mem::take(&mut input().waiting));
    loop {
        match next_bytes()? {
            bytes if bytes.is_empty() => return Ok(all),
            bytes => all.extend(bytes),
        }
    }
}

impl Input {
    /// Decodes some more, and says whether there was any.
    fn refill(&mut self) -> io::Result<bool> {
        let bytes = next_bytes()?;
        let room = self.decoder.max_utf8_buffer_length(bytes.len());
        let mut text = String::with_capacity(room.ok_or(io::ErrorKind::OutOfMemory)?);
        let _ = self.decoder.decode_to_string(&bytes, &mut text, bytes.is_empty());
        if bytes.is_empty() {
            // A decoder cannot be used after its end, and a terminal may go on after Ctrl-D.
            self.decoder = self.decoder.encoding().new_decoder_without_bom_handling();
        }
        self.waiting.extend(text.as_bytes());
        Ok(!bytes.is_empty() || !text.is_empty())
    }
}

/// Waits for some input, and gives none at its end.
fn next_bytes() -> io::Result<Vec<u8>> {
    loop {
        check_for_stop()?;
        if input_comes_soon() {
            // Taking all of the buffer leaves no input there that polling would miss.
            let mut stdin = io::stdin().lock();
            let bytes = stdin.fill_buf()?.to_vec();
            stdin.consume(bytes.len());
            return Ok(bytes);
        }
    }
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
