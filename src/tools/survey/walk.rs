//! Goes through a file's forms, and runs only those that later forms cannot be analysed without.
//!
//! Those are the definitions of functions, macros, protocols and types, and the calls that load
//! and name namespaces. Any other definition waits until a macro needs it, and the rest never run.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Cause, Facts, Failure, key};
use super::host::SourcesOnly;
use crate::eval::{Interpreter, TopLevel, Var};
use crate::index::shapes::{is_definer, resembles_definer};
use crate::reader::syntax::{Kind, Parser};
use crate::report;
use crate::source::{SourceFile, Span};
use crate::tools::errors::{if_possible, unless_stop};
use crate::value::error::{Misread, Passage};
use crate::value::{Exception, Fault, JavaClass, Result, Symbol, Thrown, Value, meter};

/// Failures past this many are not worded.
const MAX_FAILURES: usize = 100;

/// The functions that load or name namespaces. A call with constant arguments is followed.
pub(super) const LOADERS: &[&str] = &[
    "alias",
    "create-ns",
    "finish-namespace",
    "import-class",
    "in-ns",
    "load",
    "load-file",
    "ns-unalias",
    "ns-unmap",
    "refer",
    "require",
    "use",
];

/// With these, as with a loader that is not followed, code can give a name a meaning unseen.
const DYNAMIC_DEFINERS: &[&str] = &[
    "*data-readers*",
    "*default-data-reader-fn*",
    "alter-meta!",
    "eval",
    "intern",
    "load-reader",
    "load-string",
];

/// A macro that uses one of these may need any definition at all.
const DYNAMIC_LOOKUPS: &[&str] = &["eval", "find-var", "load-string", "ns-resolve", "resolve"];

/// What code gets for using a power that a real run would have, such as reading a file.
const REFUSALS: [JavaClass; 2] = [JavaClass::IOException, JavaClass::SecurityException];

#[derive(Default)]
pub(super) struct Survey {
    pub(super) facts: RefCell<Facts>,
    pub(super) host: RefCell<Option<Rc<SourcesOnly>>>,
    /// The form that is being analysed.
    pub(super) form: RefCell<Form>,
    /// Where that form stands.
    pub(super) place: RefCell<Option<Span>>,
    /// The form that last defined each var, and all such forms in order.
    origins: RefCell<FxHashMap<*const Var, Rc<Origin>>>,
    in_order: RefCell<Vec<Rc<Origin>>>,
    /// The vars that the code which was skipped would have used.
    skipped: RefCell<FxHashSet<*const Var>>,
    /// Whether that code, or a file that did not load, may have defined names.
    has_unseen_names: Cell<bool>,
    has_unseen_files: Cell<bool>,
    /// Each text is gone through once in each namespace.
    visited: RefCell<Vec<(String, Rc<SourceFile>)>>,
    /// Calls of what may be a misspelt macro, whose parts need not be code.
    muted: RefCell<Vec<Span>>,
}

/// What has been seen of one top-level form.
#[derive(Default)]
pub(super) struct Form {
    pub(super) uses: Vec<Rc<Var>>,
    /// Those of them that it uses outside of any function.
    pub(super) needs: Vec<Rc<Var>>,
    /// The name of the `def` that is about to begin, if that gives a value.
    pub(super) naming: Option<Symbol>,
    /// Indexes into the definitions of the facts.
    pub(super) defines: Vec<usize>,
    pub(super) loads: Vec<Load>,
    pub(super) must_run: bool,
    /// The program's own macro that was called last.
    pub(super) last_macro: Option<Rc<Var>>,
    /// The one whose expansion is a `do` that has this form as a part.
    pub(super) maker: Option<Rc<Var>>,
    is_broken: bool,
}

/// A call of one of the [`LOADERS`].
pub(super) struct Load {
    pub(super) var: Rc<Var>,
    pub(super) arguments: Vec<Value>,
    pub(super) span: Span,
    pub(super) is_unconditional: bool,
}

struct Origin {
    uses: Vec<Rc<Var>>,
    /// The form's code, until it has been run.
    waiting: RefCell<Option<Value>>,
    is_function: bool,
    is_broken: bool,
}

/// Takes the place of evaluation when a file is loaded. It fails only at a limit.
pub(super) fn file(lisp: &Interpreter, file: &Rc<SourceFile>) -> Result<()> {
    let (survey, namespace) = (lisp.state::<Survey>(), lisp.current_namespace()?.name.clone());
    let is_same = |(home, other): &(String, Rc<SourceFile>)| {
        *home == namespace && other.name() == file.name() && other.text() == file.text()
    };
    if survey.visited.borrow().iter().any(is_same) {
        return Ok(());
    }
    survey.visited.borrow_mut().push((namespace, Rc::clone(file)));
    let outer = survey.form.take();
    let result = survey.with_files(false, || {
        let mut reader = Interpreter::code_reader(file, true);
        loop {
            match reader.read(lisp) {
                Ok(Some(form)) => survey.top_level(lisp, &form, &reader.span(), None)?,
                Ok(None) => return Ok(()),
                Err(thrown) => {
                    survey.place.replace(Some(reader.span()));
                    survey.fail(lisp, &*unless_stop(thrown)?, false);
                    survey.has_unseen_names.set(true);
                    return Ok(());
                }
            }
        }
    });
    survey.form.replace(outer);
    result
}

impl Survey {
    pub(super) fn with_files<T>(&self, is_open: bool, work: impl FnOnce() -> T) -> T {
        let Some(host) = self.host.borrow().clone() else { return work() };
        let before = host.is_open.replace(is_open);
        let result = work();
        host.is_open.set(before);
        result
    }

    pub(super) fn forget_failures(&self) {
        self.facts.borrow_mut().failures.clear();
    }

    fn top_level(
        &self,
        lisp: &Interpreter,
        form: &Value,
        outer: &Span,
        maker: Option<Rc<Var>>,
    ) -> Result<()> {
        let span = form.span().unwrap_or(outer);
        self.place.replace(Some(span.clone()));
        self.form.replace(Form { maker, ..Form::default() });
        match lisp.rehearse(form, span) {
            Ok(TopLevel::Parts(parts)) => {
                let Form { last_macro, maker, .. } = self.form.take();
                let maker = last_macro.or(maker);
                parts.iter().try_for_each(|part| {
                    meter::nested(|| self.top_level(lisp, part, span, maker.clone()))
                })
            }
            Ok(TopLevel::Whole { expansion, code }) => self.settle(lisp, &expansion, code),
            Err(thrown) => {
                self.fail(lisp, &*unless_stop(thrown)?, false);
                declare_name_of(lisp, form)
            }
        }
    }

    /// Runs the form that has just been analysed, or keeps it for later, or skips it.
    fn settle(&self, lisp: &Interpreter, expansion: &Value, code: Value) -> Result<()> {
        let Form { mut uses, needs, defines, loads, must_run, is_broken, .. } = self.form.take();
        for load in loads {
            if let Some(followed) = uses.iter().position(|var| Rc::ptr_eq(var, &load.var)) {
                uses.swap_remove(followed);
            }
            self.follow(lisp, load, is_head_of(expansion))?;
        }
        let is_function = defines_function(expansion)?;
        if is_broken && expansion.is_seq() && expansion.first()?.is_symbol("def") {
            declare_name_of(lisp, expansion)?;
        }
        let origin = Origin { uses, waiting: RefCell::new(Some(code)), is_function, is_broken };
        let origin = Rc::new(origin);
        if must_run && !is_function {
            self.supply(&needs)?;
        }
        let has_run = (must_run || is_function) && origin.run()?;
        if !is_function {
            self.skip(&origin.uses);
        }
        for (position, &index) in defines.iter().enumerate() {
            let definition = &mut self.facts.borrow_mut().definitions[index];
            if is_function && has_run && position == 0 {
                definition.function = Some(definition.var.root()?);
            }
            self.skipped.borrow_mut().remove(&key(&definition.var));
            self.origins.borrow_mut().insert(key(&definition.var), Rc::clone(&origin));
        }
        if !defines.is_empty() {
            self.in_order.borrow_mut().push(origin);
        }
        Ok(())
    }

    fn follow(
        &self,
        lisp: &Interpreter,
        mut load: Load,
        is_whole_form: impl Fn(&Var) -> bool,
    ) -> Result<()> {
        let loader = load.var.root()?;
        if let Err(thrown) = self.with_files(true, || loader.call(&mut load.arguments)) {
            let error = unless_stop(thrown.at(&Some(load.span.clone())))?;
            if !self.facts.borrow().is_caught(&load.span) {
                let is_sure = load.is_unconditional || is_whole_form(&load.var);
                self.place.replace(Some(load.span));
                self.fail(lisp, &error, !is_sure || self.has_unseen_files.get());
            }
            self.has_unseen_names.set(true);
        }
        Ok(())
    }

    /// Calls `visit` once with each var that these lead to, and that is not yet `seen`.
    fn reach(
        &self,
        from: &[Rc<Var>],
        seen: &mut FxHashSet<*const Var>,
        mut visit: impl FnMut(&Var, Option<&Rc<Origin>>),
    ) {
        let (origins, mut waiting) = (self.origins.borrow(), from.to_vec());
        while let Some(var) = waiting.pop() {
            if seen.insert(key(&var)) {
                let origin = origins.get(&key(&var));
                visit(&var, origin);
                waiting.extend(origin.iter().flat_map(|origin| &origin.uses).cloned());
            }
        }
    }

    /// Notes what may be unknown because code that uses these vars was not run.
    fn skip(&self, uses: &[Rc<Var>]) {
        self.reach(uses, &mut self.skipped.borrow_mut(), |var, _| {
            if is_among(var, LOADERS) || is_among(var, DYNAMIC_DEFINERS) {
                self.has_unseen_names.set(true);
            } else if is_among(var, &["spit", "writer"]) {
                self.has_unseen_files.set(true);
            }
        });
    }

    /// Runs the waiting definitions that these vars depend on, in the order of the file.
    pub(super) fn supply(&self, vars: &[Rc<Var>]) -> Result<()> {
        let (mut needed, mut needs_all) = (FxHashSet::default(), false);
        self.reach(vars, &mut FxHashSet::default(), |var, origin| {
            needs_all |= is_among(var, DYNAMIC_LOOKUPS);
            let waiting = origin.filter(|origin| origin.waiting.borrow().is_some());
            needed.extend(waiting.map(Rc::as_ptr));
        });
        if needs_all || !needed.is_empty() {
            let mut origins = self.in_order.borrow().clone();
            origins.retain(|origin| needs_all || needed.contains(&Rc::as_ptr(origin)));
            origins.iter().try_for_each(|origin| origin.run().map(drop))?;
        }
        Ok(())
    }

    /// Words the error now, while names mean what they meant when it arose.
    pub(super) fn fail(&self, lisp: &Interpreter, error: &Exception, mut is_doubtful: bool) {
        let Some(place) = self.place.borrow().clone() else { return };
        let inner = error.cause.as_deref().unwrap_or(error);
        let fault = &inner.fault;
        let cause = match fault {
            Fault::Read(_) => Cause::Unreadable,
            Fault::Unresolved { .. } => Cause::UnknownName,
            Fault::Arity { .. } => Cause::WrongArity,
            _ => Cause::Other,
        };
        let is_syntax = matches!(fault, Fault::Read(read)
            if matches!(read.problem, Misread::Syntax(_)));
        self.form.borrow_mut().is_broken = true;
        if cause != Cause::UnknownName {
            self.facts.borrow_mut().gaps.push(place.clone());
        }
        is_doubtful |= self.has_unseen_names.get() && !is_syntax;

        let is_own =
            |passage: &Passage| matches!(passage, Passage::Lambda(lambda) if lambda.span.is_some());
        let last_macro = self.form.borrow().last_macro.clone();
        if let Some(var) = last_macro.filter(|_| inner.trace().iter().any(is_own)) {
            // The macro may rely on state or on files, or have a mistake that was told already.
            let mut is_broken = false;
            self.reach(&[var], &mut FxHashSet::default(), |_, origin| {
                is_broken |= origin.is_some_and(|origin| origin.is_broken);
                is_doubtful |= origin.is_some_and(|origin| !origin.is_function);
            });
            is_doubtful |= REFUSALS.iter().any(|&class| fault.class().is_a(class));
            if is_broken {
                return;
            }
        }

        let written = match fault {
            Fault::Unresolved { symbol, .. } => symbol.notes().span(),
            _ => None,
        };
        let is_muted = |name| self.muted.borrow().iter().any(|call| call.holds(name));
        if written.is_some_and(is_muted) || self.facts.borrow().failures.len() >= MAX_FAILURES {
            return;
        }
        if let Some(call) = written.and_then(possible_macro_call) {
            self.facts.borrow_mut().gaps.push(place.clone());
            self.muted.borrow_mut().push(call);
        }
        let diagnostic = report::explain(lisp, error);
        let span = diagnostic.marks.first().map_or(place, |(span, _)| span.clone());
        let failure = Failure { span, diagnostic, cause, is_doubtful };
        self.facts.borrow_mut().failures.push(failure);
    }
}

impl Origin {
    /// Says whether it ran well. An error is left for a real run to find.
    fn run(&self) -> Result<bool> {
        let Some(code) = self.waiting.take() else { return Ok(false) };
        Ok(if_possible(code.call(&mut []))?.is_some())
    }
}

pub(super) fn is_among(var: &Var, builtins: &[&str]) -> bool {
    var.builtin.get().is_some() && builtins.contains(&var.name.name())
}

fn head_name(form: &Value) -> Option<String> {
    let head = form.is_seq().then(|| form.first())?.map_err(Thrown::catch).ok()?;
    head.as_symbol().map(|symbol| symbol.name().to_owned())
}

fn is_head_of(form: &Value) -> impl Fn(&Var) -> bool {
    let head = head_name(form);
    move |var| head.as_deref() == Some(var.name.name())
}

/// Whether the form is a `def` of a `fn`.
fn defines_function(form: &Value) -> Result<bool> {
    if head_name(form).as_deref() != Some("def") {
        return Ok(false);
    }
    let value = form.to_vec()?.pop().unwrap_or_default();
    Ok(matches!(head_name(&value).as_deref(), Some("fn" | "fn*")))
}

/// Makes the name of a malformed definition known, so that its uses are no further errors.
fn declare_name_of(lisp: &Interpreter, form: &Value) -> Result<()> {
    if head_name(form).is_some_and(|head| is_definer(&head))
        && let Value::Symbol(name) = form.clone().rest()?.first()?
    {
        lisp.intern(&*lisp.current_namespace()?, name.name());
    }
    Ok(())
}

/// The call that starts with this unknown name, if it looks like a definition or a binding form.
fn possible_macro_call(name: &Span) -> Option<Span> {
    let text = name.file().text();
    let start = text[..name.range().start].strip_suffix('(')?.len();
    let call = Parser::new(text, start).next()?.ok()?;
    let binds = match Vec::from_iter(call.forms().take(4))[..] {
        [_, first, _, ..] if first.kind == Kind::Vector => true,
        [_, name, parameters, _] => {
            name.kind == Kind::Symbol
                && parameters.kind == Kind::Vector
                && parameters.forms().all(|it| it.kind == Kind::Symbol)
        }
        _ => false,
    };
    (binds || resembles_definer(name.text())).then(|| Span::new(name.file(), call.range))
}
