//! Decides which of the evaluator's events are steps, and what each one says.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use super::audience::{Audience, Interest};
use super::labels::Labels;
use super::layout::lay_out;
use super::picture::{self, Evaluation, Place, written};
use super::record::{MAX_BARS, Step};
use crate::eval::watch::{Outcome, Role, Site, Watcher};
use crate::eval::{Interpreter, Var};
use crate::source::Span;
use crate::tools::forms::parts_of;
use crate::value::function::Lambda;
use crate::value::{Class, Exception, JavaClass, Result, Symbol, Value};

pub(super) struct Stepper(RefCell<State>);

struct State {
    audience: Box<dyn Audience>,
    /// The forms that have begun and not ended, outermost first.
    open: Vec<Evaluation>,
    labels: Labels,
    /// The learner's, by where they are defined.
    functions: Vec<(Span, String)>,
    /// Lines for the top of the next step.
    heading: Vec<String>,
    /// Whether the form has its value, whose lazy parts are being realised.
    is_printing: bool,
    /// No step is shown until no more forms than this are open.
    skipping: Option<usize>,
    is_over: bool,
    thrown: Option<Rc<Exception>>,
}

impl Stepper {
    pub(super) fn new(audience: Box<dyn Audience>, functions: &[Rc<Var>]) -> Stepper {
        let placed =
            |var: &Rc<Var>| Some((var.defined_at.borrow().clone()?, var.name.name().to_owned()));
        let functions = functions.iter().filter_map(placed).collect();
        let (open, labels, heading, is_printing, skipping, is_over, thrown) = Default::default();
        Stepper(RefCell::new(State {
            audience,
            functions,
            open,
            labels,
            heading,
            is_printing,
            skipping,
            is_over,
            thrown,
        }))
    }

    pub(super) fn start_printing(&self) {
        let mut state = self.0.borrow_mut();
        state.is_printing = true;
        state.add_heading("printing the result needs its items".into());
    }

    pub(super) fn finish(&self, lisp: &Interpreter, value: Option<&Value>) -> Result<()> {
        let mut state = self.0.borrow_mut();
        if state.is_over { Ok(()) } else { state.audience.finish(lisp, value) }
    }
}

impl Watcher for Stepper {
    fn begin(&self, site: &Rc<Site>, locals: Vec<Value>) -> Result<()> {
        self.0.borrow_mut().begin(Evaluation::new(site, locals))
    }

    fn end(&self, outcome: Outcome<'_>) -> Result<()> {
        let mut state = self.0.borrow_mut();
        if state.is_over { Ok(()) } else { state.end(outcome) }
    }
}

impl State {
    fn begin(&mut self, mut next: Evaluation) -> Result<()> {
        let (place, note) = self.place_of(&next)?;
        if let Some(outer) = self.open.last_mut() {
            // The next turn of a loop starts afresh.
            let again =
                outer.done.iter().position(|(form, _)| picture::is_same(form, &next.site.form));
            outer.done.truncate(again.unwrap_or(usize::MAX));
            let is_news = place == Place::Instead && !outer.is_replaced;
            outer.is_replaced |= place == Place::Instead;
            match note {
                Some(note) if is_news => self.step(&note)?,
                Some(note) if place != Place::Instead => self.add_heading(note),
                _ => {}
            }
        } else if self.is_printing {
            self.add_heading(self.callback_note(&next));
        }
        next.place = place;
        self.open.push(next);
        self.announce_call()
    }

    fn add_heading(&mut self, line: String) {
        self.heading.push(line);
    }

    /// Where the form is shown, and what is said as it begins.
    fn place_of(&self, next: &Evaluation) -> Result<(Place, Option<String>)> {
        let (site, with) = (&next.site, self.fresh_locals(next));
        let Some(outer) = self.open.last() else { return Ok((Place::Apart, None)) };
        if site.is_body {
            let callee =
                outer.callee().filter(|it| it.span.as_ref().is_some_and(|it| it.holds(&site.span)));
            return Ok(match callee {
                Some(callee) if !site.is_tail => {
                    (Place::Apart, Some(format!("{} does this on the way{with}", named(&callee))))
                }
                Some(callee) => {
                    (Place::Instead, Some(format!("the body of {}{with}", named(&callee))))
                }
                None => (Place::Apart, Some(self.callback_note(next))),
            });
        }
        let parts = parts_of(&outer.site.form)?;
        let position = parts.iter().position(|part| picture::is_same(part, &site.form));
        let is_written = || picture::holds(&outer.site.form, &site.form);
        Ok(match (&outer.site.role, position) {
            (_, _) if matches!(site.role, Role::Local) => (Place::Within, None),
            (Role::Syntax(name), Some(position))
                if let Some(note) = choice(name, position, position + 1 == parts.len()) =>
            {
                (Place::Instead, Some(format!("{note}{with}")))
            }
            (Role::Syntax(name), _)
                if matches!(&**name, "doseq" | "dotimes") && !with.is_empty() =>
            {
                (Place::Within, Some(format!("in the `{name}`{with}")))
            }
            (Role::Syntax(name), None) if !matches!(&**name, "->" | "->>") && !is_written()? => {
                (Place::Apart, Some(format!("a step of the `{name}`")))
            }
            (Role::Syntax(_) | Role::OwnMacro, None) if !is_written()? => {
                (Place::Instead, Some(format!("`{}` makes a call of this", outer.head())))
            }
            _ => (Place::Within, None),
        })
    }

    /// For a form that a built-in function or a lazy sequence runs.
    fn callback_note(&self, next: &Evaluation) -> String {
        let (site, with) = (&next.site, self.fresh_locals(next));
        let named = self.functions.iter().find(|(span, _)| span.holds(&site.span));
        match (&site.around, named) {
            (Some((span, Role::Syntax(name))), _) if matches!(&**name, "fn" | "fn*" | "letfn") => {
                format!("the function of line {} is called{with}", span.line())
            }
            (Some((span, Role::Syntax(name))), _)
                if !self.functions.iter().any(|it| it.0 == *span) && &**name != "defmethod" =>
            {
                let after = span.file().text().get(site.span.range().end..span.range().end);
                let is_clause = &**name == "for" && after.is_some_and(|it| it.trim() != ")");
                let part = if is_clause { "a clause of " } else { "" };
                format!("in {part}the `{name}` of line {}{with}", span.line())
            }
            (_, Some((_, name))) => format!("`{name}` is called{with}"),
            _ => format!("in the code of line {}{with}", site.span.line()),
        }
    }

    /// ", with x = 1", for the locals that were bound on the way to this form.
    fn fresh_locals(&self, next: &Evaluation) -> String {
        let site = &next.site;
        let mut fresh: Vec<_> = site.locals.iter().zip(&next.locals).collect();
        fresh.retain(|(local, _)| match (local.name.notes().span(), &site.around) {
            (Some(bound), around) => around.as_ref().is_none_or(|(around, _)| around.holds(bound)),
            (None, _) => site.is_body && written(&local.name).starts_with('%'),
        });
        fresh.sort_by_key(|(local, _)| local.name.notes().span().map(|it| it.range().start));
        let pairs = fresh.iter().map(|(local, value)| {
            format!("{} = {}", written(&local.name), self.labels.summary(value))
        });
        let pairs: Vec<_> = pairs.collect();
        if pairs.is_empty() { String::new() } else { format!(", with {}", pairs.join(", ")) }
    }

    /// A call of a built-in function is shown before it is made, so that its effects come after.
    fn announce_call(&mut self) -> Result<()> {
        let is_ready = |it: &&mut Evaluation| {
            matches!(it.site.role, Role::Call(_))
                && it.parts_ended == it.site.parts
                && !it.is_announced
        };
        match self.open.last_mut().filter(is_ready) {
            Some(call) if call.callee().is_none() => {
                call.is_announced = true;
                let is_own =
                    matches!(&call.site.role, Role::Call(Some(var)) if var.builtin.get().is_none());
                self.step(if is_own { "the call is made" } else { "built in" })
            }
            _ => Ok(()),
        }
    }

    fn end(&mut self, outcome: Outcome<'_>) -> Result<()> {
        let Some(last) = self.open.last() else { return Ok(()) };
        let value = if let Outcome::Value(value) = outcome { Some(value) } else { None };
        let (note, role) = (self.closing_note(last, outcome), last.site.role.clone());
        let is_function = value.is_some_and(|it| it.is_instance(JavaClass::Fn));
        match (value, &role) {
            (Some(value), Role::Syntax(_)) if is_function && !last.is_replaced => {
                self.labels.give(value, picture::of_one(last, &self.labels, None)?);
            }
            (Some(value), Role::Syntax(_) | Role::Call(_) | Role::OwnMacro) => {
                self.labels.give_if_bare(value, picture::of_one(last, &self.labels, None)?);
            }
            _ => {}
        }
        note.map_or(Ok(()), |note| self.step(&note))?;
        if let (Some(value), true) =
            (value, self.depth() > 0 && self.open.last().is_some_and(|it| it.place == Place::Apart))
        {
            self.show(format!("=> {}", self.labels.summary(value)), None)?;
        }
        if let Outcome::Error(error) = outcome {
            self.announce_error(error)?;
        }
        let Some(ended) = self.open.pop() else { return Ok(()) };
        self.skipping.take_if(|open| self.open.len() <= *open);
        let Some(outer) = self.open.last_mut().filter(|_| ended.place == Place::Within) else {
            return Ok(());
        };
        let Some(value) = value.filter(|_| !matches!(role, Role::Local)) else { return Ok(()) };
        outer.parts_ended += 1;
        if !(is_function && matches!(role, Role::Global)) {
            outer.done.push((ended.site.form.clone(), value.clone()));
        }
        self.announce_call()
    }

    /// An error that nothing can catch gets its own message.
    fn announce_error(&mut self, error: &Rc<Exception>) -> Result<()> {
        let is_try =
            |it: &Evaluation| matches!(&it.site.role, Role::Syntax(name) if &**name == "try");
        let is_new =
            self.thrown.replace(Rc::clone(error)).is_none_or(|last| !Rc::ptr_eq(&last, error));
        if !is_new || error.stop().is_some() || !self.open.iter().any(is_try) {
            return Ok(());
        }
        self.step(&format!("throws {}", Class::from(error.fault.class()).simple_name()))
    }

    /// What is said as a form ends, unless the steps before have shown its value.
    fn closing_note(&self, last: &Evaluation, outcome: Outcome<'_>) -> Option<String> {
        let head = last.head();
        Some(match (&last.site.role, outcome) {
            _ if last.is_announced || last.is_replaced => return None,
            (Role::Syntax(name), Outcome::Recur) if &**name == "recur" => "goes round again".into(),
            (Role::Call(_), Outcome::Error(_)) if last.parts_ended == last.site.parts => {
                "this call fails".into()
            }
            (Role::Local | Role::Collection, _) | (_, Outcome::Error(_) | Outcome::Recur) => {
                return None;
            }
            (Role::Global | Role::Syntax(_), Outcome::Value(it))
                if it.is_instance(JavaClass::Fn) =>
            {
                return None;
            }
            (Role::Global, _) => format!("the value of `{}`", last.site.span.text()),
            (Role::Syntax(name), _) if matches!(&**name, "quote" | "var") => return None,
            (Role::Syntax(name), _)
                if matches!(&**name, "for" | "lazy-seq" | "lazy-cat" | "delay") =>
            {
                format!("`{head}` is lazy: it runs when its result is needed")
            }
            (_, Outcome::Value(value)) => format!("gives {}", self.labels.summary(value)),
        })
    }

    /// How many built-in functions and lazy sequences are waiting for the learner's code.
    fn depth(&self) -> usize {
        self.open
            .iter()
            .skip(usize::from(!self.is_printing))
            .filter(|it| it.place == Place::Apart)
            .count()
    }

    /// Shows the expression, with the innermost open form marked.
    fn step(&mut self, note: &str) -> Result<()> {
        if self.skipping.is_some() || self.is_over {
            return Ok(());
        }
        let width = self.audience.width() - 2 * self.depth().min(MAX_BARS);
        let (expression, mark) = lay_out(&picture::of_all(&self.open, &self.labels)?, width);
        self.show(expression, mark.map(|mark| (mark, note.to_owned())))
    }

    /// Those that the open forms of the innermost function read, in the order of their bindings.
    fn locals(&self) -> Vec<(String, String)> {
        let body = self.open.iter().rposition(|it| it.site.is_body).unwrap_or(0);
        let mut locals: Vec<(&Symbol, &Value)> = Vec::new();
        for form in self.open[body..].iter().rev() {
            for (local, value) in form.site.locals.iter().zip(&form.locals) {
                if !locals.iter().any(|(name, _)| **name == local.name) {
                    locals.push((&local.name, value));
                }
            }
        }
        // What a macro has made up is none of the learner's business.
        locals.retain(|(name, _)| name.notes().span().is_some() || written(name).starts_with('%'));
        locals.sort_by_key(|(name, _)| name.notes().span().map(|it| it.range().start));
        locals.iter().map(|(name, value)| (written(name), self.labels.summary(value))).collect()
    }

    fn show(&mut self, expression: String, mark: Option<(Range<usize>, String)>) -> Result<()> {
        let heading = std::mem::take(&mut self.heading);
        if self.skipping.is_some() || self.is_over {
            return Ok(());
        }
        let span = self.open.last().map(|it| it.site.span.clone());
        let step =
            Step { heading, expression, mark, depth: self.depth(), span, locals: self.locals() };
        let lisp = Interpreter::current();
        match self.audience.see(&lisp, step)? {
            Interest::More => {}
            Interest::Skip => self.skipping = Some(self.open.len().saturating_sub(1)),
            Interest::Enough => {
                self.is_over = true;
                lisp.watch.set_watcher(None);
            }
        }
        Ok(())
    }
}

fn named(function: &Lambda) -> String {
    match function.name.name() {
        "fn" => "the function".into(),
        name => format!("`{name}`"),
    }
}

/// Why the part at `position` gives the value of the form called `name`, if it does.
fn choice(name: &str, position: usize, is_last: bool) -> Option<&'static str> {
    Some(match (name, position) {
        ("if" | "if-let" | "if-some", 2) => "the test is true, so the first branch",
        ("if" | "if-let" | "if-some", 3) => "the test is false, so the second branch",
        ("if-not", 2) => "the test is false, so the first branch",
        ("if-not", 3) => "the test is true, so the second branch",
        ("when" | "when-let" | "when-some", 2..) if is_last => "the test is true, so the body",
        ("when-not", 2..) if is_last => "the test is false, so the body",
        ("cond", _) if position.is_multiple_of(2) => "the result of the first test that is true",
        ("case", 2..) => "the result of the clause that matches",
        ("and", _) if is_last => "no value so far is false, so the last one decides",
        ("or", _) if is_last => "no value so far is true, so the last one decides",
        ("let" | "loop" | "letfn", 2..) if is_last => "the body",
        ("do", _) if is_last => "the last form gives the value",
        _ => return None,
    })
}
