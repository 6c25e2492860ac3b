//! `falken step`: shows an expression being reduced to its value.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use super::session::Session;
use super::subject::Subject;
use crate::eval::Interpreter;
use crate::tools::{step, watching};

#[derive(clap::Args)]
#[command(
    after_help = "On a terminal, the arrow keys go forward and back, s skips the marked form, and q finishes.

Examples:
  falken step smith_project1.clj -e \"(qextends? [2 4] 1)\"
  falken step -e \"(let [x 2] (* x (inc x)))\""
)]
pub(super) struct Args {
    /// When printing every step, take the rest as one after this many
    #[arg(long, value_name = "N", default_value_t = step::DEFAULT_LIMIT)]
    limit: usize,
    /// Print every step, on a terminal too
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    subject: Subject,
}

pub(super) fn run(args: Args) -> ExitCode {
    Session::run(&args.subject.settings(), |session| {
        let lisp = &*session.lisp;
        lisp.watch.is_compiled_in.set(true);
        args.subject.load(lisp, |form, span| lisp.eval_at(form, Some(span)))?;
        if !args.all {
            use_keyboard_if_any(lisp);
        }
        args.subject.for_each_form(lisp, |form| {
            let value = step::step(lisp, form, args.limit)?;
            watching::end_line(lisp)?;
            lisp.call("clojure.core", "prn", &mut [value]).map(drop)
        })?;
        Ok(ExitCode::SUCCESS)
    })
}

pub(super) fn use_keyboard_if_any(lisp: &Interpreter) {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        step::use_keyboard(lisp);
    }
}
