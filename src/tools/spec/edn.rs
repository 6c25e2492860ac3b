//! Reads EDN from the syntax tree, where even a number knows its line.

use std::rc::Rc;

use crate::reader::syntax::{self, Kind, Node};
use crate::report::Diagnostic;
use crate::source::{SourceFile, Span};
use crate::value::Fault;
use crate::value::error::{Misread, ReadError};

pub(super) type Outcome<T> = Result<T, Diagnostic>;

/// Keeps sums of points and of seconds far from overflow.
const MAX_NUMBER: f64 = 1e6;

/// The file's one form.
pub(super) fn parse(file: &Rc<SourceFile>) -> Outcome<Node> {
    let nodes = syntax::parse(file.text()).map_err(|error| {
        let span = Span::new(file, error.range.clone());
        let fault = Fault::Read(ReadError { problem: Misread::Syntax(error), span: span.clone() });
        Diagnostic::new(format!("the spec is not EDN: {}", fault.message().unwrap_or_default()))
            .mark(span, "")
    })?;
    let mut forms = nodes.into_iter().filter(Node::is_form);
    match (forms.next(), forms.next()) {
        (Some(node), None) => Ok(node),
        (_, Some(extra)) => {
            Err(Datum { node: &extra, file }
                .mistake("the spec is one map, and this comes after it"))
        }
        _ => Err(Diagnostic::new(format!("{} is empty, and a spec is a map", file.name()))),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Datum<'a> {
    pub(super) node: &'a Node,
    pub(super) file: &'a Rc<SourceFile>,
}

impl<'a> Datum<'a> {
    pub(super) fn text(self) -> &'a str {
        self.node.text(self.file.text())
    }

    pub(super) fn mistake(self, sentence: impl Into<String>) -> Diagnostic {
        Diagnostic::new(sentence).mark(Span::new(self.file, self.node.range.clone()), "")
    }

    pub(super) fn is_not(self, expected: &str) -> Diagnostic {
        self.mistake(format!("the spec needs {expected} here"))
    }

    fn children(self) -> Vec<Datum<'a>> {
        self.node.forms().map(|node| Datum { node, ..self }).collect()
    }

    pub(super) fn items(self) -> Outcome<Vec<Datum<'a>>> {
        match self.node.kind {
            Kind::Vector | Kind::Set | Kind::List => Ok(self.children()),
            _ => Err(self.is_not("a vector, in square brackets,")),
        }
    }

    pub(super) fn entries(self) -> Outcome<Vec<(Datum<'a>, Datum<'a>)>> {
        if self.node.kind != Kind::Map {
            return Err(self.is_not("a map, in curly brackets,"));
        }
        let mut entries: Vec<(Datum<'a>, Datum<'a>)> = Vec::new();
        for pair in self.children().chunks(2) {
            match *pair {
                [key, _] if entries.iter().any(|(known, _)| known.text() == key.text()) => {
                    return Err(key.mistake(format!("the key {} is given twice", key.text())));
                }
                [key, value] => entries.push((key, value)),
                _ => return Err(pair[0].mistake("this map ends with a key that has no value")),
            }
        }
        Ok(entries)
    }

    /// The value of each of these keywords. The map may have no other.
    pub(super) fn fields<const N: usize>(self, keys: [&str; N]) -> Outcome<[Option<Datum<'a>>; N]> {
        let mut values = [None; N];
        for (key, value) in self.entries()? {
            values[key.one_of(&keys)?] = Some(value);
        }
        Ok(values)
    }

    pub(super) fn needs(self, key: &str, field: Option<Datum<'a>>) -> Outcome<Datum<'a>> {
        field.ok_or_else(|| self.mistake(format!("this map needs the key :{key}")))
    }

    /// Which of these keywords it is.
    pub(super) fn one_of(self, names: &[&str]) -> Outcome<usize> {
        let own = self.text().replace('_', "-");
        names.iter().position(|name| own.strip_prefix(':') == Some(name)).ok_or_else(|| {
            let shown = self.text().lines().next().unwrap_or_default();
            self.mistake(format!("the spec does not know {shown} here"))
                .hint(format!("it takes :{}.", names.join(", :")))
        })
    }

    pub(super) fn number(self) -> Outcome<f64> {
        let number = self.text().parse().ok().filter(|number| (0.0..=MAX_NUMBER).contains(number));
        number.ok_or_else(|| self.is_not("a number from 0 to a million, such as 5 or 2.5,"))
    }

    pub(super) fn string(self) -> Outcome<String> {
        let escaped = self.text().replace('\n', "\\n").replace('\t', "\\t");
        serde_json::from_str(&escaped).map_err(|_| self.is_not("a string, in double quotes,"))
    }

    pub(super) fn flag(self) -> Outcome<bool> {
        self.text().parse().map_err(|_| self.is_not("true or false"))
    }

    /// A symbol, or a string.
    pub(super) fn name(self) -> Outcome<String> {
        match self.node.kind {
            Kind::Symbol => Ok(self.text().to_owned()),
            _ => self.string().map_err(|_| self.is_not("a name")),
        }
    }
}
