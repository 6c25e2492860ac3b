//! The forms that concern Java. Each becomes `.` or `new`, which the library then expands.

use super::Analyzer;
use super::errors::wrong_shape;
use crate::eval::seal::Author;
use crate::eval::tree::Node;
use crate::value::error::{BadJava, Unresolved};
use crate::value::{Class, JavaClass, Result, Symbol, Value};

impl Analyzer<'_> {
    /// The long way of writing `(.method x)`, `(Class/method)` or `(Class.)`, if the call is one.
    pub(super) fn expand_java_call(&self, head: &Symbol, args: &[Value]) -> Result<Option<Value>> {
        let (name, bare) = (head.name(), |name: &str| Value::from(Symbol::new(None, name)));
        let qualifier = self.class_qualifying(head).and(head.namespace());
        if self.scope.has(head) || qualifier != head.namespace() || name == ".." {
            return Ok(None);
        }
        let (start, args) = match (qualifier, name.strip_prefix('.'), name.strip_suffix('.'), args)
        {
            // `(.getName String)` is a call on the class itself, not on one of its statics.
            (_, Some(member), _, [target, args @ ..]) if self.class_named(target).is_some() => {
                (vec![bare("."), Value::list([bare("do"), target.clone()]), bare(member)], args)
            }
            (_, Some(member), _, [target, args @ ..]) => {
                (vec![bare("."), target.clone(), bare(member)], args)
            }
            (_, Some(_), _, []) => {
                return Err(BadJava::NoObject(head.clone())
                    .throw(JavaClass::RuntimeException, "Malformed member expression"));
            }
            (Some(class), ..) if name == "new" => (vec![bare("new"), bare(class)], args),
            (Some(class), ..) => (vec![bare("."), bare(class), bare(name)], args),
            (None, _, Some(class), _) => (vec![bare("new"), bare(class)], args),
            _ => return Ok(None),
        };
        Ok(Some(Value::list(start.into_iter().chain(args.iter().cloned()))))
    }

    pub(super) fn dot(&mut self, form: &Value, target: &Value, rest: &[Value]) -> Result<Node> {
        let target = self.class_named(target).map_or_else(|| target.clone(), Value::from);
        self.through_library(
            "dot*",
            form,
            &[&[self.scope.has_fields().into(), target], rest].concat(),
        )
    }

    pub(super) fn new_form(&mut self, form: &Value, class: &Value, args: &[Value]) -> Result<Node> {
        let class = self.class_named(class).ok_or_else(|| match class {
            Value::Symbol(name) => self.unresolved(name, Unresolved::Class),
            _ => wrong_shape("new", 0),
        })?;
        self.through_library("new*", form, &[&[class.into()], args].concat())
    }

    /// Analyses what the library's macro `name` makes of `args`.
    pub(super) fn through_library(
        &mut self,
        name: &str,
        form: &Value,
        args: &[Value],
    ) -> Result<Node> {
        let var = self.lisp.var("falken.internal", name)?;
        let expansion = self.call_macro(&var, form, args)?;
        self.operand(&expansion)
    }

    /// The class that `form` names, unless a local has that name.
    pub(super) fn class_named(&self, form: &Value) -> Option<Class> {
        match form {
            Value::Symbol(symbol) if symbol.namespace().is_none() && !self.scope.has(symbol) => {
                self.lisp.find_class(&self.namespace, symbol.name())
            }
            _ => form.downcast().cloned(),
        }
    }

    /// The class in a symbol such as `Math/abs`.
    pub(super) fn class_qualifying(&self, symbol: &Symbol) -> Option<Class> {
        let qualifier = symbol.namespace()?;
        // No program's namespace passes for a class in the instructor's code.
        let is_namespace = self.author(symbol) == Author::Program
            && self.lisp.namespace_called(&self.namespace, qualifier).is_some();
        if is_namespace { None } else { self.lisp.find_class(&self.namespace, qualifier) }
    }
}
