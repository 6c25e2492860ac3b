//! The functions that ask for a value's class, or about a class.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::left_out::no_class;
use crate::eval::Interpreter;
use crate::value::class::UserType;
use crate::value::error::BadJava;
use crate::value::{Class, JavaClass, Result, Set, Value, print};

natives! { "clojure.core";
    /// The class of `x`, under the name that it has on the JVM. Nil has none.
    ///
    /// (class 1) => java.lang.Long
    "class" fn(x: &Value) -> Option<Class> {
        class_of(x)
    }

    /// The :type in the metadata of `x` or, failing that, its class.
    ///
    /// (type "queen") => java.lang.String
    "type" fn(x: &Value) -> Value {
        let declared = match x.meta()? {
            Value::Nil => None,
            meta => meta.get(&Value::keyword("type"))?.filter(Value::is_truthy),
        };
        declared.unwrap_or_else(|| class_of(x).into())
    }

    /// True when `x` belongs to the class `c`, or to one that descends from it.
    ///
    /// (instance? Number 1/2) => true
    "instance?" fn(c: &Class, x: &Value) -> bool {
        let class = if let Class::User(_) = c { class_of(x) } else { x.class() };
        class.is_some_and(|class| class.is_a(c))
    }

    /// True when `x` is a class.
    "class?" fn(x: &Value) -> bool {
        x.downcast::<Class>().is_some()
    }

    /// `x` itself, if it is nil or an instance of `c`. Anything else is an error.
    "cast" fn(c: &Class, x: Value) -> Value {
        if class_of(&x).is_some_and(|class| !class.is_a(c)) {
            let message = format!("Cannot cast {} to {}", x.class_name(), c.name());
            return Err(BadJava::Cast((&x).into(), c.clone()).throw(JavaClass::ClassCastException, message));
        }
        x
    }

    /// The superclass of `c` and the interfaces that it names itself, or nil if there are none.
    "bases" fn(c: Option<&Class>) -> Value {
        Value::list(c.map(Class::parents).unwrap_or_default().into_iter().map(Value::from)).seq()?
    }

    /// The set of all the classes and interfaces that `class` descends from, or nil.
    "supers" fn(class: Option<&Class>) -> Option<Set> {
        let mut all = Set::default();
        for ancestor in class.map(Class::ancestors).unwrap_or_default() {
            all.insert(ancestor.into())?;
        }
        Some(all).filter(|all| !all.is_empty())
    }

    /// The symbol or string `s`, spelt as the JVM spells it in the name of a class.
    ///
    /// (munge 'safe-rank?) => safe_rank_QMARK_
    "munge" fn(s: &Value) -> Value {
        let spelt = print::munge(&print::to_str(s)?);
        if s.as_symbol().is_some() { Value::symbol(&spelt) } else { spelt.into() }
    }

    /// True when `x` was made by the constructor of a `defrecord`.
    "record?" fn(x: &Value) -> bool {
        x.is_instance(JavaClass::IRecord)
    }
}

#[derive(Default)]
struct FunctionClasses(RefCell<FxHashMap<String, Class>>);

/// On the JVM each function has a class that is named after it. It is made when first asked for.
fn class_of(value: &Value) -> Option<Class> {
    if !matches!(value, Value::Native(_) | Value::Closure(_)) {
        return value.class();
    }
    let classes = Interpreter::current().state::<FunctionClasses>();
    let mut classes = classes.0.borrow_mut();
    let class = classes.entry(print::class_name(value)).or_insert_with_key(|name| {
        Class::User(Rc::new(UserType {
            name: name.clone(),
            fields: Vec::new(),
            mutable_fields: Vec::new(),
            primitive_fields: Vec::new(),
            parents: vec![JavaClass::AFunction.into()],
            methods: RefCell::default(),
            is_trusted: false,
        }))
    });
    Some(class.clone())
}

/// The class with this full name, which may be an array's, such as `[J`.
pub(in crate::library) fn class_named(name: &str) -> Result<Class> {
    let item = name.trim_start_matches('[');
    let dimensions = name.len() - item.len();
    let plain = |name: &str| Interpreter::current().class_called(name);
    let class = match item.strip_prefix('L').and_then(|rest| rest.strip_suffix(';')) {
        _ if dimensions == 0 => plain(name),
        _ if dimensions > super::array::MAX_DIMENSIONS => None,
        Some(item) => plain(item),
        None => (JavaClass::ALL.iter().filter(|class| class.is_primitive()))
            .map(|class| Class::Java(*class))
            .find(|class| class.clone().array().name().strip_prefix('[') == Some(item)),
    };
    let class = class.ok_or_else(|| no_class(name))?;
    Ok((0..dimensions).fold(class, |class, _| class.array()))
}
