//! Calls of instance methods. Each place in the code remembers the method that it last found.

use std::cell::RefCell;

use super::lookup;
use super::table::Kind;
use super::{accessor, advice};
use crate::value::{Class, Fault, JavaClass, Object, Result, Value};

natives! { "falken.internal";
    /// `.remove`, where `which` is an object. A list takes only a primitive for an index, and
    /// `quirks/` sends a call with one straight to the `method`.
    "remove-boxed" fn(method: &Value, target: Value, which: Value) -> Value {
        if !target.is_instance(JavaClass::AbstractList) || which.as_fixed_integer().is_none() {
            return method.invoke([target, which]);
        }
        let index = CallSite::function("indexOf", false).invoke([target.clone(), which])?;
        let is_there = index.as_fixed_integer() >= Some(0);
        is_there.then(|| method.invoke([target, index])).transpose()?;
        is_there.into()
    }

    /// `x`, which `quirks/` takes for a primitive.
    "primitive-int" fn(x: Value) -> Value { x }
}

/// The function that calls the method `name` of its first argument. `-name` reads a field.
pub(super) struct CallSite {
    name: Box<str>,
    /// Only the methods of a type see mutable fields.
    is_in_type: bool,
    last: RefCell<Option<Link>>,
}

struct Link {
    class: Class,
    argument_count: usize,
    method: Value,
}

impl CallSite {
    pub(super) fn function(name: &str, is_in_type: bool) -> Value {
        Value::object(CallSite { name: name.into(), is_in_type, last: RefCell::default() })
    }

    #[cold]
    fn link(&self, class: Class, args: &[Value]) -> Result<Value> {
        let name = self.name.trim_start_matches('-');
        let own = match &class {
            Class::User(class) => accessor::member(class, &self.name, args.len(), self.is_in_type),
            _ => None,
        };
        let method = own
            .or_else(|| {
                lookup::find(&class, Kind::Method, name, Some(args.len())).map(Value::Native)
            })
            .ok_or_else(|| advice::no_method(&class, name, args))?;
        self.last.replace(Some(Link { class, argument_count: args.len(), method: method.clone() }));
        Ok(method)
    }
}

impl Object for CallSite {
    fn class(&self) -> Class {
        JavaClass::AFunction.into()
    }

    fn call(&self, this: &Value, args: &mut [Value]) -> Result<Value> {
        let Some(object) = args.first() else {
            return Err(Fault::Arity { callee: this.clone(), given: 0 }.throw());
        };
        let class = object.class().ok_or_else(|| advice::method_of_nil(&self.name))?;
        let known = match &*self.last.borrow() {
            Some(link) if link.class == class && link.argument_count == args.len() => {
                Some(link.method.clone())
            }
            _ => None,
        };
        known.map_or_else(|| self.link(class, args), Ok)?.call(args)
    }
}
