//! Turns a form into a shape, with each local's value in place of its name.
//!
//! A name that an inner form binds again is left alone there. So is all of a macro call whose
//! bindings are unknown.

use super::labels::Labels;
use super::layout::{Shape, Style};
use super::scope::{Head, Scope, names_in};
use crate::eval::Interpreter;
use crate::tools::forms::parts_of;
use crate::value::{Result, Symbol, Value, meter};

/// The forms whose first argument is a vector of names and values.
#[rustfmt::skip]
const WITH_BINDINGS: &[&str] = &[
    "let", "let*", "loop", "loop*", "if-let", "if-some", "when-let", "when-some", "when-first",
    "for", "doseq", "dotimes", "with-open", "with-local-vars",
];
/// The built-in forms in which a name need not mean the local.
#[rustfmt::skip]
const AS_WRITTEN: &[&str] = &[
    ".", "..", "amap", "areduce", "comment", "declare", "defmacro", "defmethod", "defprotocol",
    "defrecord", "deftype", "extend-protocol", "extend-type", "memfn", "ns", "proxy", "reify",
];

/// A form with a [`hole`] in it.
pub(super) enum Surroundings {
    Form(Value),
    /// A literal, and its items. Putting them in a map or a set would change their order.
    Collection(Value, Vec<Value>),
}

/// Stands for the part that is being reduced. No source can spell it.
pub(super) fn hole() -> Value {
    Value::symbol("the hole")
}

/// The name as the learner wrote it. The reader renames the parameters of a `#()`.
pub(super) fn written(name: &Symbol) -> String {
    match name.name().strip_suffix('#').and_then(|name| name.split_once("__")) {
        Some(("rest", _)) => "%&".into(),
        Some(("p1", _)) => "%".into(),
        Some((position, _)) if position.starts_with('p') => position.replacen('p', "%", 1),
        _ => name.to_string(),
    }
}

pub(super) struct Painter<'a> {
    lisp: &'a Interpreter,
    labels: &'a Labels,
    scope: &'a Scope,
    /// The names that the forms being painted have bound.
    bound: Vec<Symbol>,
    is_substituting: bool,
    filling: Option<Shape>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(lisp: &'a Interpreter, labels: &'a Labels, scope: &'a Scope) -> Self {
        Painter { lisp, labels, scope, bound: Vec::new(), is_substituting: true, filling: None }
    }

    pub(super) fn around(mut self, surroundings: &Surroundings, filling: Shape) -> Result<Shape> {
        self.filling = Some(filling);
        match surroundings {
            Surroundings::Form(form) => self.form(form),
            Surroundings::Collection(literal, items) => self.collection(literal, items),
        }
    }

    pub(super) fn leaves_as_written(&self, head: &Value) -> bool {
        match self.head(head) {
            Head::Syntax(name) => AS_WRITTEN.contains(&name.as_str()),
            head => matches!(head, Head::OtherMacro),
        }
    }

    pub(super) fn form(&mut self, form: &Value) -> Result<Shape> {
        meter::check()?;
        match form {
            Value::Symbol(name) => Ok(self.name(name)),
            Value::Map(map) if map.record_type().is_some() => Ok(self.labels.shape(form)),
            Value::Vector(_) | Value::Map(_) | Value::Set(_) => {
                self.collection(form, &parts_of(form)?)
            }
            _ if form.is_seq() => self.scoped(|this| this.list(form)),
            _ => Ok(self.labels.shape(form)),
        }
    }

    fn forms(&mut self, forms: &[Value]) -> Result<Vec<Shape>> {
        forms.iter().map(|form| self.form(form)).collect()
    }

    fn head(&self, head: &Value) -> Head {
        let is_bound = head.as_symbol().is_some_and(|name| self.bound.contains(name));
        if is_bound { Head::Function } else { self.scope.head(self.lisp, head) }
    }

    fn scoped<T>(&mut self, paint: impl FnOnce(&mut Self) -> T) -> T {
        let (bound, was_substituting) = (self.bound.len(), self.is_substituting);
        let painted = paint(self);
        self.bound.truncate(bound);
        self.is_substituting = was_substituting;
        painted
    }

    fn as_written(&mut self, form: &Value) -> Result<Shape> {
        self.scoped(|this| {
            this.is_substituting = false;
            this.form(form)
        })
    }

    /// Paints a pattern, and binds its names from here on.
    fn pattern(&mut self, pattern: &Value) -> Result<Shape> {
        self.bound.extend(names_in(pattern));
        self.as_written(pattern)
    }

    fn name(&mut self, name: &Symbol) -> Shape {
        if let Some(filling) = self.filling.take_if(|_| hole().as_symbol() == Some(name)) {
            return filling;
        }
        let is_free = self.is_substituting && !self.bound.contains(name);
        let Some(value) = self.scope.local(name).filter(|_| is_free) else {
            return Shape::word(written(name));
        };
        let shape = self.labels.shape(value);
        // A function's name must not read as a local that happens to be called the same.
        let is_captured = self.bound.iter().any(|bound| shape.as_word() == Some(bound.name()));
        match value {
            Value::Native(it) if is_captured => {
                Shape::word(format!("{}/{}", it.namespace, it.name))
            }
            Value::Closure(it) if is_captured => Shape::word(it.lambda.name.to_string()),
            _ => shape,
        }
    }

    fn collection(&mut self, literal: &Value, items: &[Value]) -> Result<Shape> {
        let items = self.forms(items)?;
        Ok(match literal {
            Value::Vector(_) => Shape::group("[", items, "]", Style::Data),
            Value::Set(_) => Shape::group("#{", items, "}", Style::Data),
            _ => Shape::group("{", items, "}", Style::Pairs(0)),
        })
    }

    fn list(&mut self, form: &Value) -> Result<Shape> {
        let items = form.to_vec()?;
        let Some((head, args)) = items.split_first() else { return Ok(Shape::word("()".into())) };
        self.is_substituting &= !self.leaves_as_written(head);
        let Head::Syntax(name) = self.head(head) else {
            return Ok(match args {
                [target] if head.as_symbol() == Some(&Symbol::parse("clojure.core/deref")) => {
                    self.form(target)?.prefixed("@")
                }
                _ => Shape::list(self.forms(&items)?, Style::Call),
            });
        };
        let is_shorthand = form.span().is_some_and(|span| span.text().starts_with("#("));
        let mut shapes = vec![self.as_written(head)?];
        match (name.as_str(), args) {
            ("quote", [value]) => return Ok(self.labels.shape(value)),
            ("var", [name]) => return Ok(self.as_written(name)?.prefixed("#'")),
            ("fn*", [parameters, body]) if is_shorthand => {
                self.pattern(parameters)?;
                return Ok(self.form(body)?.prefixed("#"));
            }
            ("fn" | "fn*" | "defn" | "defn-", _) => shapes.extend(self.function(args)?),
            ("letfn", [definitions @ Value::Vector(_), body @ ..]) => {
                shapes.push(self.local_functions(definitions)?);
                shapes.extend(self.forms(body)?);
            }
            (_, [bindings @ Value::Vector(_), body @ ..])
                if WITH_BINDINGS.contains(&name.as_str()) =>
            {
                // The second branch of an `if-let` cannot see the name.
                let inside = if name.starts_with("if-") { body.len().min(1) } else { body.len() };
                self.scoped(|this| {
                    shapes.push(this.bindings(bindings)?);
                    this.forms(&body[..inside]).map(|body| shapes.extend(body))
                })?;
                shapes.extend(self.forms(&body[inside..])?);
            }
            ("as->" | "catch", [first, pattern, body @ ..]) => {
                shapes.extend([self.form(first)?, self.pattern(pattern)?]);
                shapes.extend(self.forms(body)?);
            }
            ("def" | "defonce", [name, rest @ ..]) => {
                shapes.push(self.as_written(name)?);
                shapes.extend(self.forms(rest)?);
            }
            ("case", _) => {
                for (index, part) in args.iter().enumerate() {
                    let is_constant = index % 2 == 1 && index + 1 < args.len();
                    shapes.push(if is_constant { self.as_written(part) } else { self.form(part) }?);
                }
            }
            _ => shapes.extend(self.forms(args)?),
        }
        Ok(Shape::list(shapes, style_of(&name)))
    }

    /// The functions of a `letfn`, which all see each other.
    fn local_functions(&mut self, definitions: &Value) -> Result<Shape> {
        let definitions =
            parts_of(definitions)?.iter().map(parts_of).collect::<Result<Vec<_>>>()?;
        self.bound.extend(definitions.iter().filter_map(|it| it.first()?.as_symbol().cloned()));
        let shapes = definitions
            .iter()
            .map(|parts| Ok(Shape::list(self.scoped(|this| this.function(parts))?, Style::Body)));
        Ok(Shape::group("[", shapes.collect::<Result<_>>()?, "]", Style::Data))
    }

    /// Each value sees the names before it. `for` and `doseq` have modifiers among them.
    fn bindings(&mut self, bindings: &Value) -> Result<Shape> {
        let mut shapes = Vec::new();
        for pair in parts_of(bindings)?.chunks_exact(2) {
            let is_nested = matches!(&pair[0], Value::Keyword(key) if key.name() == "let");
            let value = if is_nested { self.bindings(&pair[1])? } else { self.form(&pair[1])? };
            shapes.extend([self.pattern(&pair[0])?, value]);
        }
        Ok(Shape::group("[", shapes, "]", Style::Pairs(0)))
    }

    /// A name, and then parameters and a body, or a list of those for each arity.
    fn function(&mut self, parts: &[Value]) -> Result<Vec<Shape>> {
        let mut shapes = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            if part.is_seq() {
                let arity = part.to_vec()?;
                shapes.push(Shape::list(self.scoped(|this| this.function(&arity))?, Style::Data));
                continue;
            }
            shapes.push(self.pattern(part)?);
            if matches!(part, Value::Vector(_)) {
                shapes.extend(self.forms(&parts[index + 1..])?);
                break;
            }
        }
        Ok(shapes)
    }
}

/// How a special form or macro is broken over lines.
fn style_of(name: &str) -> Style {
    match name {
        "cond" => Style::Pairs(1),
        "case" | "cond->" | "cond->>" => Style::Pairs(2),
        "and" | "or" | "do" | "recur" | "->" | "->>" | "some->" | "some->>" => Style::Call,
        _ => Style::Body,
    }
}
