//! Draws the open forms as one expression, with each value that is known in place of its form.

use std::rc::Rc;

use super::labels::Labels;
use super::layout::{Shape, Style};
use crate::eval::watch::{Role, Site};
use crate::tools::forms::parts_of;
use crate::tools::trace::wrapped_by;
use crate::value::function::Lambda;
use crate::value::{Result, Symbol, Thrown, Value, meter};

/// No more of the open forms than this are drawn.
const MAX_LEVELS: usize = 300;

/// A form that has begun.
pub(super) struct Evaluation {
    pub(super) site: Rc<Site>,
    /// The values of the site's.
    pub(super) locals: Vec<Value>,
    pub(super) place: Place,
    /// The parts that have a value by now, each with it.
    pub(super) done: Vec<(Value, Value)>,
    pub(super) parts_ended: usize,
    pub(super) is_announced: bool,
    /// Whether another form has been shown instead of it.
    pub(super) is_replaced: bool,
}

/// Where a form is shown, given the form that waits for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Within,
    /// As the body of a function is, for its call.
    Instead,
    /// On lines of its own.
    Apart,
}

impl Evaluation {
    pub(super) fn new(site: &Rc<Site>, locals: Vec<Value>) -> Evaluation {
        let (done, parts_ended, is_announced, is_replaced) = Default::default();
        let (site, place) = (Rc::clone(site), Place::Apart);
        Evaluation { site, locals, place, done, parts_ended, is_announced, is_replaced }
    }

    fn first(&self) -> Value {
        let form = Some(&self.site.form).filter(|form| form.is_seq());
        form.and_then(|form| form.first().map_err(Thrown::catch).ok()).unwrap_or_default()
    }

    pub(super) fn head(&self) -> String {
        self.first().as_symbol().map(written).unwrap_or_default()
    }

    /// The learner's function, if this is a call of one.
    pub(super) fn callee(&self) -> Option<Rc<Lambda>> {
        let function = match &self.site.role {
            Role::Call(Some(var)) => var.get().map_err(Thrown::catch).ok()?,
            Role::Call(None) => self.value_of(&self.first())?.clone(),
            _ => return None,
        };
        let Value::Closure(closure) = wrapped_by(&function).unwrap_or(function) else {
            return None;
        };
        closure.lambda.span.is_some().then(|| Rc::clone(&closure.lambda))
    }

    fn value_of(&self, form: &Value) -> Option<&Value> {
        let done = self.done.iter().find(|(part, _)| is_same(part, form)).map(|(_, value)| value);
        done.or_else(|| {
            let name = form.as_symbol()?;
            let index = self.site.locals.iter().position(|local| match form.span() {
                Some(span) => local.reads.contains(span),
                None => local.name == *name,
            });
            self.locals.get(index?)
        })
    }
}

/// Whether these are one piece of code, and not just alike.
pub(super) fn is_same(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Symbol(_), Value::Symbol(_)) => one.span().is_some() && one.span() == other.span(),
        _ => one.is_identical(other),
    }
}

pub(super) fn holds(form: &Value, part: &Value) -> Result<bool> {
    let mut waiting = vec![form.clone()];
    while let Some(form) = waiting.pop() {
        if is_same(&form, part) {
            return Ok(true);
        }
        waiting.extend(parts_of(&form)?);
    }
    Ok(false)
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

/// The innermost form, marked, within those that wait for it.
pub(super) fn of_all(open: &[Evaluation], labels: &Labels) -> Result<Shape> {
    let Some(innermost) = open.last() else { return Ok(Shape::word(String::new())) };
    let mut shape = of_one(innermost, labels, None)?.marked();
    for pair in open.windows(2).rev().take(MAX_LEVELS) {
        match pair[1].place {
            Place::Apart => break,
            Place::Instead => {}
            Place::Within => shape = of_one(&pair[0], labels, Some((&pair[1].site.form, shape)))?,
        }
    }
    Ok(shape)
}

/// `filling` is a part of the form, and how that looks by now.
pub(super) fn of_one(
    evaluation: &Evaluation,
    labels: &Labels,
    filling: Option<(&Value, Shape)>,
) -> Result<Shape> {
    Painter { evaluation, labels, filling }.form(&evaluation.site.form, false)
}

struct Painter<'a> {
    evaluation: &'a Evaluation,
    labels: &'a Labels,
    filling: Option<(&'a Value, Shape)>,
}

impl Painter<'_> {
    fn form(&mut self, form: &Value, is_bindings: bool) -> Result<Shape> {
        meter::check()?;
        if let Some((_, shape)) = self.filling.take_if(|(part, _)| is_same(part, form)) {
            return Ok(shape);
        }
        if let Some(value) = self.evaluation.value_of(form) {
            return Ok(self.labels.shape(value));
        }
        let (start, end, style) = match form {
            Value::Symbol(name) => return Ok(Shape::word(written(name))),
            Value::Vector(_) => ("[", "]", if is_bindings { Style::Pairs(0) } else { Style::Data }),
            Value::Set(_) => ("#{", "}", Style::Data),
            Value::Map(map) if map.record_type().is_none() => ("{", "}", Style::Pairs(0)),
            _ if form.is_seq() => return self.list(form),
            _ => return Ok(self.labels.shape(form)),
        };
        let items = parts_of(form)?.iter().map(|it| self.form(it, false)).collect::<Result<_>>()?;
        Ok(Shape::group(start, items, end, style))
    }

    fn list(&mut self, form: &Value) -> Result<Shape> {
        let items = form.to_vec()?;
        let head =
            items.first().and_then(Value::as_symbol).map(Symbol::to_string).unwrap_or_default();
        match (head.as_str(), &items[..]) {
            ("quote", [_, value]) => return Ok(self.labels.shape(value)),
            ("var", [_, name]) => return Ok(self.form(name, false)?.prefixed("#'")),
            ("clojure.core/deref", [_, target]) => {
                return Ok(self.form(target, false)?.prefixed("@"));
            }
            ("fn*", [_, _, body]) if form.span().is_some_and(|it| it.text().starts_with("#(")) => {
                return Ok(self.form(body, false)?.prefixed("#"));
            }
            _ => {}
        }
        let binds = matches!(head.as_str(), "let" | "loop" | "for" | "doseq" | "binding");
        let shapes = items.iter().enumerate().map(|(index, it)| self.form(it, binds && index == 1));
        let style = match head.as_str() {
            "cond" => Style::Pairs(1),
            "case" | "cond->" | "cond->>" => Style::Pairs(2),
            _ if binds
                || ["if", "when", "fn", "try"]
                    .iter()
                    .any(|it| head.split('-').next() == Some(it)) =>
            {
                Style::Body
            }
            _ => Style::Call,
        };
        Ok(Shape::list(shapes.collect::<Result<_>>()?, style))
    }
}
