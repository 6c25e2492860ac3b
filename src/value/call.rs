//! Calling a value: a function, or a keyword or collection that acts as one.

use std::mem::ManuallyDrop;

use super::{Fault, JavaClass, Result, Value, meter};

impl Value {
    /// Calls the value. It may take the arguments out of `args`.
    pub(crate) fn call(&self, args: &mut [Value]) -> Result<Value> {
        match (self, args) {
            (Value::Closure(closure), [a]) => closure.invoke::<1>(a.take(), Value::Nil),
            (Value::Closure(closure), [a, b]) => closure.invoke::<2>(a.take(), b.take()),
            (Value::Closure(closure), args) => closure.call(args),
            (Value::Native(native), args) => meter::check().and_then(|()| native.call(args)),
            (Value::Object(object), args) => meter::check().and_then(|()| object.call(self, args)),
            (_, args) => self.look_up(args),
        }
    }

    /// Like `call`, for a function that was looked up for this call alone.
    #[inline(always)]
    pub(crate) fn call_once(self, args: &mut [Value]) -> Result<Value> {
        let result = self.call(args);
        self.discard();
        result
    }

    #[inline(never)]
    fn look_up(&self, args: &mut [Value]) -> Result<Value> {
        match (self, args) {
            (Value::Keyword(_) | Value::Symbol(_), [collection]) => {
                Ok(collection.get(self)?.unwrap_or_default())
            }
            (Value::Keyword(_) | Value::Symbol(_), [collection, default]) => {
                collection.get_or(self, default.take())
            }
            (Value::Map(map), args) if map.record_type().is_some() => map
                .record_type()
                .and_then(|class| class.send(JavaClass::IFn, "invoke", self, args))
                .unwrap_or_else(|| Err(Fault::NotCallable(self.clone()).throw())),
            (Value::Map(_) | Value::Set(_), [key]) => Ok(self.get(key)?.unwrap_or_default()),
            (Value::Map(_), [key, default]) => self.get_or(key, default.take()),
            (Value::Vector(_), [index]) => match index.as_index() {
                Some(index) => self.nth(index),
                None => Err(super::update::key_must_be_integer(index)),
            },
            (_, args) if self.is_instance(JavaClass::IFn) => {
                Err(Fault::Arity { callee: self.clone(), given: args.len() }.throw())
            }
            _ => Err(Fault::NotCallable(self.clone()).throw()),
        }
    }

    /// Calls the value with a fixed number of arguments: the quickest way, for a native's callback.
    #[inline(always)]
    pub(crate) fn invoke<const N: usize>(&self, args: [Value; N]) -> Result<Value> {
        let mut args = ManuallyDrop::new(args);
        match (self, &mut args[..]) {
            (Value::Closure(closure), [a]) => return closure.invoke::<1>(a.take(), Value::Nil),
            (Value::Closure(closure), [a, b]) => return closure.invoke::<2>(a.take(), b.take()),
            _ => {}
        }
        let result = match self {
            Value::Native(native) => meter::check().and_then(|()| native.call(&mut *args)),
            _ => self.call(&mut *args),
        };
        args.iter_mut().for_each(Value::vacate);
        result
    }

    /// Calls the value with `args` and then the items of `more`. A variadic Lisp function gets
    /// what it does not name as a sequence, still lazy.
    pub(crate) fn apply(&self, mut args: Vec<Value>, more: Value) -> Result<Value> {
        match self {
            Value::Closure(closure) => {
                let named =
                    closure.lambda.variadic.as_ref().map_or(0, |body| body.parameters.len() - 1);
                let named = named.max(closure.lambda.fixed.len().saturating_sub(1));
                let mut more = more.seq()?;
                while args.len() < named && !more.is_nil() {
                    args.push(more.first()?);
                    more = more.next()?;
                }
                if more.is_nil() {
                    closure.call(&mut args)
                } else {
                    closure.call_variadic(&mut args, more)
                }
            }
            Value::Native(native) if let Some(apply) = native.apply => apply(self, args, more),
            Value::Object(object) => meter::check().and_then(|()| object.apply(self, args, more)),
            _ => {
                args.append(&mut more.into_vec()?);
                self.call(&mut args)
            }
        }
    }
}
