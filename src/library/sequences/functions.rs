//! `apply`, and functions that make functions.

use std::cell::RefCell;

use smallvec::SmallVec;

use crate::eval::Interpreter;
use crate::library::native::tracked;
use crate::value::{Class, JavaClass, Map, Object, Result, Trace, Tracer, Value, Vector};

type Arguments = SmallVec<[Value; 4]>;

natives! { "clojure.core";
    /// Calls `f` with the given arguments, the last of which is a collection of further ones.
    ///
    /// (apply + [1 2 3]) => 6
    /// (apply max 4 [1 2]) => 4
    "apply" fn(f: &Value, args: Value) -> Value {
        f.apply(Vec::new(), args)?
    } fn(f: &Value, x: Value; args) -> Value {
        let mut leading: Vec<Value> = [x].into_iter().chain(args.iter_mut().map(Value::take)).collect();
        let last = leading.pop().unwrap_or_default();
        f.apply(leading, last)?
    }

    /// Gives `x` back.
    ///
    /// (filter identity [1 nil 2]) => (1 2)
    "identity" fn(x: Value) -> Value {
        x
    }

    /// A function that gives `x`, whatever its arguments.
    ///
    /// (map (constantly 0) [:a :b]) => (0 0)
    "constantly" fn(x: Value) -> Value {
        function_of(x, |x, _| Ok(x.clone()))
    }

    /// A function that is true where `f` gives false or nil, and false elsewhere.
    ///
    /// ((complement odd?) 2) => true
    "complement" fn(f: Value) -> Value {
        function_of(f, |f, args| Ok((!f.call(args)?.is_truthy()).into()))
    }

    /// A function that calls the last of `fs`, hands the result to the one before, and so on.
    ///
    /// ((comp inc *) 2 3) => 7
    "comp" fn(f: Value) -> Value {
        f
    } fn(; fs) -> Value {
        match fs {
            [] => Interpreter::current().var("clojure.core", "identity")?.get()?,
            [outer @ .., innermost] => Value::object(Composition {
                innermost: innermost.take(),
                outer: outer.iter_mut().rev().map(Value::take).collect(),
            }),
        }
    }

    /// A function that calls `f` with `args` and then its own arguments.
    ///
    /// ((partial + 10) 1 2) => 13
    "partial" fn(f: Value) -> Value {
        f
    } fn(f: Value; args) -> Value {
        Value::object(Partial { f, leading: args.iter_mut().map(Value::take).collect() })
    }

    /// A function that gives a vector of what each function makes of its arguments.
    ///
    /// ((juxt min max) 3 1 2) => [1 3]
    "juxt" fn(f: Value; fs) -> Value {
        let fs: Vec<Value> = [f].into_iter().chain(fs.iter_mut().map(Value::take)).collect();
        function_of(fs, |fs, args| {
            let mut results = Vector::with_room(fs.len());
            for f in fs {
                results.push(f.call(&mut args.iter().cloned().collect::<Arguments>())?);
            }
            Ok(results.into())
        })
    }

    /// A function like `f`, but for which a first argument of nil means `x`, a second one `y` and
    /// a third one `z`.
    ///
    /// (update {} :n (fnil inc 0)) => {:n 1}
    "fnil" fn(f: Value, x: Value) -> Value {
        with_defaults(f, [x])
    } fn(f: Value, x: Value, y: Value) -> Value {
        with_defaults(f, [x, y])
    } fn(f: Value, x: Value, y: Value, z: Value) -> Value {
        with_defaults(f, [x, y, z])
    }

    /// A function like `f` that remembers its results, and never computes one twice. For a
    /// recursive function to gain, its inner calls must go to the memoized one.
    ///
    /// ((memoize inc) 1) => 2
    "memoize" fn(f: Value) -> Value {
        let tables = [(); 2].map(|()| RefCell::new(Some(Map::hashed())));
        tracked(Memoized { f, tables }).into()
    }
}

/// A Lisp function whose body is a Rust closure.
pub(in crate::library) fn function(
    body: impl Fn(&mut [Value]) -> Result<Value> + 'static,
) -> Value {
    function_of(Value::Nil, move |_, args| body(args))
}

/// The same, with the values that it works on kept where a cycle through them can be found.
pub(in crate::library) fn function_of<S: Trace + 'static>(
    held: S,
    body: impl Fn(&S, &mut [Value]) -> Result<Value> + 'static,
) -> Value {
    Value::object(Function(held, body))
}

/// Calls `f` with `first`, and then the arguments that it takes out of `more`.
#[inline]
pub(in crate::library) fn call_with(f: &Value, first: Value, more: &mut [Value]) -> Result<Value> {
    match more {
        [] => f.invoke([first]),
        [second] => f.invoke([first, second.take()]),
        _ => f.call(
            &mut [first].into_iter().chain(more.iter_mut().map(Value::take)).collect::<Arguments>(),
        ),
    }
}

fn with_defaults<const N: usize>(f: Value, defaults: [Value; N]) -> Value {
    function_of((f, defaults.to_vec()), |(f, defaults), args| {
        for (argument, default) in args.iter_mut().zip(defaults) {
            if argument.is_nil() {
                argument.set(default.clone());
            }
        }
        f.call(args)
    })
}

/// Hashing a key may run Lisp, so the table is never borrowed meanwhile.
fn remembered(
    table: &RefCell<Option<Map>>,
    key: Value,
    compute: impl FnOnce() -> Result<Value>,
) -> Result<Value> {
    let known = table.borrow().clone().unwrap_or_default();
    if let Some(result) = known.get(&key)? {
        return Ok(result.clone());
    }
    drop(known);
    let result = compute()?;
    let mut known = table.take().unwrap_or_default();
    let inserted = known.insert(key, result.clone());
    table.replace(Some(known));
    inserted.map(|()| result)
}

struct Function<S, F>(S, F);

impl<S: Trace + 'static, F: Fn(&S, &mut [Value]) -> Result<Value> + 'static> Object
    for Function<S, F>
{
    fn class(&self) -> Class {
        JavaClass::AFunction.into()
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        self.1(&self.0, args)
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
    }
}

struct Memoized {
    f: Value,
    /// A lone argument is its own key, in a table apart.
    tables: [RefCell<Option<Map>>; 2],
}

impl Object for Memoized {
    fn class(&self) -> Class {
        JavaClass::AFunction.into()
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        let (table, key) = match &*args {
            [only] => (&self.tables[0], only.clone()),
            all => (&self.tables[1], Value::vector(all.iter().cloned())),
        };
        remembered(table, key, || self.f.call(args))
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.f.trace(tracer);
        self.tables.trace(tracer);
    }

    fn break_cycles(&self) {
        self.tables.iter().for_each(|table| drop(table.take()));
    }
}

struct Composition {
    innermost: Value,
    /// In the order of their calls.
    outer: Vec<Value>,
}

impl Composition {
    fn finish(&self, result: Value) -> Result<Value> {
        self.outer.iter().try_fold(result, |result, f| f.invoke([result]))
    }
}

impl Object for Composition {
    fn class(&self) -> Class {
        JavaClass::AFunction.into()
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        self.finish(self.innermost.call(args)?)
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.innermost.trace(tracer);
        self.outer.trace(tracer);
    }

    fn apply(&self, _: &Value, args: Vec<Value>, more: Value) -> Result<Value> {
        self.finish(self.innermost.apply(args, more)?)
    }
}

struct Partial {
    f: Value,
    leading: Arguments,
}

impl Object for Partial {
    fn class(&self) -> Class {
        JavaClass::AFunction.into()
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        if let [first] = &*self.leading {
            return call_with(&self.f, first.clone(), args);
        }
        let all = self.leading.iter().cloned().chain(args.iter_mut().map(Value::take));
        self.f.call(&mut all.collect::<Arguments>())
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.f.trace(tracer);
        self.leading.trace(tracer);
    }

    fn apply(&self, _: &Value, args: Vec<Value>, more: Value) -> Result<Value> {
        self.f.apply(self.leading.iter().cloned().chain(args).collect(), more)
    }
}
