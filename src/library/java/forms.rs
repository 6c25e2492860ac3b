//! The macros that interop forms expand through. Each puts the member itself into the code.

use super::call_site::CallSite;
use super::constants::Constant;
use super::lookup;
use super::table::Kind;
use super::{accessor, advice, exceptions, left_out};
use crate::library::sequences::function;
use crate::value::error::{BadJava, BadType};
use crate::value::{Class, Expected, JavaClass, Result, Symbol, Thrown, Value};

natives! { "falken.internal";
    /// What `(. target member args…)` stands for. A class as the target means a static member.
    "dot*" fn(whole: &Value, _env: &Value, is_in_type: bool; parts) -> Value {
        let [target, member, args @ ..] = parts else { return Err(malformed(whole)) };
        let mut written = if member.is_seq() { member.to_vec()? } else { vec![member.clone()] };
        written.extend_from_slice(args);
        let [Value::Symbol(name), args @ ..] = &written[..] else { return Err(malformed(whole)) };
        match target.downcast::<Class>() {
            Some(class) => static_use(class, name.name(), args)?,
            None => {
                let method = CallSite::function(name.name(), is_in_type);
                let internal = |name: &str, args: &[Value]| call(Value::symbol(&format!("falken.internal/{name}")), args);
                match (name.name(), args) {
                    ("remove", [which]) => internal("remove-boxed", &[Value::quoted(method), target.clone(), which.clone()]),
                    ("size" | "indexOf" | "lastIndexOf" | "nextInt", _) => {
                        internal("primitive-int", &[instance_use(target.clone(), method, args)])
                    }
                    _ => instance_use(target.clone(), method, args),
                }
            }
        }
    }

    /// What `(new class args…)` stands for.
    "new*" fn(whole: &Value, _env: &Value; parts) -> Value {
        let [class, args @ ..] = parts else { return Err(malformed(whole)) };
        let class = class.downcast::<Class>().ok_or_else(|| class.is_not(Expected::Class))?;
        static_use(class, "new", args)?
    }

    /// What `(set! place value)` stands for, where the place is a field.
    "set-place*" fn(_whole: &Value, _env: &Value, place: &Value, value: Value) -> Value {
        let (object, name) = assigned_field(place)?;
        let field = Value::keyword(name.trim_start_matches('-'));
        call(Value::symbol("falken.internal/set-field!"), &[object, field, value])
    }

    /// What the symbol `Class/member` stands for: a field's value, or a method as a function.
    "member*" fn(_whole: &Value, _env: &Value, class: &Class, member: &Symbol) -> Value {
        let name = member.name();
        if class.is_absent() && !name.starts_with(['.', '1', '2', '3']) {
            return Ok(lacking(format!("class `{}`", class.name()), &[]));
        }
        Value::quoted(match (name.strip_prefix('.'), field(class, name)?) {
            (Some(method), _) => CallSite::function(method, false),
            (_, Some(value)) => value,
            // `String/2` is the class of an array with two dimensions.
            _ if matches!(name.as_bytes(), [b'1'..=b'9']) => {
                (b'0'..name.as_bytes()[0]).fold(class.clone(), |class, _| class.array()).into()
            }
            _ => match (static_function(class, name, None), left_out::arities_on_jvm(class, name)) {
                (Some(function), _) => function,
                (None, Some(arities)) => {
                    let what = format!("`{}`", advice::as_written(class, name));
                    if arities.is_empty() {
                        return Ok(lacking(what, &[]));
                    }
                    function(move |_| Err(left_out::lacking(&what)))
                }
                (None, None) => return Err(advice::no_static(class, name, None)),
            },
        })
    }
}

/// The object and the name in a form that reads a field.
fn assigned_field(place: &Value) -> Result<(Value, String)> {
    let class = JavaClass::IllegalArgumentException;
    match &place.to_vec()?[..] {
        [Value::Symbol(head), object, Value::Keyword(field)] if head.name() == "mutable-field" => {
            Ok((object.clone(), field.name().into()))
        }
        [Value::Symbol(_), _, Value::Keyword(field)]
        | [Value::Keyword(field), Value::Symbol(_)] => {
            let message = format!("Cannot assign to non-mutable: {}", field.name());
            Err(BadType::FixedField(field.name().into()).throw(class, message))
        }
        [dot, object, Value::Symbol(field)] if dot.is_symbol(".") => {
            Ok((object.clone(), field.name().into()))
        }
        [Value::Symbol(field), object] if field.name().starts_with('.') => {
            Ok((object.clone(), field.name()[1..].into()))
        }
        _ => Err(BadJava::SetPlace(place.into()).throw(class, "Invalid assignment target")),
    }
}

fn static_use(class: &Class, name: &str, args: &[Value]) -> Result<Value> {
    if class.is_absent() {
        return Ok(lacking(format!("class `{}`", class.name()), args));
    }
    if let Some(function) = static_function(class, name, Some(args.len())) {
        return Ok(call(Value::quoted(function), args));
    }
    if args.is_empty()
        && let Some(value) = field(class, name.trim_start_matches('-'))?
    {
        return Ok(Value::quoted(value));
    }
    if left_out::arities_on_jvm(class, name.trim_start_matches('-')).is_some_and(|arities| {
        arities.contains(&args.len()) || arities.is_empty() && args.is_empty()
    }) {
        let mut what = format!("`{}`", advice::as_written(class, name));
        if static_function(class, name, None).is_some() {
            let plural = if args.len() == 1 { "" } else { "s" };
            what += &format!(" with {} argument{plural}", args.len());
        }
        return Ok(lacking(what, args));
    }
    // In `(.getName String)` the class is the object.
    match lookup::find(&JavaClass::Class.into(), Kind::Method, name, Some(args.len() + 1)) {
        Some(_) => Ok(instance_use(
            Value::quoted(class.clone().into()),
            CallSite::function(name, false),
            args,
        )),
        None => Err(advice::no_static(class, name, Some(args.len()))),
    }
}

/// Code that fails when it runs. The arguments stay in it, so that their mistakes are still found.
fn lacking(what: String, args: &[Value]) -> Value {
    call(Value::symbol("falken.internal/lacking"), &[&[what.into()], args].concat())
}

fn static_function(class: &Class, name: &str, count: Option<usize>) -> Option<Value> {
    match class {
        Class::User(class) => accessor::static_function(class, name, count),
        Class::Java(class) if name == "new" && class.is_a(JavaClass::Throwable) => {
            exceptions::constructor(*class, count)
        }
        _ => lookup::find(class, Kind::Static, name, count).map(Value::Native),
    }
}

fn field(class: &Class, name: &str) -> Result<Option<Value>> {
    let field = lookup::find(class, Kind::Field, name, None).map(|field| field.call(&mut []));
    Ok(field.transpose()?.or_else(|| Constant::named(class, name)))
}

fn instance_use(target: Value, method: Value, args: &[Value]) -> Value {
    call(Value::quoted(method), &[&[target], args].concat())
}

fn call(function: Value, args: &[Value]) -> Value {
    Value::list([function].into_iter().chain(args.iter().cloned()))
}

fn malformed(form: &Value) -> Thrown {
    let message = "Malformed member expression, expecting (. target member ...)";
    BadJava::MemberForm(form.into()).throw(JavaClass::IllegalArgumentException, message)
}
