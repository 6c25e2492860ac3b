//! The macros that interop forms expand through. Each puts the member itself into the code.

use super::advice;
use super::call_site::CallSite;
use super::table::{self, Kind};
use crate::value::{Class, Exception, JavaClass, Result, Symbol, Thrown, Value, print};

natives! { "falken.internal";
    /// What `(. target member args…)` stands for. A class as the target means a static member.
    "dot*" fn(whole: &Value, _env: &Value; parts) -> Value {
        let [target, member, args @ ..] = parts else { return Err(malformed(whole)) };
        let mut call = if member.is_seq() { member.to_vec()? } else { vec![member.clone()] };
        call.extend_from_slice(args);
        let [Value::Symbol(name), args @ ..] = &call[..] else { return Err(malformed(whole)) };
        match target.downcast::<Class>() {
            Some(class) => static_use(class, name.name(), args)?,
            None => instance_use(target.clone(), name.name(), args),
        }
    }

    /// What `(new class args…)` stands for.
    "new*" fn(whole: &Value, _env: &Value; parts) -> Value {
        let [class, args @ ..] = parts else { return Err(malformed(whole)) };
        let class = class.downcast::<Class>().ok_or_else(|| class.is_not("a class"))?;
        static_use(class, "new", args)?
    }

    /// What the symbol `Class/member` stands for: a field's value, or a method as a function.
    "member*" fn(_whole: &Value, _env: &Value, class: &Class, member: &Symbol) -> Value {
        let name = member.name();
        quoted(match (name.strip_prefix('.'), field(class, name)?) {
            (Some(method), _) => CallSite::function(method),
            (_, Some(value)) => value,
            _ => static_function(class, name, None)
                .ok_or_else(|| advice::no_static(class, name, None))?,
        })
    }
}

fn static_use(class: &Class, name: &str, args: &[Value]) -> Result<Value> {
    if let Some(function) = static_function(class, name, Some(args.len())) {
        return Ok(call(function, args));
    }
    if args.is_empty()
        && let Some(value) = field(class, name.trim_start_matches('-'))?
    {
        return Ok(quoted(value));
    }
    // In `(.getName String)` the class is the object.
    match table::find(&JavaClass::Class.into(), Kind::Method, name, Some(args.len() + 1)) {
        Some(_) => Ok(instance_use(quoted(class.clone().into()), name, args)),
        None => Err(advice::no_static(class, name, Some(args.len()))),
    }
}

fn static_function(class: &Class, name: &str, count: Option<usize>) -> Option<Value> {
    table::find(class, Kind::Static, name, count).map(Value::Native)
}

fn field(class: &Class, name: &str) -> Result<Option<Value>> {
    table::find(class, Kind::Field, name, None).map(|field| field.call(&mut [])).transpose()
}

fn instance_use(target: Value, name: &str, args: &[Value]) -> Value {
    call(CallSite::function(name), &[&[target], args].concat())
}

fn call(function: Value, args: &[Value]) -> Value {
    Value::list([function].into_iter().chain(args.iter().cloned()))
}

fn quoted(value: Value) -> Value {
    Value::list([Value::symbol("quote"), value])
}

fn malformed(form: &Value) -> Thrown {
    let message = "Malformed member expression, expecting (. target member ...)";
    Exception::new(JavaClass::IllegalArgumentException, message)
        .explained(format!("{} lacks an object or the name of a method", print::brief(form)))
        .with_hint("a method call looks like (.toUpperCase \"queen\").")
        .throw()
}
