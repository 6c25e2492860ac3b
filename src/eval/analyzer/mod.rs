//! Turns a form into a resolved tree, before any of it runs.
//!
//! A misspelt name is thus reported even in a branch that is never taken, as it is on the JVM.
//! This file has names, calls and collections; the special forms are in its neighbours.

mod binding;
mod errors;
mod function;
mod java;
mod macros;
mod scope;
mod special;
mod trust;
mod watching;

use std::rc::Rc;

pub(super) use errors::compile_error;

use super::compiler::pairs;
use super::observer::{Detail, Event, EventKind};
use super::primitive::Primitive;
use super::quirks::{Quirks, Usage};
use super::tree::{Kind, Known, Node, Place};
use super::{Builtin, Interpreter, Meaning, Namespace, Part, Var};
use crate::index::{self, Index};
use crate::source::Span;
use crate::value::error::{BadForm, Unresolved};
use crate::value::{Closure, Fault, JavaClass, Map, Result, Set, Symbol, Thrown, Value, meter};
use scope::{Binding, Local, Scope};

/// Code that is nested deeply checks the stack once in this many levels, as a call does.
const LEVELS_BETWEEN_CHECKS: usize = 100;

pub(super) struct Analyzer<'a> {
    lisp: &'a Interpreter,
    namespace: Rc<Namespace>,
    scope: Scope,
    index: Rc<Index>,
    quirks: &'static dyn Quirks,
    sites: watching::Sites,
    /// How many forms are around the one being analysed.
    level: usize,
    /// The innermost form that the learner wrote.
    span: Option<Span>,
    /// The macros whose expansions are being analysed.
    macros: Vec<Rc<Var>>,
    /// Whether to tell the observers every [`Detail`], and to go on past errors.
    pub(super) is_rehearsal: bool,
    /// Whether the form comes straight from a file of the instructor's.
    pub(super) is_trusted: bool,
    is_watched: bool,
}

/// A form that stands by itself, ready to run.
pub(crate) enum TopLevel {
    /// It is a `do`. Its parts are compiled one by one, so that each can use the macros before it.
    Parts(Vec<Value>),
    /// `code` is a function of no arguments that runs the form.
    Whole { expansion: Value, code: Value },
}

/// What is known about the place where a form stands.
#[derive(Clone, Copy, Default)]
struct Context<'a> {
    /// Nothing is left to do after it, so it may be a `recur`.
    is_tail: bool,
    /// The var that it is the value of, and that a function takes its name from.
    name: Option<&'a Symbol>,
}

impl<'a> Analyzer<'a> {
    pub(super) fn new(lisp: &'a Interpreter, span: Option<Span>) -> Result<Analyzer<'a>> {
        let (namespace, scope, macros) = (lisp.current_namespace()?, Scope::default(), Vec::new());
        let Some(&Part::Quirks(quirks)) = lisp.library.first() else {
            return Err(JavaClass::Error.throw("the library does not start with its quirks"));
        };
        Ok(Analyzer {
            lisp,
            namespace,
            scope,
            index: lisp.state(),
            quirks,
            sites: Default::default(),
            level: 0,
            span,
            macros,
            is_rehearsal: false,
            is_trusted: false,
            is_watched: lisp.watch.is_compiled_in.get() && !lisp.is_loading_builtin.get(),
        })
    }

    pub(super) fn top_level(&mut self, form: &Value) -> Result<TopLevel> {
        let span = self.span.clone();
        let failed = |thrown| compile_error(thrown, &span);
        let expansion = self.expand_fully(form).map_err(failed)?;
        if expansion.is_seq() && expansion.first()?.is_symbol("do") {
            return Ok(TopLevel::Parts(expansion.rest()?.into_vec()?));
        }
        let node = self.operand(&expansion).map_err(failed)?;
        let lambda = self.thunk("eval", node, false).map_err(failed)?;
        let code = Value::Closure(Rc::new(Closure::new(lambda, Default::default())));
        Ok(TopLevel::Whole { expansion, code })
    }

    fn analyze(&mut self, form: &Value, context: Context<'_>) -> Result<Node> {
        match self.is_watched {
            true => self.analyze_watched(form, context),
            false => self.analyze_form(form, context),
        }
    }

    fn analyze_form(&mut self, form: &Value, context: Context<'_>) -> Result<Node> {
        let outer = form.span().map(|span| self.span.replace(span.clone()));
        let depth = self.macros.len();
        self.level += 1;
        let node = meter::check().and_then(|()| match form {
            Value::Symbol(symbol) => self.symbol(symbol),
            Value::Str(text) => Ok(self.constant(self.quirks.string(self.lisp, text).into())),
            Value::Map(map) if map.record_type().is_some() => Ok(self.constant(form.clone())),
            Value::Vector(_) | Value::Map(_) | Value::Set(_) => self.collection(form),
            _ if form.is_seq() => meter::deeper(|| self.list(form, context)),
            _ => Ok(self.constant(form.clone())),
        });
        let node = node.map(|node| self.checked_if_deep(node));
        self.level -= 1;
        let Some(outer) = outer else { return node };
        let own = std::mem::replace(&mut self.span, outer);
        node.or_else(|thrown| self.fail(thrown.at(&own), &own, depth))
    }

    fn checked_if_deep(&self, node: Node) -> Node {
        let is_leaf = matches!(node.kind, Kind::Const(_) | Kind::Local(_) | Kind::Var(_));
        if is_leaf || !self.level.is_multiple_of(LEVELS_BETWEEN_CHECKS) {
            return node;
        }
        Node { known: node.known, ..self.node(Kind::Checked(Box::new(node))) }
    }

    /// Passes the error on. A rehearsal tells it instead, and leaves code that fails if it is run.
    #[cold]
    fn fail(&mut self, thrown: Thrown, span: &Option<Span>, macro_depth: usize) -> Result<Node> {
        if !self.is_rehearsal {
            return Err(thrown);
        }
        let error = compile_error(thrown, span).catch();
        if error.stop().is_some() {
            return Err(error.rethrow());
        }
        self.tell(Detail::Failure { error: &error });
        self.macros.truncate(macro_depth);
        Ok(self.node(Kind::Call(vec![self.constant(Value::Nil)])))
    }

    fn operand(&mut self, form: &Value) -> Result<Node> {
        self.analyze(form, Context::default())
    }

    fn operands(&mut self, forms: &[Value]) -> Result<Vec<Node>> {
        forms.iter().map(|form| self.operand(form)).collect()
    }

    fn node(&self, kind: Kind) -> Node {
        Node { kind, span: self.span.clone(), known: Known::Nothing }
    }

    fn constant(&self, value: Value) -> Node {
        let known = match value {
            Value::Long(_) => Known::Long,
            Value::Double(_) => Known::Double,
            _ => Known::Nothing,
        };
        Node { known, ..self.node(Kind::Const(value)) }
    }

    /// Forgets afterwards the locals that `work` declares.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mark = self.scope.mark();
        let result = work(self);
        self.scope.go_back_to(mark);
        result
    }

    fn read(&mut self, place: Place) -> Node {
        self.scope.function.reads.push(place);
        self.node(Kind::Local(place))
    }

    fn symbol(&mut self, symbol: &Symbol) -> Result<Node> {
        if let Some(Local { name, binding, known }) = self.scope.look_up(symbol) {
            self.index.record_read(symbol, &name);
            if self.is_watched && !matches!(binding, Binding::Form(_)) {
                self.sites.reads.push((symbol.clone(), name));
            }
            return match binding {
                Binding::Place(place) => Ok(Node { known, ..self.read(place) }),
                Binding::Const(value) => Ok(self.constant(value)),
                Binding::Form(form) => self.operand(&form),
            };
        }
        if let Some(class) = self.class_qualifying(symbol) {
            let member = Symbol::new(None, symbol.name()).into();
            return self.through_library(
                "member*",
                &symbol.clone().into(),
                &[class.into(), member],
            );
        }
        match self.global(symbol)? {
            Meaning::Class(class) => Ok(self.constant(Value::object(class))),
            Meaning::Var(var) | Meaning::Offered(var) if var.is_macro.get() => {
                Err(self.unresolved(&var.name, Unresolved::Macro))
            }
            Meaning::Var(var) | Meaning::Offered(var) => {
                self.check(Usage::Var(symbol)).and_then(|()| self.var_value(var))
            }
        }
    }

    /// A var that is marked `^:const` stands for the value that it has now.
    fn var_value(&self, var: Rc<Var>) -> Result<Node> {
        let is_data = |value: &Value| !matches!(value, Value::Closure(_) | Value::Object(_));
        if var.builtin.get().is_none()
            && let Some(value) = var.if_loaded().filter(is_data)
            && var.meta()?.get(&Value::keyword("const"))?.is_some_and(Value::is_truthy)
        {
            return Ok(self.constant(value));
        }
        Ok(self.node(Kind::Var(var)))
    }

    fn check(&self, usage: Usage<'_>) -> Result<()> {
        self.quirks.check(self.lisp, &self.namespace, usage)
    }

    /// The var or class that `symbol` names, if the code may use it.
    fn global(&self, symbol: &Symbol) -> Result<Meaning> {
        let meaning = self.resolve(symbol).map_err(|why| self.unresolved(symbol, why))?;
        if let Meaning::Var(var) | Meaning::Offered(var) = &meaning {
            let is_foreign = symbol.namespace().is_some() && var.namespace() != self.namespace.name;
            if is_foreign && var.is_private.get() && !self.lisp.is_loading_builtin.get() {
                return Err(self.unresolved(&var.name, Unresolved::Private));
            }
            if let Some(name) = symbol.notes().span() {
                self.index.record(
                    name,
                    index::Meaning::Global {
                        name: var.name.clone(),
                        is_builtin: var.builtin.get().is_some(),
                        is_macro: var.is_macro.get(),
                        is_dynamic: var.is_dynamic.get(),
                    },
                );
            }
            self.notify(EventKind::Use {
                var,
                symbol,
                is_offered: matches!(meaning, Meaning::Offered(_)),
            });
        }
        Ok(meaning)
    }

    fn unresolved(&self, symbol: &Symbol, why: Unresolved) -> Thrown {
        Fault::Unresolved { symbol: symbol.clone(), why, locals: self.scope.names() }.throw()
    }

    fn notify(&self, kind: EventKind<'_>) {
        if !self.lisp.is_loading_builtin.get() {
            let (span, is_in_function) = (self.span.as_ref(), self.scope.is_in_function());
            let event = Event { kind, span, macros: &self.macros, is_in_function };
            // An observer may run code that adds another, so the list is not kept borrowed.
            let observers = (0..).map_while(|at| self.lisp.observers.borrow().get(at).cloned());
            observers.for_each(|observer| observer(&event));
        }
    }

    fn tell(&self, detail: Detail<'_>) {
        if self.is_rehearsal {
            self.notify(EventKind::Detail(detail));
        }
    }

    fn collection(&mut self, form: &Value) -> Result<Node> {
        let items = match form {
            Value::Map(map) => {
                map.iter().flat_map(|(key, value)| [key.clone(), value.clone()]).collect()
            }
            _ => form.to_vec()?,
        };
        let items = self.operands(&items)?;
        let constants: Option<Vec<Value>> =
            items.iter().map(|item| item.as_const().cloned()).collect();
        // Keys that turn out equal are an error only when the code runs.
        let folded = constants.and_then(|items| match form {
            Value::Vector(_) => Some(Value::vector(items)),
            Value::Set(_) => Set::literal(items).map_err(Thrown::catch).ok().map(Value::from),
            _ => Map::literal(pairs(items)).map_err(Thrown::catch).ok().map(Value::from),
        });
        let node = match (form, folded) {
            (_, Some(value)) => self.constant(value),
            (Value::Vector(_), None) => self.node(Kind::Vector(items)),
            (Value::Set(_), None) => self.node(Kind::Set(items)),
            (_, None) => self.node(Kind::Map(items)),
        };
        self.with_meta_of(form, node)
    }

    /// Gives the node's value the metadata that was written on `form`.
    fn with_meta_of(&mut self, form: &Value, node: Node) -> Result<Node> {
        let meta = form.notes().map_or(Value::Nil, |notes| notes.meta());
        if meta.is_nil() {
            return Ok(node);
        }
        let with_meta = self.node(Kind::Var(self.lisp.var("clojure.core", "with-meta")?));
        let meta = self.metadata(meta)?;
        Ok(self.node(Kind::Call(vec![with_meta, node, meta])))
    }

    /// Metadata is evaluated. A type hint may name a class that only the JVM has, and is then kept.
    fn metadata(&mut self, meta: Value) -> Result<Node> {
        let tag = Value::keyword("tag");
        match meta.get(&tag)? {
            Some(Value::Symbol(hint)) if self.resolve(&hint).is_err() => {
                self.lisp.call("falken.internal", "check-hint", &mut [hint.clone().into()])?;
                self.operand(&meta.assoc(tag, Value::list([Value::symbol("quote"), hint.into()]))?)
            }
            _ => self.operand(&meta),
        }
    }

    fn list(&mut self, form: &Value, context: Context<'_>) -> Result<Node> {
        let items = form.to_vec()?;
        let Some((head, args)) = items.split_first() else {
            return Ok(self.constant(Value::EmptyList));
        };
        if let Some(node) = self.special_form(form, head, args, context)? {
            return Ok(node);
        }
        let depth = self.macros.len();
        let node = match self.macro_named(head)? {
            Some(var) if var.builtin.get().is_some() && matches!(var.name.name(), "and" | "or") => {
                self.short_circuit(var.name.name() == "and", args, context)
            }
            found => match self.expand(form, found, head, args)? {
                Some(expansion) => meter::nested(|| self.analyze(&expansion, context)),
                None => self.call(&items),
            },
        };
        self.macros.truncate(depth);
        node
    }

    fn call(&mut self, items: &[Value]) -> Result<Node> {
        if items[0].is_nil() {
            return Err(
                BadForm::CallOfNil.throw(JavaClass::IllegalArgumentException, "Can't call nil")
            );
        }
        let mut parts = self.operands(items)?;
        if matches!(parts[0].kind, Kind::Watched(..)) {
            let head = parts.remove(0).unwatched();
            parts.insert(0, head);
        }
        let call = match &parts[0].kind {
            Kind::Const(Value::Keyword(_)) if parts.len() == 2 => {
                parts.reverse();
                self.node(Kind::Primitive(
                    Primitive::Get,
                    self.lisp.var("clojure.core", "get")?,
                    parts,
                ))
            }
            Kind::Var(var) => {
                self.tell(Detail::Call { var, arguments: &items[1..] });
                self.call_of_var(Rc::clone(var), parts)
            }
            _ => self.node(Kind::Call(parts)),
        };
        self.quirks.call(self.lisp, &self.namespace, items, call)
    }

    fn call_of_var(&self, var: Rc<Var>, mut parts: Vec<Node>) -> Node {
        if let Some(Builtin::Native(native)) = var.builtin.get() {
            if let Some(primitive) = Primitive::of(native, &parts[1..]) {
                return self.primitive(primitive, &var, parts.split_off(1));
            }
            if self.lisp.is_loading_builtin.get() && !var.is_dynamic.get() {
                // As on the JVM, built-in code does not notice a redefinition.
                parts[0] = self.constant(Value::Native(native));
            }
        }
        self.node(Kind::Call(parts))
    }

    /// More than two operands are taken two at a time, as `(+ (+ a b) c)`.
    fn primitive(&self, primitive: Primitive, var: &Rc<Var>, mut operands: Vec<Node>) -> Node {
        let later = operands.split_off(operands.len().min(2));
        let apply = |operands: Vec<Node>| {
            let (primitive, known) = primitive.given(&operands);
            Node { known, ..self.node(Kind::Primitive(primitive, Rc::clone(var), operands)) }
        };
        let later = later.into_iter().filter(|_| primitive != Primitive::NthOrNil);
        later.fold(apply(operands), |left, right| apply(vec![left, right]))
    }
}
