//! The errors for a member that a class does not have here.

use crate::value::error::{BadJava, BadType, Lack};
use crate::value::{Class, JavaClass, Thrown, Value};

/// `count` is the number of arguments, if the member is being called.
pub(super) fn no_static(class: &Class, name: &str, count: Option<usize>) -> Thrown {
    let class_name = class.described();
    let message = match count {
        _ if name == "new" => format!("No matching ctor found for {class_name}"),
        Some(count) => {
            format!("No matching method {name} found taking {count} args for {class_name}")
        }
        None => format!("Unable to find static field: {name} in {class_name}"),
    };
    Lack::Static(class.clone(), name.into(), count)
        .throw(JavaClass::IllegalArgumentException, message)
}

/// `args` starts with the object.
pub(super) fn no_method(class: &Class, name: &str, args: &[Value]) -> Thrown {
    let (class_name, count) = (class.described(), args.len().saturating_sub(1));
    let message = match count {
        0 => format!("No matching field found: {name} for {class_name}"),
        _ => format!("No matching method {name} found taking {count} args for {class_name}"),
    };
    if matches!(class, Class::User(own) if count == 0 && own.is_mutable(&Value::keyword(name))) {
        return BadType::HiddenField(name.into())
            .throw(JavaClass::IllegalArgumentException, message);
    }
    let object = args.first().unwrap_or(&Value::Nil).into();
    Lack::Method { class: class.clone(), name: name.into(), object, count }
        .throw(JavaClass::IllegalArgumentException, message)
}

pub(super) fn method_of_nil(name: &str) -> Thrown {
    let message = "Cannot invoke \"Object.getClass()\" because \"target\" is null";
    BadJava::MethodOfNil(name.into()).throw(JavaClass::NullPointerException, message)
}

/// A static member or a constructor, as a program names it.
pub(crate) fn as_written(class: &Class, name: &str) -> String {
    let simple = class.simple_name();
    if name == "new" { format!("{simple}.") } else { format!("{simple}/{name}") }
}
