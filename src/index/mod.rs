//! What each name in a source file means, as the analyzer found it.
//!
//! The analyzer only appends to a log, and built-in code has no spans and adds nothing. A [`Code`]
//! sorts a file's part of the log out when it is first asked, for a hint or for a tool. Where the
//! analyzer has not been, as after an error or in a template, the table in [`shapes`] answers.

mod code;
mod scope;
pub(crate) mod shapes;

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use code::{Code, Form};

use crate::source::{SourceFile, Span};
use crate::value::Symbol;

/// An interpreter has one, among its states.
#[derive(Default)]
pub(crate) struct Index {
    logs: RefCell<FxHashMap<*const SourceFile, Log>>,
}

struct Log {
    /// It also keeps another file from taking this one's address.
    file: Weak<SourceFile>,
    /// Each with the offset of its name. A macro may give one name several.
    meanings: Vec<(usize, Meaning)>,
}

#[derive(Clone)]
pub(crate) enum Meaning {
    /// It reads a local, with the offset of the name that binds that, if this file has it.
    Local(Option<usize>),
    /// It refers to a var.
    Global { name: Symbol, is_builtin: bool, is_macro: bool, is_dynamic: bool },
    /// It is given a value here, as the var of this full name.
    Defined(Symbol),
}

impl Index {
    pub(crate) fn record(&self, name: &Span, meaning: Meaning) {
        let (mut logs, file) = (self.logs.borrow_mut(), name.file());
        if logs.len() == logs.capacity() {
            logs.retain(|_, log| log.file.strong_count() > 0);
            let alive = logs.len();
            logs.reserve(alive + 1);
        }
        let new = || Log { file: Rc::downgrade(file), meanings: Vec::new() };
        let meanings = &mut logs.entry(Rc::as_ptr(file)).or_insert_with(new).meanings;
        // `eval` in a loop analyses the same names again and again.
        if meanings.len() == meanings.capacity() && meanings.len() > file.text().len() {
            let key = |(offset, meaning): &(usize, Meaning)| match meaning {
                Meaning::Local(binder) => (*offset, 0, *binder),
                Meaning::Global { .. } => (*offset, 1, None),
                Meaning::Defined(_) => (*offset, 2, None),
            };
            meanings.sort_by_key(key);
            meanings.dedup_by_key(|entry| key(entry));
            meanings.reserve(meanings.len());
        }
        meanings.push((name.range().start, meaning));
    }

    /// Records that `name` reads the local that `binder` bound. A macro may have made either up.
    pub(crate) fn record_read(&self, name: &Symbol, binder: &Symbol) {
        let (name, binder) = (name.notes().span(), binder.notes().span());
        let near = binder.filter(|it| name.is_some_and(|name| Rc::ptr_eq(name.file(), it.file())));
        name.inspect(|it| self.record(it, Meaning::Local(near.map(|it| it.range().start))));
        // A read that its own file does not show is put down to the binder.
        if let (Some(binder), None) = (binder, near) {
            self.record(binder, Meaning::Local(Some(binder.range().start)));
        }
    }

    fn names_in(&self, file: &Rc<SourceFile>) -> Names {
        let (mut names, logs) = (Names::default(), self.logs.borrow());
        for (home, log) in logs.iter().filter(|(_, log)| log.file.strong_count() > 0) {
            let is_here = *home == Rc::as_ptr(file);
            for (offset, meaning) in &log.meanings {
                if let Meaning::Defined(var) = meaning {
                    let place = is_here.then_some(*offset);
                    let sole = names.sole_definitions.entry(var.clone()).or_insert(place);
                    *sole = sole.filter(|_| *sole == place);
                }
                if is_here {
                    names.add(*offset, meaning);
                }
            }
        }
        names
    }
}

/// One file's log, sorted out. Every number is the offset of a name.
#[derive(Default)]
struct Names {
    uses: FxHashMap<usize, Meaning>,
    /// By binder. A local that only a macro reads has an empty list.
    reads: FxHashMap<usize, Vec<usize>>,
    definitions: FxHashSet<usize>,
    /// By var: its definition, if that is here, and no file has another.
    sole_definitions: FxHashMap<Symbol, Option<usize>>,
}

impl Names {
    fn add(&mut self, offset: usize, meaning: &Meaning) {
        match meaning {
            Meaning::Defined(_) => _ = self.definitions.insert(offset),
            Meaning::Local(Some(binder)) if *binder == offset => {
                self.reads.entry(offset).or_default();
            }
            _ => {
                if let Meaning::Local(Some(binder)) = meaning {
                    self.reads.entry(*binder).or_default().push(offset);
                }
                self.uses.insert(offset, meaning.clone());
            }
        }
    }
}
