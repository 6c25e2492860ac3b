//! Prints collections and sequences, within `*print-length*` and `*print-level*`.

use super::{Settings, append, atoms};
use crate::value::scrutiny::{self, Doubt};
use crate::value::{Class, Cursor, JavaClass, Keyword, Map, Result, Symbol, Value, meter};

/// Text is handed on at the latest when there is this much.
const BUFFER_SIZE: usize = 8192;

/// Where a printer's text goes.
pub(crate) trait Sink {
    fn write(&self, text: &str) -> Result<()>;

    /// The same place, as a writer for a method of `print-method`.
    fn writer(&self) -> Result<Value>;
}

pub(crate) struct Printer<'a> {
    pub(super) settings: Settings,
    pub(super) text: String,
    /// Without one, the text stays here.
    sink: Option<&'a dyn Sink>,
    depth: i64,
}

impl<'a> Printer<'a> {
    pub(crate) fn new(settings: Settings, sink: Option<&'a dyn Sink>) -> Printer<'a> {
        Printer { settings, text: String::new(), sink, depth: 0 }
    }

    /// Hands on the last of the text, or returns all of it if there is no sink.
    pub(crate) fn finish(mut self) -> Result<String> {
        self.hand_on()?;
        Ok(self.text)
    }

    pub(crate) fn write(&mut self, text: &str) -> Result<()> {
        append(&mut self.text, text)
    }

    pub(super) fn hand_on(&mut self) -> Result<()> {
        if let Some(sink) = self.sink.filter(|_| !self.text.is_empty()) {
            let written = sink.write(&self.text);
            self.text.clear();
            written?;
        }
        Ok(())
    }

    pub(crate) fn print(&mut self, value: Value) -> Result<()> {
        meter::check()?;
        if self.text.len() > BUFFER_SIZE {
            self.hand_on()?;
        }
        let is_plain = || {
            !matches!(value, Value::Object(_))
                && !matches!(value.class(), Some(Class::User(_)))
                && value.notes().is_none_or(|it| it.flag("type").is_nil())
        };
        if let Some(custom) = self.settings.custom.clone()
            && !(scrutiny::is_strict() && is_plain())
        {
            self.hand_on()?;
            let writer = self.sink.map_or(Ok(Value::Nil), Sink::writer)?;
            let printed = custom.invoke([value.clone(), writer])?;
            if !printed.is_nil() && is_plain() {
                scrutiny::allows(Doubt::Printing);
            }
            match printed {
                Value::Nil => {}
                Value::Str(text) => return self.write(text.as_str()),
                _ => return Ok(()),
            }
        }
        self.print_builtin(value)
    }

    /// Prints `value` without asking `print-method` about it. What it holds is still asked about.
    pub(crate) fn print_builtin(&mut self, value: Value) -> Result<()> {
        if self.settings.dup || self.settings.meta && self.settings.readably {
            self.print_meta(&value)?;
        }
        if self.settings.dup && self.print_constructor(&value)? {
            return Ok(());
        }
        self.print_plainly(value)
    }

    pub(super) fn print_plainly(&mut self, value: Value) -> Result<()> {
        if let Value::Str(text) = &value {
            meter::reserve(text.as_str().len())?;
        }
        if atoms::write(&mut self.text, &value, self.settings.readably || self.settings.dup) {
            return Ok(());
        }
        match value {
            Value::Vector(vector) => {
                self.print_all(["[", " ", "]"], vector.iter().cloned(), Self::print)
            }
            Value::Set(set) => self.print_all(["#{", " ", "}"], set.iter().cloned(), Self::print),
            Value::Map(map) => self.print_map(&map),
            _ if value.is_seq() => self.print_sequence(value),
            _ => self.print_object(value),
        }
    }

    fn print_meta(&mut self, value: &Value) -> Result<()> {
        if value.notes().is_none() || matches!(value, Value::Closure(_)) {
            return Ok(());
        }
        let Value::Map(meta) = value.meta()? else { return Ok(()) };
        if meta.is_empty() {
            return Ok(());
        }
        let tag = meta.get_keyword(&Keyword::parse("tag")).filter(|_| meta.len() == 1).cloned();
        self.write("^")?;
        self.print(tag.filter(Value::is_truthy).unwrap_or(meta.into()))?;
        self.write(" ")
    }

    fn print_map(&mut self, map: &Map) -> Result<()> {
        let shared = shared_namespace(map).filter(|_| self.settings.namespace_maps);
        let open = match (map.record_type(), shared) {
            (Some(class), _) => {
                self.text.extend(["#", &class.name]);
                "{"
            }
            (None, Some(namespace)) => &format!("#:{namespace}{{"),
            (None, None) => "{",
        };
        self.print_all([open, ", ", "}"], map.iter(), |printer, (key, value)| {
            printer.print(match key {
                Value::Keyword(key) if open != "{" => Keyword::new(None, key.name()).into(),
                Value::Symbol(key) if open != "{" => Symbol::new(None, key.name()).into(),
                _ => key.clone(),
            })?;
            printer.text.push(' ');
            printer.print(value.clone())
        })
    }

    pub(super) fn print_all<T>(
        &mut self,
        [open, separator, close]: [&str; 3],
        items: impl Iterator<Item = T>,
        print_item: impl Fn(&mut Self, T) -> Result<()>,
    ) -> Result<()> {
        self.enclosed(open, close, |printer| {
            for (index, item) in (0..).zip(items) {
                if index > 0 {
                    printer.text.push_str(separator);
                }
                if printer.is_cut_at(index) {
                    return printer.write("...");
                }
                print_item(printer, item)?;
            }
            Ok(())
        })
    }

    /// As on the JVM, each item is printed only once the next is known.
    pub(super) fn print_sequence(&mut self, sequence: Value) -> Result<()> {
        let may_run_lisp = sequence.known_count().is_none();
        let mut cursor = Cursor::new(sequence);
        let mut next = move |printer: &mut Self| {
            if may_run_lisp {
                printer.hand_on()?;
            }
            cursor.next()
        };
        self.enclosed("(", ")", |printer| {
            let (mut ahead, mut index) = (next(printer)?, 0);
            while let Some(item) = ahead {
                ahead = next(printer)?;
                if printer.is_cut_at(index) {
                    return printer.write("...");
                }
                printer.print(item)?;
                if ahead.is_some() {
                    printer.text.push(' ');
                }
                index += 1;
            }
            Ok(())
        })
    }

    fn is_cut_at(&self, index: i64) -> bool {
        self.settings.length == Some(index) && !self.settings.dup
    }

    fn enclosed(
        &mut self,
        open: &str,
        close: &str,
        print_inside: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.settings.level.is_some_and(|level| self.depth >= level) && !self.settings.dup {
            return self.write("#");
        }
        self.write(open)?;
        self.depth += 1;
        let printed = meter::nested(|| print_inside(self));
        self.depth -= 1;
        printed?;
        self.write(close)
    }

    /// Prints the `#=(…)` form that `*print-dup*` gives to what has no literal of its own class.
    fn print_constructor(&mut self, value: &Value) -> Result<bool> {
        use JavaClass::*;
        let class = value.class_name();
        let is_any = |classes: &[JavaClass]| classes.iter().any(|class| value.is_instance(*class));
        match value {
            Value::Map(map) if map.record_type().is_some() => {
                let count = map.record_type().map_or(0, |class| class.fields.len());
                self.text.extend(["#", &class]);
                let fields = map.iter().take(count).map(|(_, value)| value.clone());
                self.print_all(["[", ", ", "]"], fields, Self::print)?;
            }
            _ if is_any(&[PersistentArrayMap, PersistentTreeMap, MapEntry, SubVector]) => {
                self.text.extend(["#=(", &class, "/create "]);
                self.print_plainly(value.clone())?;
                self.write(")")?;
            }
            Value::Set(set) if set.tree().is_some() => {
                self.text.extend(["#=(", &class, "/create "]);
                self.print_all(["[", " ", "])"], set.iter().cloned(), Self::print)?;
            }
            _ if is_any(&[Integer, Short, Byte, Float, BigInteger]) => {
                self.write(&format!("#=({class}. \"{}\")", super::to_str(value)?))?;
            }
            _ if is_any(&[Var]) => {
                let name = super::to_str(value)?;
                self.write(&format!("#=(var {})", name.trim_start_matches("#'")))?;
            }
            _ if is_any(&[Namespace]) => {
                self.write(&format!("#=(find-ns {})", super::to_str(value)?))?;
            }
            _ if is_any(&[Class]) => {
                self.write("#=")?;
                return Ok(false);
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

/// The namespace of the map's keys, if all are names and have the same one.
fn shared_namespace(map: &Map) -> Option<&str> {
    let mut namespaces = map.iter().map(|(key, _)| match key {
        Value::Keyword(key) => key.namespace(),
        Value::Symbol(key) => key.namespace(),
        _ => None,
    });
    let first = namespaces.next()??;
    namespaces.all(|namespace| namespace == Some(first)).then_some(first)
}
