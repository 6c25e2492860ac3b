//! The special forms that make functions: `fn`, `letfn` and `lazy-seq`.
//!
//! A function's body is compiled as soon as it has been analysed.

use std::rc::Rc;

use super::errors::misused;
use super::scope::{Binding, Function};
use super::{Analyzer, Context};
use crate::eval::compiler::numeric::{self, Formula};
use crate::eval::observer::Detail;
use crate::eval::quirks::Usage;
use crate::eval::tree::{Kind, Known, Node, Place};
use crate::eval::{compiler, liveness};
use crate::value::error::BadForm;
use crate::value::function::{Body, Lambda};
use crate::value::{Result, Symbol, Thrown, Value};

/// The JVM allows no more, before `&`.
const MAX_PARAMETERS: usize = 20;

impl Analyzer<'_> {
    pub(super) fn fn_form(&mut self, parts: &[Value], var_name: Option<&Symbol>) -> Result<Node> {
        let (own_name, arities) = match parts {
            [Value::Symbol(name), arities @ ..] => (Some(name), arities),
            _ => (None, parts),
        };
        let name = var_name
            .cloned()
            .unwrap_or_else(|| self.qualified(own_name.map_or("fn", Symbol::name)));
        let (lambda, captures) =
            self.inside_function(own_name, |this| this.lambda(name, arities))?;
        Ok(self.node(Kind::Function { lambdas: vec![lambda], captures }))
    }

    pub(super) fn letfn_form(
        &mut self,
        bindings: &Value,
        body: &[Value],
        context: Context<'_>,
    ) -> Result<Node> {
        let pairs = self.named_pairs(bindings)?;
        let (lambdas, captures) =
            self.inside_function(pairs.iter().map(|(name, _)| name), |this| {
                let mut lambdas = Vec::new();
                for (name, form) in &pairs {
                    let parts = this.expand_once(form)?.as_ref().unwrap_or(form).to_vec()?;
                    let arities = parts
                        .iter()
                        .skip(1)
                        .skip_while(|part| part.as_symbol().is_some())
                        .cloned()
                        .collect::<Vec<_>>();
                    lambdas.push(this.lambda(this.qualified(name.name()), &arities)?);
                }
                Ok(lambdas)
            })?;
        let mut steps = Vec::new();
        let mut value = self.node(Kind::Function { lambdas, captures });
        let first = Place::Slot(self.scope.function.next_slot);
        for (index, (name, _)) in pairs.iter().enumerate() {
            self.tell(Detail::Bind { symbol: name });
            let operand = Box::new(self.read(first));
            let next = self.node(Kind::Sibling(index + 1, operand));
            steps.push((
                Some(self.scope.declare(name, Known::Nothing)),
                std::mem::replace(&mut value, next),
            ));
        }
        let result = self.body(body, context)?;
        Ok(self.block(steps, result))
    }

    pub(super) fn lazy_seq(&mut self, forms: &[Value]) -> Result<Node> {
        let (lambda, captures) = self.inside_function(None, |this| {
            let node = this.repeatable_body(0, forms)?;
            this.thunk("lazy-seq", node, true)
        })?;
        Ok(self.node(Kind::LazySeq { lambda, captures }))
    }

    /// A function with no parameters, which the learner did not write as one.
    pub(super) fn thunk(&self, name: &str, node: Node, runs_once: bool) -> Result<Rc<Lambda>> {
        let fixed = vec![Some(self.compile(node, Vec::new(), runs_once)?)];
        Ok(Rc::new(Lambda { name: self.qualified(name), span: None, fixed, variadic: None }))
    }

    fn qualified(&self, name: &str) -> Symbol {
        Symbol::new(Some(&self.namespace.name), name)
    }

    /// Does `work` in a new function that knows its `siblings`, and returns what that captures too.
    fn inside_function<'s, T>(
        &mut self,
        siblings: impl IntoIterator<Item = &'s Symbol>,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<(T, Vec<Node>)> {
        self.scope.enter_function();
        let result = self.scoped(|this| {
            for (index, name) in siblings.into_iter().enumerate() {
                this.scope.bind(name, Binding::Place(Place::Sibling(index)), Known::Nothing);
            }
            work(this)
        });
        let captures = self.scope.leave_function();
        Ok((result?, captures.into_iter().map(|place| self.read(place)).collect()))
    }

    /// `arities` is either one parameter vector and its body, or a list of those for each arity.
    fn lambda(&mut self, name: Symbol, arities: &[Value]) -> Result<Rc<Lambda>> {
        let arities = match arities {
            [Value::Vector(_), ..] | [] => vec![arities.to_vec()],
            _ => arities.iter().map(Value::to_vec).collect::<Result<_>>()?,
        };
        let mut lambda =
            Lambda { name, span: self.span.clone(), fixed: Vec::new(), variadic: None };
        for arity in &arities {
            let (body, is_variadic) = self.scoped(|this| this.arity(&lambda.name, arity))?;
            let count = body.parameters.len();
            if is_variadic && lambda.variadic.is_some() {
                let message = "Can't have more than 1 variadic overload";
                return Err(misused(BadForm::TwoVariadic, message));
            } else if is_variadic {
                lambda.variadic = Some(body);
                continue;
            }
            lambda.fixed.resize_with(lambda.fixed.len().max(count + 1), || None);
            if lambda.fixed[count].replace(body).is_some() {
                return Err(misused(BadForm::SameArity, "Can't have 2 overloads with same arity"));
            }
        }
        if lambda.variadic.as_ref().is_some_and(|body| body.parameters.len() < lambda.fixed.len()) {
            let message = "Can't have fixed arity function with more params than variadic function";
            return Err(misused(BadForm::FixedPastVariadic, message));
        }
        Ok(Rc::new(lambda))
    }

    /// One arity, and whether it has `&`.
    fn arity(&mut self, name: &Symbol, parts: &[Value]) -> Result<(Body, bool)> {
        let [list @ Value::Vector(_), body @ ..] = parts else {
            return Err(invalid(BadForm::NoParameters { definer: "fn".into(), name: "fn".into() }));
        };
        let (parameters, is_variadic) = parameters(list)?;
        self.scope.function.frame_size = 0;
        for parameter in &parameters {
            self.check(Usage::Local(parameter))?;
            self.tell(Detail::Bind { symbol: parameter });
            self.scope.declare(parameter, Known::Nothing);
        }
        let node = self.repeatable_body(0, body)?;
        let formula = Formula::of(&node, parameters.len());
        let mut body = self.compile(node, parameters, false)?;
        if let Some(recursive) = formula.clone().filter(|it| it.calls(|var| var.name == *name)) {
            body.code = numeric::with_short_cut(recursive, body.code);
        }
        Ok((Body { formula: formula.map(|it| it as _), ..body }, is_variadic))
    }

    /// A body that `runs_once` has its captures moved into the last slots of its frame.
    fn compile(&self, mut node: Node, parameters: Vec<Symbol>, runs_once: bool) -> Result<Body> {
        let Function { frame_size, ref captures, .. } = self.scope.function;
        liveness::mark_last_uses(&mut node, runs_once.then_some(frame_size))?;
        let frame_size = frame_size + if runs_once { captures.len() } else { 0 };
        Ok(Body { parameters, frame_size, code: compiler::code(node)?, formula: None })
    }
}

/// The names in a parameter vector, and whether the last follows `&`.
fn parameters(list: &Value) -> Result<(Vec<Symbol>, bool)> {
    let forms = list.to_vec()?;
    let marker = forms.iter().position(|form| form.is_symbol("&"));
    if marker.is_some_and(|marker| marker + 2 != forms.len() || forms[marker + 1].is_symbol("&")) {
        return Err(invalid(BadForm::AfterAmpersand(list.into())));
    } else if marker.unwrap_or(forms.len()) > MAX_PARAMETERS {
        return Err(invalid(BadForm::TooManyParameters(MAX_PARAMETERS)));
    }
    let names = forms.iter().filter(|form| !form.is_symbol("&")).map(|form| match form {
        Value::Symbol(name) => Ok(name.clone()),
        _ => Err(invalid(BadForm::NotAParameter(form.into()))),
    });
    Ok((names.collect::<Result<_>>()?, marker.is_some()))
}

fn invalid(mistake: BadForm) -> Thrown {
    misused(mistake, "Invalid parameter list")
}
