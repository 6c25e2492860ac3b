//! The limits and powers that an interpreter is made with.

use std::path::PathBuf;
use std::time::Duration;

/// Something that a program may do only if it is allowed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Power {
    /// Read any file that the process can, with `slurp`, `load-file` and `require`.
    ReadFiles,
    /// Write or delete any file that the process can.
    WriteFiles,
    /// Read environment variables.
    Environment,
    /// Read the process's standard input.
    Stdin,
    /// Write to the process's standard output and error, where otherwise output is captured.
    Stdout,
    /// End the evaluation with `System/exit`, as [`ErrorKind::Exit`](crate::ErrorKind::Exit).
    Exit,
}

/// Makes an [`Interpreter`](crate::Interpreter). It starts with no powers and no limits.
///
/// Steps, time and output are counted afresh for each call from Rust.
///
/// ```
/// use falken::{ErrorKind, Interpreter};
///
/// let lisp = Interpreter::builder().step_limit(10_000).build()?;
/// let error = lisp.eval::<()>("(loop [] (recur))").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::StepLimit);
/// assert_eq!(lisp.eval::<i64>("(+ 1 2)")?, 3);
/// # Ok::<(), falken::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Builder {
    pub(super) powers: Vec<Power>,
    pub(super) classpath: Option<Vec<PathBuf>>,
    pub(super) steps: Option<u64>,
    pub(super) time: Option<Duration>,
    pub(super) memory: Option<usize>,
    pub(super) depth: Option<usize>,
    pub(super) output: Option<usize>,
}

impl Builder {
    /// Grants a power.
    pub fn allow(mut self, power: Power) -> Builder {
        self.powers.push(power);
        self
    }

    /// The folders in which `require` looks, given [`Power::ReadFiles`]. The default is `.`.
    pub fn classpath(self, folders: impl IntoIterator<Item = impl Into<PathBuf>>) -> Builder {
        Builder { classpath: Some(folders.into_iter().map(Into::into).collect()), ..self }
    }

    /// Limits the work done. A step is roughly a call, a turn of a loop or an item of a sequence;
    /// the count for one program may differ between releases.
    pub fn step_limit(self, steps: u64) -> Builder {
        Builder { steps: Some(steps), ..self }
    }

    /// Limits the time taken, by the clock. A Rust function is not cut short.
    pub fn time_limit(self, time: Duration) -> Builder {
        Builder { time: Some(time), ..self }
    }

    /// Limits the bytes that the program holds. The global allocator must be
    /// [`Metered`](crate::Metered).
    pub fn memory_limit(self, bytes: usize) -> Builder {
        Builder { memory: Some(bytes), ..self }
    }

    /// Limits how deep calls and lazy sequences may nest.
    pub fn depth_limit(self, depth: usize) -> Builder {
        Builder { depth: Some(depth), ..self }
    }

    /// Limits the bytes printed, to `*out*` and `*err*` together.
    pub fn output_limit(self, bytes: usize) -> Builder {
        Builder { output: Some(bytes), ..self }
    }
}
