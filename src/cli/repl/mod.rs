//! The REPL: reads entries from a person or a pipe, evaluates their forms, and prints the values.
//!
//! Invariant: only the end of the input, an exit or a failure of the streams ends it.

mod colours;
mod editor;
mod handout;
mod indentation;
mod notices;
mod results;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use super::session::{Session, is_lost_output};
use super::settings::Settings;
use super::stdio;
use crate::eval::{Interpreter, Meaning, Stamp, Stream};
use crate::library;
use crate::reader::Reader;
use crate::source::SourceFile;
use crate::tools::interactive::{self, nesting::Nesting};
use crate::value::error::Stop;
use crate::value::{Fault, Result, Value};
use editor::Editor;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  falken repl smith_project1.clj
  falken repl --timeout 5")]
pub(super) struct Args {
    /// The files to load first, in order
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

pub(super) fn run(mut args: Args) -> ExitCode {
    args.settings.subject = args.files.last().cloned();
    Session::run(&args.settings, |session| {
        let lisp = &session.lisp;
        open(session, &args.files, |file| lisp.load(&lisp.read_source(file)?).map(drop))
    })
}

/// Does each of the `preparations`, and then runs the REPL, even if one has failed.
pub(super) fn open<T>(
    session: &Session,
    preparations: &[T],
    prepare: impl Fn(&T) -> Result<()>,
) -> Result<ExitCode> {
    session.become_interactive();
    let lisp = &session.lisp;
    let mut editor = io::stdin().is_terminal().then(|| Editor::new(lisp)).transpose()?;
    if editor.is_none() {
        stdio::expect_source();
    } else {
        let version = env!("CARGO_PKG_VERSION");
        let banner =
            format!("falken {version}, Clojure 1.12. Type (help) for help, exit to leave.\n");
        let _ = lisp.host.write(Stream::Out, &banner);
    }
    let mut repl = Repl { session, width: None, line: 1, changes: Vec::new() };
    for preparation in preparations {
        repl.attempt(|| prepare(preparation))?;
    }
    if preparations.is_empty() {
        repl.attempt(|| handout::load(lisp))?;
    }
    interactive::prepare(lisp)?;
    super::why::offer(lisp);
    super::step::use_keyboard_if_any(lisp);
    loop {
        let entry = match &mut editor {
            Some(editor) => editor.read_entry()?,
            None => read_piped_entry(lisp)?,
        };
        let Some(entry) = entry else { break };
        repl.width = editor.as_mut().and_then(Editor::width);
        repl.evaluate_entry(&entry)?;
    }
    if editor.is_none() {
        repl.attempt(library::state::finish_tasks)?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Takes lines until their forms are whole. It reads as the program would, so the two share the input.
fn read_piped_entry(lisp: &Interpreter) -> Result<Option<String>> {
    let (mut entry, mut nesting) = (String::new(), Nesting::default());
    while let Some(line) = lisp.call("clojure.core", "read-line", &mut [])?.as_str() {
        entry.extend([line, "\n"]);
        nesting.follow(&entry);
        if !nesting.wants_more(&entry) {
            break;
        }
    }
    Ok(Some(entry).filter(|entry| !entry.is_empty()))
}

struct Repl<'a> {
    session: &'a Session,
    /// The terminal's, if a person is reading the results on one.
    width: Option<usize>,
    /// The number of the next entry's first line.
    line: usize,
    /// The changes to loaded files that have been told of.
    changes: Vec<(String, Stamp)>,
}

/// What to do with the forms that are left in an entry.
#[derive(PartialEq)]
enum Rest {
    Evaluate,
    Drop,
}

impl Repl<'_> {
    fn evaluate_entry(&mut self, entry: &str) -> Result<()> {
        let file = SourceFile::starting_at("REPL", entry, self.line);
        self.line += file.text().lines().count();
        let lisp = &self.session.lisp;
        if let Some(error) = notices::shell_command(lisp, entry) {
            let _ = lisp.host.write(Stream::Err, &error);
            return Ok(());
        }
        notices::tell_of_changes(lisp, entry, &mut self.changes);
        let mut reader = Interpreter::code_reader(&file, true);
        loop {
            let mut is_over = false;
            let step = || self.evaluate_next(&mut reader).map(|found| is_over = !found);
            if self.attempt(step)? == Rest::Drop || is_over {
                return Ok(());
            }
        }
    }

    /// Evaluates and shows the next form, and says whether there was one.
    fn evaluate_next(&self, reader: &mut Reader) -> Result<bool> {
        let lisp = &*self.session.lisp;
        let Some(form) = reader.read(lisp)? else { return Ok(false) };
        let span = Some(reader.span());
        library::state::let_tasks_run()?;
        let value = lisp.eval_at(&as_meant(lisp, form)?, span.as_ref())?;
        interactive::remember_and_show(lisp, value, |value| match self.width {
            Some(width) => results::show(value, width),
            None => lisp.call("clojure.core", "prn", &mut [value]).map(drop),
        })
        .map_err(|thrown| thrown.at(&span))?;
        Ok(true)
    }

    /// Does `work` within the time limit, and reports its error. It fails only to end the REPL.
    fn attempt(&self, work: impl FnOnce() -> Result<()>) -> Result<Rest> {
        let lisp = &self.session.lisp;
        let Err(exception) = interactive::attempt(lisp, self.session.timeout, work) else {
            return Ok(Rest::Evaluate);
        };
        if matches!(exception.stop(), Some(Stop::Exit(_))) || is_lost_output(&exception) {
            stdio::end_line(false);
            return Err(exception.rethrow());
        }
        interactive::recover(lisp, &exception);
        self.session.report(&exception);
        // After text that could not be read, there is no telling where the next form starts.
        let is_lost =
            matches!(&exception.fault, Fault::Read(error) if error.span.file().name() == "REPL");
        let is_unwanted = exception.stop() == Some(Stop::Interrupt);
        Ok(if is_lost || is_unwanted { Rest::Drop } else { Rest::Evaluate })
    }
}

/// What a newcomer means by `exit`, `(quit)` or `help`, unless they have defined that name.
fn as_meant(lisp: &Interpreter, form: Value) -> Result<Value> {
    let here = lisp.current_namespace()?;
    let head = if form.is_seq() { form.first()? } else { form.clone() };
    if form.is_symbol("help") && matches!(here.get("help"), None | Some(Meaning::Offered(_))) {
        return Ok(Value::list([Value::symbol("falken.repl/help")]));
    }
    if ["exit", "quit"].iter().any(|name| head.is_symbol(name) && here.get(name).is_none()) {
        let code = if form.is_seq() { form.rest()?.first()? } else { Value::Nil };
        let code = if code.is_nil() { Value::Long(0) } else { code };
        return Ok(Value::list([Value::symbol("System/exit"), code]));
    }
    Ok(form)
}
