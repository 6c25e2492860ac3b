//! The line editor: rustyline, taught Clojure's brackets and the running program's names.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::rc::Rc;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{
    Cmd, CompletionType, ConditionalEventHandler, Config, Context, Event, EventContext,
    EventHandler, KeyCode, KeyEvent, Modifiers, RepeatCount,
};

use super::{colours, indentation};
use crate::cli::stdio::{self, has_colour};
use crate::eval::{Interpreter, Stream};
use crate::reader::syntax::Kind;
use crate::reader::token::{Token, Tokens};
use crate::tools::interactive::names;
use crate::tools::interactive::nesting::Nesting;
use crate::value::{JavaClass, Result, Thrown};

const HISTORY_LENGTH: usize = 1000;
const MAX_HINT: usize = 60;

pub(super) struct Editor {
    lisp: Rc<Interpreter>,
    lines: rustyline::Editor<Assistant, FileHistory>,
    history: Option<PathBuf>,
}

impl Editor {
    pub(super) fn new(lisp: &Rc<Interpreter>) -> Result<Editor> {
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .completion_show_all_if_ambiguous(true)
            .max_history_size(HISTORY_LENGTH);
        let mut lines = config
            .and_then(|config| rustyline::Editor::with_config(config.build()))
            .map_err(terminal_failure)?;
        let assistant = Assistant {
            lisp: Rc::clone(lisp),
            has_colour: has_colour(Stream::Out),
            marks_partner: Cell::new(true),
        };
        lines.set_helper(Some(assistant));
        let history = (std::env::var_os("FALKEN_HISTORY").map(PathBuf::from))
            .or_else(|| Some(std::env::home_dir()?.join(".falken_history")))
            .filter(|path| !path.as_os_str().is_empty());
        // A history that is missing, or that cannot be kept, is no reason to refuse work.
        history.as_ref().inspect(|path| mend(path)).inspect(|path| drop(lines.load_history(path)));
        Ok(Editor { lisp: Rc::clone(lisp), lines, history })
    }

    /// Whole forms as the person enters them, or `None` once they press Ctrl-D.
    pub(super) fn read_entry(&mut self) -> Result<Option<String>> {
        let namespace = self.lisp.current_namespace().map_err(Thrown::catch);
        let prompt = format!("{}=> ", namespace.as_ref().map_or("", |here| &here.name));
        let margin = prompt.chars().count();
        for (key, may_submit) in [
            (KeyEvent(KeyCode::Enter, Modifiers::NONE), true),
            (KeyEvent::ctrl('J'), true),
            (KeyEvent(KeyCode::Enter, Modifiers::ALT), false),
        ] {
            let handler = EventHandler::Conditional(Box::new(Enter { margin, may_submit }));
            self.lines.bind_sequence(key, handler);
        }
        stdio::end_line(false);
        let _ = stdio::flush();
        let typed = self.lines.readline(&prompt);
        // A Ctrl-C that came too late for the last entry is not meant for this one.
        self.lisp.budget.signal.clear();
        match typed {
            Ok(entry) => {
                if !entry.trim().is_empty()
                    && self.lines.add_history_entry(entry.trim_end()).is_ok()
                {
                    self.history.as_ref().inspect(|path| drop(self.lines.append_history(path)));
                }
                Ok(Some(indentation::without_margin(&entry, margin)))
            }
            Err(ReadlineError::Interrupted) => Ok(Some(String::new())),
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                let _ = stdio::write("; That key is not UTF-8 text. Set the terminal to UTF-8.\n");
                Ok(Some(String::new()))
            }
            Err(error) => Err(terminal_failure(error)),
        }
    }

    /// The number of columns, if the output goes to a terminal.
    pub(super) fn width(&mut self) -> Option<usize> {
        let columns = self.lines.dimensions().map_or(80, |(columns, _)| columns.into());
        std::io::stdout().is_terminal().then_some(columns)
    }
}

fn terminal_failure(error: ReadlineError) -> Thrown {
    JavaClass::IOException.throw(format!("cannot use the terminal: {error}"))
}

/// Submits whole forms, and otherwise starts an indented line.
struct Enter {
    margin: usize,
    may_submit: bool,
}

impl ConditionalEventHandler for Enter {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, context: &EventContext) -> Option<Cmd> {
        let entry = context.line();
        if self.may_submit && !Nesting::of(entry).wants_more(entry) {
            return Some(Cmd::AcceptLine);
        }
        let column = indentation::after(&entry[..context.pos()], self.margin);
        Some(Cmd::Insert(1, format!("\n{}", " ".repeat(column))))
    }
}

struct Assistant {
    lisp: Rc<Interpreter>,
    has_colour: bool,
    marks_partner: Cell<bool>,
}

impl rustyline::Helper for Assistant {}

/// For a terminal that cannot edit, where no key is handled.
impl Validator for Assistant {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let wants_more = Nesting::of(context.input()).wants_more(context.input());
        Ok(if wants_more { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        entry: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = &entry[..cursor];
        if let Some(quote) = Nesting::of(before).string {
            let (start, paths) =
                FilenameCompleter::new().complete_path(&before[quote..], cursor - quote)?;
            return Ok((quote + start, paths));
        }
        let same = |text: String| Pair { display: text.clone(), replacement: text };
        let here = self.lisp.current_namespace().map_err(Thrown::catch);
        Ok(match (Tokens::new(before, 0).last(), here) {
            (Some((Token::Leaf(Kind::Symbol), word)), Ok(here)) if word.end == cursor => {
                let found = names::complete(&self.lisp, &here, &before[word.clone()]);
                (word.start, found.into_iter().map(|name| same(name.text)).collect())
            }
            _ if before.trim_end_matches(' ').ends_with('\n') => (cursor, vec![same("  ".into())]),
            _ => (cursor, Vec::new()),
        })
    }
}

/// How the function that is being typed is called. It looks like a comment, and is never inserted.
struct Arglists(String);

impl Hint for Arglists {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Assistant {
    type Hint = Arglists;

    fn hint(&self, entry: &str, cursor: usize, _: &Context<'_>) -> Option<Arglists> {
        let nesting = Nesting::of(entry);
        let call = nesting.open.iter().rfind(|open| open.kind.is_call())?;
        let is_in_arguments = |head: &std::ops::Range<usize>| head.end < cursor;
        let (_, head) = call.items.first().filter(|(kind, head)| {
            *kind == Kind::Symbol && is_in_arguments(head) && cursor == entry.len()
        })?;
        let name = &entry[head.clone()];
        let here = self.lisp.current_namespace().map_err(Thrown::catch).ok()?;
        let found = names::describe(&self.lisp, &here, name).map_err(Thrown::catch).ok()??;
        let ways = Some(found.arglists.join(" ")).filter(|ways| !ways.is_empty())?;
        let shown = &ways[..ways.floor_char_boundary(MAX_HINT)];
        let dots = if shown.len() < ways.len() { "..." } else { "" };
        Some(Arglists(format!("  ; {shown}{dots}")))
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, entry: &'l str, cursor: usize) -> Cow<'l, str> {
        if !self.has_colour {
            return entry.into();
        }
        colours::paint(entry, self.marks_partner.get().then_some(cursor)).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        if self.has_colour { colours::styled(hint, colours::FAINT).into() } else { hint.into() }
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        // The last drawing of an entry stays on the screen.
        self.marks_partner.set(kind != CmdKind::ForcedRefresh);
        self.has_colour
    }
}

/// One byte that is not UTF-8 would keep the history from being read, and so from being saved.
fn mend(history: &std::path::Path) {
    let bytes =
        history.is_file().then(|| std::fs::read(history).ok()).flatten().unwrap_or_default();
    if let Cow::Owned(text) = String::from_utf8_lossy(&bytes) {
        let _ = crate::platform::files::replace_file(history, text.as_bytes());
    }
}
