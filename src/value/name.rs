//! Symbols and keywords.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::mem::ManuallyDrop;
use std::rc::{Rc, Weak};

use compact_str::CompactString;
use rustc_hash::FxHashMap;

use super::{Notes, hash};

#[derive(Clone)]
#[repr(transparent)]
pub(crate) struct Symbol(Rc<SymbolData>);

#[derive(Clone)]
struct SymbolData {
    namespace: Option<CompactString>,
    name: CompactString,
    /// Zero until it is asked for.
    hash: Cell<i32>,
    notes: Notes,
}

impl Symbol {
    pub(crate) fn new(namespace: Option<&str>, name: &str) -> Symbol {
        let namespace = namespace.map(CompactString::new);
        Symbol(Rc::new(SymbolData {
            namespace,
            name: name.into(),
            hash: Cell::new(0),
            notes: Notes::default(),
        }))
    }

    /// The symbol written `text`: what stands before the first slash is its namespace.
    pub(crate) fn parse(text: &str) -> Symbol {
        let (namespace, name) = split(text);
        Symbol::new(namespace, name)
    }

    pub(crate) fn namespace(&self) -> Option<&str> {
        self.0.namespace.as_deref()
    }

    pub(crate) fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn notes(&self) -> &Notes {
        &self.0.notes
    }

    /// Whether it is written in a file of the instructor's.
    pub(crate) fn is_trusted(&self) -> bool {
        self.notes().span().is_some_and(crate::source::Span::is_trusted)
    }

    pub(super) fn notes_mut(&mut self) -> &mut Notes {
        &mut Rc::make_mut(&mut self.0).notes
    }

    pub(crate) fn hash(&self) -> i32 {
        if self.0.hash.get() == 0 {
            self.0.hash.set(hash::symbol(self.namespace(), self.name()));
        }
        self.0.hash.get()
    }
}

fn split(text: &str) -> (Option<&str>, &str) {
    match text.split_once('/') {
        Some((namespace, name)) if text != "/" => (Some(namespace), name),
        _ => (None, text),
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Symbol) -> bool {
        self.0.name == other.0.name && self.0.namespace == other.0.namespace
    }
}

impl Eq for Symbol {}

impl std::hash::Hash for Symbol {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.namespace(), self.name()).hash(state);
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(namespace) = self.namespace() {
            write!(out, "{namespace}/")?;
        }
        out.write_str(self.name())
    }
}

/// Keywords are interned, so two are equal only if they are the same.
#[derive(Clone)]
#[repr(transparent)]
pub(crate) struct Keyword(Rc<KeywordData>);

struct KeywordData {
    hash: i32,
    symbol: Symbol,
}

type Spelling = (Option<CompactString>, CompactString);

thread_local! {
    /// The keywords that are alive. Each takes itself out when it is dropped.
    static KEYWORDS: ManuallyDrop<RefCell<FxHashMap<Spelling, Weak<KeywordData>>>> = ManuallyDrop::default();
}

impl Keyword {
    pub(crate) fn new(namespace: Option<&str>, name: &str) -> Keyword {
        Keyword::find(namespace, name).unwrap_or_else(|| {
            let symbol = Symbol::new(namespace, name);
            let data = Rc::new(KeywordData {
                hash: symbol.hash().wrapping_add(hash::GOLDEN_RATIO),
                symbol,
            });
            KEYWORDS.with(|alive| {
                let mut alive = alive.borrow_mut();
                alive.insert(spelling(namespace, name), Rc::downgrade(&data))
            });
            Keyword(data)
        })
    }

    /// The keyword, if anything holds it now.
    pub(crate) fn find(namespace: Option<&str>, name: &str) -> Option<Keyword> {
        KEYWORDS
            .with(|alive| alive.borrow().get(&spelling(namespace, name))?.upgrade())
            .map(Keyword)
    }

    /// The keyword written `:text`.
    pub(crate) fn parse(text: &str) -> Keyword {
        let (namespace, name) = split(text);
        Keyword::new(namespace, name)
    }

    pub(crate) fn symbol(&self) -> &Symbol {
        &self.0.symbol
    }

    pub(crate) fn namespace(&self) -> Option<&str> {
        self.symbol().namespace()
    }

    pub(crate) fn name(&self) -> &str {
        self.symbol().name()
    }

    pub(crate) fn hash(&self) -> i32 {
        self.0.hash
    }
}

fn spelling(namespace: Option<&str>, name: &str) -> Spelling {
    (namespace.map(CompactString::new), name.into())
}

impl Drop for KeywordData {
    fn drop(&mut self) {
        let spelling = spelling(self.symbol.namespace(), self.symbol.name());
        KEYWORDS.with(|alive| {
            let mut alive = alive.borrow_mut();
            alive.remove(&spelling);
            if alive.is_empty() {
                alive.shrink_to_fit();
            }
        });
    }
}

impl PartialEq for Keyword {
    #[inline(always)]
    fn eq(&self, other: &Keyword) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Display for Keyword {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, ":{}", self.symbol())
    }
}
