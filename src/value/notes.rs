//! What rides along with a value and is no part of it: its metadata, and where it was read.

use std::rc::Rc;

use super::{Held, JavaClass, Map, Operation, Result, SeqView, Value, trace_fields};
use crate::source::Span;
use crate::value::Expected;

#[derive(Clone, Default)]
pub(crate) struct Notes(Option<Rc<Both>>);

struct Both(Held, Option<Span>);

trace_fields!(Notes: 0);
trace_fields!(Both: 0);

impl Notes {
    fn new(meta: Value, span: Option<Span>) -> Notes {
        Notes((!meta.is_nil() || span.is_some()).then(|| Rc::new(Both(Held::new(meta), span))))
    }

    /// A map, or nil.
    pub(crate) fn meta(&self) -> Value {
        self.0.as_ref().map_or(Value::Nil, |notes| notes.0.get())
    }

    pub(crate) fn span(&self) -> Option<&Span> {
        self.0.as_ref()?.1.as_ref()
    }

    /// The metadata's entry for the keyword `:key`, or nil.
    pub(crate) fn flag(&self, key: &str) -> Value {
        match (self.meta(), super::Keyword::find(None, key)) {
            (Value::Map(meta), Some(key)) => meta.get_keyword(&key).cloned().unwrap_or_default(),
            _ => Value::Nil,
        }
    }
}

impl Value {
    pub(crate) fn notes(&self) -> Option<&Notes> {
        Some(match self {
            Value::Symbol(symbol) => symbol.notes(),
            Value::Cons(cell) => &cell.notes,
            Value::Lazy(lazy) => &lazy.notes,
            Value::View(view) => &view.notes,
            Value::Vector(vector) => vector.notes(),
            Value::Map(map) => map.notes(),
            Value::Set(set) => set.notes(),
            Value::Closure(closure) => &closure.notes,
            _ => return None,
        })
    }

    /// Replaces the notes, and says whether this kind of value has room for any.
    pub(crate) fn set_notes(&mut self, notes: Notes) -> bool {
        match self {
            Value::Symbol(symbol) => *symbol.notes_mut() = notes,
            Value::EmptyList if notes.0.is_none() => {}
            Value::EmptyList => *self = SeqView::empty(notes),
            Value::Cons(cell) => Rc::make_mut(cell).notes = notes,
            Value::Lazy(lazy) => *lazy = lazy.with_notes(notes),
            Value::View(view) => Rc::make_mut(view).notes = notes,
            Value::Vector(vector) => *vector.notes_mut() = notes,
            Value::Map(map) => *map.notes_mut() = notes,
            Value::Set(set) => *set.notes_mut() = notes,
            Value::Closure(closure) => Rc::make_mut(closure).notes = notes,
            _ => return false,
        }
        true
    }

    /// Where this form stands in the source, if it was read from there.
    pub(crate) fn span(&self) -> Option<&Span> {
        self.notes()?.span()
    }

    /// The same form, marked as read at `span`. Numbers, strings and keywords take no mark.
    pub(crate) fn with_span(mut self, span: Span) -> Value {
        if let Some(notes) = self.notes() {
            self.set_notes(Notes::new(notes.meta(), Some(span)));
        }
        self
    }

    /// What `meta` gives. As on the JVM, a list read from source has a line and a column.
    pub(crate) fn meta(&self) -> Result<Value> {
        let Some(notes) = self.notes() else {
            return self.perform(Operation::Meta, &mut []).unwrap_or(Ok(Value::Nil));
        };
        let (Value::Cons(_), Some(span), Value::Nil) = (self, notes.span(), notes.meta()) else {
            return Ok(notes.meta());
        };
        Ok(Map::with_keywords([("line", span.line().into()), ("column", span.column().into())])
            .into())
    }

    /// This collection, with the metadata of `model`.
    pub(crate) fn with_meta_of(self, model: &Value) -> Result<Value> {
        match model.notes().map(Notes::meta) {
            None | Some(Value::Nil) => Ok(self),
            Some(meta) => self.with_meta(meta),
        }
    }

    /// What `with-meta` gives. `meta` is a map or nil.
    pub(crate) fn with_meta(mut self, meta: Value) -> Result<Value> {
        if !matches!(meta, Value::Nil | Value::Map(_)) {
            return Err(meta.is_not(Expected::Map));
        }
        if self.set_notes(Notes::new(meta.clone(), self.span().cloned())) {
            return Ok(self);
        }
        if self.is_instance(JavaClass::Fn) {
            return super::function::forwarding_to(self).with_meta(meta);
        }
        self.perform(Operation::WithMeta, &mut [meta])
            .unwrap_or_else(|| Err(self.is_not(Expected::MetadataHolder)))
    }
}
