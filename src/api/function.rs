//! Rust closures as Lisp functions.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::{Rc, Weak};

use super::runtime::Runtime;
use super::{Error, FromLisp, IntoLisp, Result, Value};
use crate::value::error::BadData;
use crate::value::{self, Class, JavaClass, Object, Operation};

/// A Rust function that Lisp can call: any `Fn` of up to six [`FromLisp`] parameters that returns
/// a [`Result`] of something [`IntoLisp`].
pub trait HostFunction<Parameters>: sealed::Callable<Parameters> {}

impl<Parameters, F: sealed::Callable<Parameters>> HostFunction<Parameters> for F {}

mod sealed {
    pub trait Callable<Parameters>: 'static {
        const ARITY: usize;

        fn call_with(
            &self,
            name: &str,
            arguments: Vec<super::Value>,
        ) -> super::Result<super::Value>;
    }
}

macro_rules! callable {
    ($arity:literal: $($parameter:ident $index:literal)*) => {
        impl<$($parameter: FromLisp,)* R: IntoLisp, F> sealed::Callable<($($parameter,)*)> for F
        where
            F: Fn($($parameter),*) -> Result<R> + 'static,
        {
            const ARITY: usize = $arity;

            fn call_with(&self, _name: &str, _arguments: Vec<Value>) -> Result<Value> {
                self($(argument::<$parameter>(_name, &_arguments, $index)?),*)?.into_lisp()
            }
        }
    };
}

callable!(0:);
callable!(1: A 0);
callable!(2: A 0 B 1);
callable!(3: A 0 B 1 C 2);
callable!(4: A 0 B 1 C 2 D 3);
callable!(5: A 0 B 1 C 2 D 3 E 4);
callable!(6: A 0 B 1 C 2 D 3 E 4 G 5);

fn argument<T: FromLisp>(name: &str, arguments: &[Value], index: usize) -> Result<T> {
    arguments[index].get().map_err(|error| match error.location() {
        None if error.kind() == super::ErrorKind::Exception => Error::new(format!(
            "argument {} of `{name}` does not fit: {}",
            index + 1,
            error.message()
        )),
        // It arose in Lisp, while a lazy argument was realised.
        _ => error,
    })
}

type Erased = Box<dyn Fn(&str, Vec<Value>) -> Result<Value>>;

pub(super) struct Registered {
    runtime: Weak<Runtime>,
    name: String,
    arity: usize,
    function: Erased,
}

impl Registered {
    pub(super) fn new<Parameters, F: HostFunction<Parameters>>(
        runtime: &Rc<Runtime>,
        name: &str,
        function: F,
    ) -> Registered {
        let function = Box::new(move |name: &str, arguments| function.call_with(name, arguments));
        Registered {
            runtime: Rc::downgrade(runtime),
            name: name.to_owned(),
            arity: F::ARITY,
            function,
        }
    }
}

impl Object for Registered {
    fn class(&self) -> Class {
        JavaClass::AFunction.into()
    }

    fn perform(
        &self,
        _: &value::Value,
        operation: Operation,
        _: &mut [value::Value],
    ) -> Option<value::Result<value::Value>> {
        (operation == Operation::ToString).then(|| Ok(self.name.as_str().into()))
    }

    fn call(&self, _: &value::Value, args: &mut [value::Value]) -> value::Result<value::Value> {
        let (name, arity, given) = (&self.name, self.arity, args.len());
        if given != arity {
            return Err(BadData::HostArity { name: name.to_string(), wanted: arity, given }.throw(
                JavaClass::ArityException,
                format!("Wrong number of args ({given}) passed to: {name}"),
            ));
        }
        let runtime = self.runtime.upgrade().ok_or_else(|| {
            JavaClass::IllegalStateException.throw("the interpreter is being dropped")
        })?;
        let arguments =
            args.iter_mut().map(|argument| Value::owned(&runtime, argument.take())).collect();
        match catch_unwind(AssertUnwindSafe(|| (self.function)(name, arguments))) {
            Ok(result) => result
                .and_then(|value| value.into_inner(Some(&runtime)))
                .map_err(|error| runtime.throw(&error)),
            Err(panic) => {
                let reason = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref::<&str>().copied());
                Err(JavaClass::RuntimeException
                    .throw(format!("`{name}` panicked: {}", reason.unwrap_or("no message"))))
            }
        }
    }
}
