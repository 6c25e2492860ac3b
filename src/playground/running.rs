//! Runs files, and is the REPL that goes on from there.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::json;

use super::host::Tab;
use super::{Answer, editing, page, sentence};
use crate::eval::Interpreter;
use crate::library::{self, Builtins, state};
use crate::reader::Reader;
use crate::reader::syntax::Parser;
use crate::source::SourceFile;
use crate::tools::interactive::layout::{lay_out, shorten};
use crate::tools::preview::Preview;
use crate::tools::{forms, interactive};
use crate::value::error::Stop;
use crate::value::{Exception, Result, Thrown, Value};

/// A value that prints as more bytes than this is cut short.
const MAX_WHOLE: usize = 8000;
/// How many bytes of such a value are shown.
const EXCERPT: usize = 600;

thread_local! {
    static REPL: RefCell<Option<Rc<Interpreter>>> = const { RefCell::new(None) };
}

pub(super) fn cannot_start(thrown: Thrown) -> String {
    sentence(format!("cannot start: {}", thrown.catch().fault.message().unwrap_or_default()))
}

/// Unlike `load-file`, it stays in the last file's namespace.
pub(super) fn load(lisp: &Interpreter, files: &[PathBuf]) -> Result<()> {
    library::use_builtins(lisp, Builtins::Offered)?;
    let start = lisp.ns_var.get()?;
    files.iter().try_for_each(|path| {
        lisp.ns_var.set(start.clone())?;
        forms::load_with(lisp, &lisp.read_source(path)?, &mut |form, span| {
            lisp.eval_at(form, Some(span)).map(drop)
        })
    })
}

/// Starts afresh, so that nothing works only because it was defined earlier.
pub(super) fn run(files: &[PathBuf]) -> Answer {
    REPL.take().inspect(state::drop_tasks);
    REPL.set(Some(Rc::new(Tab::default()).interpreter().map_err(cannot_start)?));
    attempt(|lisp| {
        let ran = load(lisp, files).and_then(|()| state::finish_tasks()).map_err(Thrown::catch);
        // Even after a stop, the REPL needs its names.
        lisp.budget.recover();
        interactive::prepare(lisp).and_then(|()| ran.map_err(Exception::rethrow))
    })
}

pub(super) fn evaluate(text: &str, width: usize) -> Answer {
    attempt(|lisp| {
        let mut reader = Interpreter::code_reader(&SourceFile::new("REPL", text), true);
        while evaluate_next(lisp, &mut reader, width)? {}
        Ok(())
    })
}

/// Evaluates the top-level form at the offset, or else the last before it.
pub(super) fn evaluate_at(path: &Path, offset: usize, width: usize) -> Answer {
    let file = editing::source(path)?;
    let (text, mut units) = (file.text(), 0);
    let is_reached = |(_, character): &(usize, char)| {
        units += character.len_utf16();
        units > offset
    };
    let offset = text.char_indices().find(is_reached).map_or(text.len(), |(index, _)| index);
    // Where the text cannot be read, the reader is sent there to say why.
    let (mut start, mut end) = (None, 0);
    for node in Parser::new(text, 0) {
        match node {
            Ok(node) if node.range.start > offset => break,
            Ok(node) if node.is_form() => (start, end) = (Some(node.range.start), node.range.end),
            Ok(_) => {}
            Err(_) => {
                start = if offset > end || start.is_none() { Some(end) } else { start };
                break;
            }
        }
    }
    let start = start.ok_or_else(|| sentence("there is no form at the cursor"))?;
    attempt(|lisp| {
        let mut reader = Interpreter::code_reader(&file, true).skip_to(start);
        evaluate_next(lisp, &mut reader, width).map(drop)
    })
}

/// Evaluates and shows the next form, and says whether there was one.
fn evaluate_next(lisp: &Interpreter, reader: &mut Reader, width: usize) -> Result<bool> {
    let Some(form) = reader.read(lisp)? else { return Ok(false) };
    let span = Some(reader.span());
    state::let_tasks_run()?;
    let value = lisp.eval_at(&form, span.as_ref())?;
    let shown = interactive::remember_and_show(lisp, value, |value| {
        let text = printed(value, width)?;
        page::tell(
            &json!({"kind": "value", "text": text, "place": span.as_ref().map(page::place)}),
        );
        Ok(())
    });
    shown.map(|()| true).map_err(|thrown| thrown.at(&span))
}

pub(super) fn printed(value: Value, width: usize) -> Result<String> {
    let Preview { text, is_whole } = Preview::of(value, MAX_WHOLE)?;
    let text = if is_whole.map_err(Exception::rethrow)? { text } else { shorten(&text, EXCERPT) };
    Ok(lay_out(&text, width))
}

fn attempt(work: impl FnOnce(&Interpreter) -> Result<()>) -> Answer {
    if REPL.with_borrow(Option::is_none) {
        run(&[])?;
    }
    let lisp = REPL.with_borrow(Option::clone).ok_or_else(|| sentence("there is no REPL"))?;
    lisp.budget.recover();
    let answer = lisp.run(|| {
        let (mut problem, mut exit) = (None, None);
        if let Err(exception) = interactive::attempt(&lisp, None, || work(&lisp)) {
            interactive::recover(&lisp, &exception);
            match exception.stop() {
                Some(Stop::Exit(code)) => exit = Some(code),
                _ => problem = Some(page::problem(&lisp, &exception)),
            }
        }
        let namespace = lisp.current_namespace()?.name.to_string();
        Ok(json!({"problem": problem, "exit": exit, "namespace": namespace}))
    });
    answer.map_err(cannot_start)
}
