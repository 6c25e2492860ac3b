//! The options of every command that runs Lisp.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::signals;
use crate::eval::{Host, Interpreter};
use crate::library::{self, Builtins};
use crate::platform::stack;
use crate::tools::project::classpath_around;
use crate::{system, value};

#[derive(clap::Args, Clone, Default)]
pub(super) struct Settings {
    /// The folders in which `require` looks, separated as in PATH (also -cp) [default: . and the project's]
    #[arg(long, value_name = "DIRS")]
    classpath: Option<String>,
    /// End with an OutOfMemoryError past this much memory, such as 200M
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    max_memory: Option<usize>,
    /// Stop the program after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub(super) timeout: Option<Duration>,
    /// Let tests use the built-in qextends?, qextend, sol-count and sol-density
    #[arg(long)]
    builtins: bool,
    /// The file whose project gives the classpath, where that is not the current folder's.
    #[arg(skip)]
    pub(super) subject: Option<PathBuf>,
}

impl Settings {
    /// An interpreter with this classpath and memory limit, which Ctrl-C stops.
    pub(super) fn interpreter(&self, host: Rc<dyn Host>) -> value::Result<Rc<Interpreter>> {
        // The stack, the allocator's overhead and the threads all take addresses too.
        let share = system::address_limit().map(|bytes| bytes / 4);
        share.inspect(|&bytes| stack::RATION.store(bytes, Ordering::Relaxed));
        let lisp = Interpreter::new(library::parts(), host)?;
        lisp.classpath.replace(self.classpath());
        lisp.journal.replace(Some(Default::default()));
        if let Some(bytes) = self.memory_limit().into_iter().chain(share).min() {
            lisp.budget.limit_memory(bytes);
            lisp.state::<library::java::MemoryLimit>().0.set(bytes);
        }
        signals::direct_interrupts_to(&lisp.budget.signal);
        Ok(lisp)
    }

    /// How the assignment's four functions stand, given the command's `usual` way.
    pub(super) fn builtins_or(&self, usual: Builtins) -> Builtins {
        if self.builtins { Builtins::Wanted } else { usual }
    }

    pub(super) fn classpath(&self) -> Vec<PathBuf> {
        if let Some(given) = &self.classpath {
            return std::env::split_paths(given).collect();
        }
        let of_subject = self.subject.as_deref().map(classpath_around).filter(|it| !it.is_empty());
        [vec![".".into()], of_subject.unwrap_or_else(|| classpath_around(".".as_ref()))].concat()
    }

    /// The limit that was asked for or else, like the JVM's heap, a quarter of the memory that the
    /// machine or its container has.
    fn memory_limit(&self) -> Option<usize> {
        self.max_memory.or_else(|| Some(system::memory()? / 4))
    }

    /// Takes these options off the front of a script's command line, whose order matters too much
    /// for clap, and returns the rest.
    pub(super) fn take_options<'a>(
        &mut self,
        mut args: &'a [String],
    ) -> Result<&'a [String], String> {
        while let Some((first, mut rest)) = args.split_first() {
            let (option, attached) = first
                .split_once('=')
                .map_or((first.as_str(), None), |(option, value)| (option, Some(value)));
            let mut value = || {
                attached
                    .or_else(|| rest.split_off_first().map(String::as_str))
                    .ok_or(format!("`{option}` needs a value after it"))
            };
            match option {
                "-cp" | "-classpath" | "--classpath" => self.classpath = Some(value()?.to_owned()),
                "--max-memory" => self.max_memory = Some(parse_size(value()?)?),
                "--timeout" => self.timeout = Some(parse_seconds(value()?)?),
                "--builtins" => self.builtins = true,
                _ => break,
            }
            args = rest;
        }
        Ok(args)
    }
}

pub(super) fn parse_size(text: &str) -> Result<usize, String> {
    let upper = text.trim().to_uppercase();
    let upper = upper.trim_end_matches("IB").trim_end_matches('B');
    let unit = ['K', 'M', 'G'].iter().position(|&unit| upper.ends_with(unit));
    let amount = upper[..upper.len() - usize::from(unit.is_some())].trim().parse::<f64>().ok();
    let bytes = amount.map(|amount| amount * 1024_f64.powi(unit.map_or(0, |unit| unit as i32 + 1)));
    match bytes {
        Some(bytes) if (1024.0 * 1024.0..1e18).contains(&bytes) => Ok(bytes as usize),
        _ => Err(format!("`{text}` is not a size of at least 1M, such as 200M or 2G")),
    }
}

pub(super) fn parse_seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.trim_end_matches('s').parse::<f64>().ok().filter(|seconds| *seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or(format!("`{text}` is not a number of seconds, such as 5 or 0.5"))
}
