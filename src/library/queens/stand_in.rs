//! Offers the assignment's four functions by their bare names, and keeps them from passing for
//! the student's own.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::eval::observer::{Event, EventKind};
use crate::eval::{Host, Interpreter, Meaning, Warning};
use crate::queens::ASSIGNMENT;
use crate::source::{SourceFile, Span};
use crate::value::{Result, Symbol};

/// How the four stand in an interpreter.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Builtins {
    /// They work in `user` with no `require`, and a test that uses one gets a warning.
    Offered,
    /// The same, and tests may use them.
    Wanted,
    /// They need a `require`, and one that could be taken for the student's gets a warning.
    Withheld,
}

/// The full name of the built-in function that can stand in for a student's of this name.
pub(crate) fn stand_in_for(name: &str) -> Option<String> {
    ASSIGNMENT.contains(&name).then(|| format!("queens/{name}"))
}

pub(crate) fn use_builtins(lisp: &Interpreter, standing: Builtins) -> Result<()> {
    if standing != Builtins::Withheld {
        let user = lisp.namespace("user");
        for name in ASSIGNMENT {
            user.map(name, Meaning::Offered(lisp.var("queens", name)?));
        }
    }
    let watch = RefCell::new(Watch {
        host: Rc::clone(&lisp.host),
        standing,
        file: None,
        warned: FxHashSet::default(),
    });
    lisp.observers.borrow_mut().push(Rc::new(move |event| watch.borrow_mut().see(event)));
    Ok(())
}

struct Watch {
    host: Rc<dyn Host>,
    standing: Builtins,
    /// The last file that defined or used any of the four.
    file: Option<FileRecord>,
    /// Each warning is given once.
    warned: FxHashSet<String>,
}

struct FileRecord {
    file: Rc<SourceFile>,
    defines_any: bool,
    /// Uses of builtins that are harmless unless the file goes on to define one of the four.
    uses: Vec<(String, Span)>,
}

impl Watch {
    fn see(&mut self, event: &Event<'_>) {
        let Some(span) = event.span else { return };
        match event.kind {
            EventKind::Define { var } if ASSIGNMENT.contains(&var.name.name()) => {
                self.record(span).defines_any = true
            }
            EventKind::Use { var, is_offered: true, .. } if var.namespace() == "queens" => {
                let name = var.name.name();
                if event.macros.iter().any(|outer| {
                    outer.namespace() == "clojure.test" && outer.name.name() == "deftest"
                }) {
                    return self.warn_in_test(name, span);
                }
                self.record(span).uses.push((name.to_owned(), span.clone()));
            }
            EventKind::Use { var, symbol, .. }
                if self.standing == Builtins::Withheld
                    && var.namespace() == "queens"
                    && ASSIGNMENT.contains(&var.name.name()) =>
            {
                return self.warn_if_disguised(symbol, span);
            }
            _ => return,
        }
        let uses = self
            .file
            .as_mut()
            .filter(|record| record.defines_any)
            .map(|record| std::mem::take(&mut record.uses));
        for (name, span) in uses.unwrap_or_default() {
            let message = format!(
                "`{name}` is falken's built-in here: this file has not defined it yet, so on the JVM the file fails"
            );
            self.warn(message, &span, format!("define your own `{name}` above this line, or write `queens/{name}` to mean the built-in."));
        }
    }

    fn record(&mut self, span: &Span) -> &mut FileRecord {
        self.file.take_if(|record| !Rc::ptr_eq(&record.file, span.file()));
        self.file.get_or_insert_with(|| FileRecord {
            file: Rc::clone(span.file()),
            defines_any: false,
            uses: Vec::new(),
        })
    }

    fn warn_in_test(&mut self, name: &str, span: &Span) {
        if self.standing != Builtins::Wanted {
            let message = format!("this test uses falken's built-in `{name}`, not yours");
            self.warn(
                message,
                span,
                "load your own file first, or pass --builtins to test the built-ins on purpose."
                    .into(),
            );
        }
    }

    /// A test may compare with `queens/sol-count`, which says what it is. A solution may not.
    fn warn_if_disguised(&mut self, symbol: &Symbol, span: &Span) {
        if symbol.namespace().is_none()
            || span.file().name().to_lowercase().ends_with("project1.clj")
        {
            let name = symbol.name();
            let message = format!(
                "this is falken's built-in `{name}`, not yours, and the JVM does not have it"
            );
            let hint = format!(
                "define your own `{name}`, and take `queens` out of the file that you hand in."
            );
            self.warn(message, span, hint);
        }
    }

    fn warn(&mut self, message: String, span: &Span, hint: String) {
        if self.warned.insert(format!("{}: {message}", span.file().name())) {
            self.host.warn(&Warning { message, span: Some(span.clone()), hint: Some(hint) });
        }
    }
}
