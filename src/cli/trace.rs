//! `falken trace`: shows the calls that an expression makes to the learner's functions.

use std::num::NonZeroUsize;
use std::process::ExitCode;

use super::session::Session;
use super::subject::Subject;
use crate::eval::Interpreter;
use crate::tools::preview::Preview;
use crate::tools::trace::{self, Tracer};
use crate::tools::watching::show;
use crate::value::{Exception, Result, Symbol, Thrown, Value};

/// The expression's value is printed, and so forced, up to about this many bytes.
const MAX_VALUE: usize = 10_000;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken trace smith_project1.clj -e \"(qextend 4 [[1] [2]])\"
  falken trace smith_project1.clj -e \"(sol-count 4)\" --only qextend,sol-count
  falken trace smith_project1.clj -e \"(sol-count 8)\" --summary")]
pub(super) struct Args {
    /// Trace only these functions, separated by commas or spaces
    #[arg(long, value_name = "NAMES")]
    only: Vec<String>,
    /// Show only this many levels of calls
    #[arg(long, value_name = "N", conflicts_with = "summary")]
    depth: Option<NonZeroUsize>,
    /// Fold the tree after this many calls
    #[arg(long, value_name = "N", default_value_t = trace::DEFAULT_LIMIT, conflicts_with = "summary")]
    limit: usize,
    /// Give each function's calls and time, in place of the tree
    #[arg(long)]
    summary: bool,
    #[command(flatten)]
    subject: Subject,
}

pub(super) fn run(args: Args) -> ExitCode {
    Session::run(&args.subject.settings(), |session| {
        let lisp = &*session.lisp;
        let tracer = Tracer::of(lisp);
        args.subject.load(lisp, |form, span| tracer.load_form(lisp, form, span))?;
        tracer.show_at_most(args.depth.map_or(usize::MAX, NonZeroUsize::get), args.limit);
        if args.summary {
            tracer.summarise();
        }
        let names = args.only.iter().flat_map(|names| names.split([',', ' ']));
        let names: Vec<Symbol> = names.filter(|name| !name.is_empty()).map(Symbol::parse).collect();
        args.subject.for_each_form(lisp, |form| {
            if names.is_empty() {
                trace::own_functions(lisp).iter().try_for_each(|var| tracer.trace(var))?;
            }
            names.iter().try_for_each(|name| tracer.trace(&trace::var_named(lisp, name)?))?;
            // The summary of a run that failed or was stopped tells the most.
            let value = value_text(lisp, form).map_err(Thrown::catch);
            tracer.finish(lisp)?;
            show(lisp, &value.map_err(Exception::rethrow)?)
        })?;
        Ok(ExitCode::SUCCESS)
    })
}

/// The text is made before it is shown, since forcing a lazy value makes more calls.
fn value_text(lisp: &Interpreter, form: &Value) -> Result<String> {
    let Preview { text, is_whole } = Preview::of(lisp.eval(form)?, MAX_VALUE)?;
    Ok(if is_whole.map_err(Exception::rethrow)? { text } else { text + "..." })
}
