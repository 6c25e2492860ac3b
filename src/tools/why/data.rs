//! A value as plain data: finite, comparable across interpreters, and writable as code.

use crate::eval::Interpreter;
use crate::value::{Class, Cursor, JavaClass, Result, Value, meter, number, print};

/// A value has at most this many parts. The rest of a sequence is cut off.
const MAX_PARTS: usize = 2000;
const MAX_ITEMS: usize = 300;

#[derive(Clone, PartialEq)]
pub(super) enum Data {
    Number {
        text: String,
        value: f64,
        is_double: bool,
    },
    /// Nil, a boolean, a string, a keyword or a character.
    Plain(String),
    Symbol(String),
    Collection(Kind, Vec<Data>),
    /// Something that only this code can make again, such as a function or an atom.
    Code(String),
    /// Something that cannot be written at all, in words such as "a function".
    Opaque(&'static str),
}

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    Vector,
    List,
    /// The start of a sequence that goes on.
    Endless,
    Set {
        is_sorted: bool,
    },
    /// Its items are entries, each a vector of two. A record has the name of its type.
    Map {
        is_sorted: bool,
        record: Option<String>,
    },
}

/// Gives the code for a value that has a name or a source that may be shown.
pub(super) type Namer<'a> = &'a dyn Fn(&Value) -> Option<String>;

impl Data {
    /// It realises as much of the value as it takes.
    pub(super) fn of(value: &Value, namer: Namer<'_>) -> Result<Data> {
        Data::within(value, namer, &mut { MAX_PARTS })
    }

    fn within(value: &Value, namer: Namer<'_>, room: &mut usize) -> Result<Data> {
        *room = room.saturating_sub(1);
        let kind = match value {
            _ if value.is_number() => {
                let (text, is_double) = (print::pr_str(value)?, value.as_floating().is_some());
                return Ok(Data::Number { text, value: number::to_double(value)?, is_double });
            }
            Value::Nil
            | Value::True
            | Value::False
            | Value::Str(_)
            | Value::Keyword(_)
            | Value::Char(_) => {
                return print::pr_str(value).map(Data::Plain);
            }
            Value::Symbol(symbol) => return Ok(Data::Symbol(symbol.to_string())),
            Value::Vector(_) => Kind::Vector,
            Value::Set(set) => Kind::Set { is_sorted: set.tree().is_some() },
            Value::Map(map) => {
                let record =
                    map.record_type().map(|it| Class::User(it.clone()).simple_name().to_owned());
                Kind::Map { is_sorted: map.tree().is_some(), record }
            }
            _ if value.is_sequential() => Kind::List,
            _ if value.is_instance(JavaClass::IAtom) => {
                let inner =
                    Interpreter::current().call("clojure.core", "deref", &mut [value.clone()])?;
                let inner = meter::nested(|| Data::within(&inner, namer, room))?.code();
                return Ok(
                    inner.map_or(Data::Opaque("an atom"), |it| Data::Code(format!("(atom {it})")))
                );
            }
            _ if value.is_instance(JavaClass::Pattern) => {
                return print::pr_str(value).map(Data::Code);
            }
            _ => {
                let what =
                    if value.is_instance(JavaClass::IFn) { "a function" } else { "an object" };
                return Ok(namer(value).map_or(Data::Opaque(what), Data::Code));
            }
        };
        let (mut items, mut cursor) = (Vec::new(), Cursor::new(value.clone()));
        while let Some(item) = cursor.next()? {
            if *room == 0 || items.len() == MAX_ITEMS {
                return Ok(if kind == Kind::List {
                    Data::Collection(Kind::Endless, items)
                } else {
                    Data::Opaque("a large collection")
                });
            }
            items.push(meter::nested(|| Data::within(&item, namer, room))?);
        }
        let whole = Data::Collection(kind, items);
        Ok(if whole.has(&|it| matches!(it, Data::Code(_) | Data::Opaque(_))) {
            namer(value).map_or(whole, Data::Code)
        } else {
            whole
        })
    }

    pub(super) fn integer(number: i64) -> Data {
        Data::Number { text: number.to_string(), value: number as f64, is_double: false }
    }

    pub(super) fn items(&self) -> &[Data] {
        if let Data::Collection(_, items) = self { items } else { &[] }
    }

    pub(super) fn is_sequence(&self) -> bool {
        matches!(self, Data::Collection(Kind::Vector | Kind::List | Kind::Endless, _))
    }

    pub(super) fn is_truthy(&self) -> bool {
        !matches!(self, Data::Plain(text) if text == "nil" || text == "false")
    }

    /// Whether it or any part of it passes the test.
    pub(super) fn has(&self, test: &dyn Fn(&Data) -> bool) -> bool {
        test(self) || self.items().iter().any(|item| item.has(test))
    }

    /// Every number in it.
    pub(super) fn numbers(&self) -> Vec<f64> {
        match self {
            Data::Number { value, .. } => vec![*value],
            _ => self.items().iter().flat_map(Data::numbers).collect(),
        }
    }

    /// As `pr` prints it.
    pub(super) fn text(&self) -> String {
        self.written(false).unwrap_or_default()
    }

    /// The same, cut to a line's length.
    pub(super) fn brief(&self) -> String {
        let text = self.text();
        text.char_indices().nth(70).map_or(text.clone(), |(end, _)| format!("{} ...", &text[..end]))
    }

    /// Code that makes it again, if there is any.
    pub(super) fn code(&self) -> Option<String> {
        self.written(true)
    }

    fn written(&self, is_code: bool) -> Option<String> {
        let (kind, items) = match self {
            Data::Symbol(name) if is_code => return Some(format!("'{name}")),
            Data::Number { text, .. }
            | Data::Plain(text)
            | Data::Symbol(text)
            | Data::Code(text) => return Some(text.clone()),
            Data::Opaque(what) => return (!is_code).then(|| format!("<{what}>")),
            Data::Collection(kind, items) => (kind, items),
        };
        let needs_running = |it: &Data| {
            !matches!(
                it,
                Data::Number { .. }
                    | Data::Plain(_)
                    | Data::Symbol(_)
                    | Data::Collection(
                        Kind::Vector
                            | Kind::List
                            | Kind::Set { is_sorted: false }
                            | Kind::Map { is_sorted: false, record: None },
                        _
                    )
            )
        };
        if is_code && *kind == Kind::List && !items.is_empty() && !self.has(&needs_running) {
            return Some(format!("'{}", self.text()));
        }
        let joined = |items: &[Data]| {
            Some(items.iter().map(|it| it.written(is_code)).collect::<Option<Vec<_>>>()?.join(" "))
        };
        let inside = match kind {
            Kind::Map { .. } => items
                .iter()
                .map(|entry| joined(entry.items()))
                .collect::<Option<Vec<_>>>()?
                .join(", "),
            Kind::Endless => joined(&items[..items.len().min(if is_code { 3 } else { 8 })])?,
            _ => joined(items)?,
        };
        Some(match (kind, is_code) {
            (Kind::Vector, _) => format!("[{inside}]"),
            (Kind::List, true) if !items.is_empty() => format!("(list {inside})"),
            (Kind::List, _) => format!("({inside})"),
            (Kind::Endless, true) if inside == "0 1 2" => "(range)".into(),
            (Kind::Endless, true) => format!("(cycle [{inside}])"),
            (Kind::Endless, false) => format!("({inside} ...)"),
            (Kind::Set { is_sorted: true }, true) => format!("(sorted-set {inside})"),
            (Kind::Set { .. }, _) => format!("#{{{inside}}}"),
            (Kind::Map { record: Some(name), .. }, true) => format!("(map->{name} {{{inside}}})"),
            (Kind::Map { record: Some(name), .. }, false) => format!("#{name}{{{inside}}}"),
            (Kind::Map { is_sorted: true, .. }, true) => format!("(sorted-map {inside})"),
            (Kind::Map { .. }, _) => format!("{{{inside}}}"),
        })
    }

    /// A text that two values share if `=` finds them equal. With `is_unordered`, the order of
    /// their own items does not count.
    pub(super) fn key(&self, is_unordered: bool) -> String {
        let Data::Collection(kind, items) = self else {
            return match self {
                // Another order of the same sums may round otherwise.
                Data::Number { value, is_double: true, .. } => format!("{:.8e}", value + 0.0),
                Data::Number { text, .. } => text.trim_end_matches('N').to_owned(),
                Data::Code(_) | Data::Opaque(_) => "?".into(),
                other => other.text(),
            };
        };
        let mut keys: Vec<_> = items.iter().map(|item| item.key(false)).collect();
        if is_unordered || !self.is_sequence() {
            keys.sort();
        }
        let mark = match kind {
            Kind::Map { record, .. } => format!("{{{}", record.as_deref().unwrap_or_default()),
            Kind::Set { .. } if !is_unordered => "#".into(),
            _ => String::new(),
        };
        format!("{mark}({})", keys.join(" "))
    }

    /// What it is, such as "a vector".
    pub(super) fn noun(&self) -> &'static str {
        match self {
            Data::Number { is_double: true, .. } => "a double",
            Data::Number { text, .. } if text.contains('/') => "a ratio",
            Data::Number { .. } => "a number",
            Data::Plain(text) => match text.chars().next() {
                Some('"') => "a string",
                Some(':') => "a keyword",
                Some('\\') => "a character",
                Some('n') => "nil",
                _ => "a boolean",
            },
            Data::Symbol(_) => "a symbol",
            Data::Collection(Kind::Vector, _) => "a vector",
            Data::Collection(Kind::List | Kind::Endless, _) => "a sequence",
            Data::Collection(Kind::Set { .. }, _) => "a set",
            Data::Collection(Kind::Map { record: None, .. }, _) => "a map",
            Data::Collection(Kind::Map { .. }, _) => "a record",
            Data::Code(code) if code.starts_with("(atom") => "an atom",
            Data::Code(_) => "a function",
            Data::Opaque(what) => what,
        }
    }
}
