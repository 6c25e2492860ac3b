//! The class of a value: one of the JVM's, an array's, or a type of the program's own.

mod absent;
mod java;

use std::rc::Rc;

pub(crate) use java::JavaClass;

pub(crate) use super::user_type::UserType;
use super::{FromValue, Object, Operation, Result, Value, number};
use crate::value::Expected;

pub(crate) struct ArrayType {
    /// As the JVM spells it, such as `[J`.
    name: String,
    pub(crate) component: Class,
}

#[derive(Clone)]
pub(crate) enum Class {
    Java(JavaClass),
    User(Rc<UserType>),
    Array(Rc<ArrayType>),
}

impl Class {
    /// The class of the arrays that hold this class.
    pub(crate) fn array(self) -> Class {
        let name = match &self {
            Class::Java(JavaClass::PrimitiveBoolean) => "[Z".into(),
            Class::Java(JavaClass::PrimitiveLong) => "[J".into(),
            Class::Java(class) if class.is_primitive() => {
                format!("[{}", class.name()[..1].to_uppercase())
            }
            Class::Array(array) => format!("[{}", array.name),
            other => format!("[L{};", other.name()),
        };
        Class::Array(Rc::new(ArrayType { name, component: self }))
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Class::Java(class) => class.name(),
            Class::User(class) => &class.name,
            Class::Array(class) => &class.name,
        }
    }

    /// The name with neither package nor outer class.
    pub(crate) fn simple_name(&self) -> &str {
        self.name().rsplit(['.', '$']).next().unwrap_or_default()
    }

    /// The superclass, which an interface lacks, and then the interfaces.
    pub(crate) fn parents(&self) -> Vec<Class> {
        let java = |parents: &[JavaClass]| parents.iter().copied().map(Class::Java).collect();
        match self {
            Class::Java(class) => java(class.parents()),
            Class::User(class) => class.parents.clone(),
            Class::Array(_) => {
                java(&[JavaClass::Object, JavaClass::Cloneable, JavaClass::Serializable])
            }
        }
    }

    /// All that the class descends from, superclasses first. Some may come twice.
    pub(crate) fn ancestors(&self) -> Vec<Class> {
        let lineage = |parent: &Class| [vec![parent.clone()], parent.ancestors()].concat();
        self.parents().iter().flat_map(lineage).collect()
    }

    pub(crate) fn is_interface(&self) -> bool {
        match self {
            Class::Java(class) => class.is_interface(),
            _ => self.parents().first().is_none_or(Class::is_interface),
        }
    }

    #[inline]
    pub(crate) fn is_a(&self, other: &Class) -> bool {
        match (self, other) {
            (Class::Java(class), Class::Java(other)) => class.is_a(*other),
            _ => self.is_made_from(other),
        }
    }

    fn is_made_from(&self, other: &Class) -> bool {
        match (self, other) {
            (Class::Java(_), _) => false,
            (_, Class::Java(JavaClass::Object)) => true,
            (Class::User(class), _) => {
                self == other || class.parents.iter().any(|parent| parent.is_a(other))
            }
            (Class::Array(array), Class::Array(other)) => array.component.is_a(&other.component),
            (Class::Array(_), _) => {
                matches!(other, Class::Java(JavaClass::Cloneable | JavaClass::Serializable))
            }
        }
    }

    /// What `pr` prints. For an array, that is the items' class and the number of dimensions.
    fn printed(&self) -> String {
        let (mut class, mut dimensions) = (self, 0);
        while let Class::Array(array) = class {
            (class, dimensions) = (&array.component, dimensions + 1);
        }
        match dimensions {
            1..=9 => format!("{}/{dimensions}", class.name()),
            _ => self.name().to_owned(),
        }
    }

    /// What `str` gives.
    pub(crate) fn described(&self) -> String {
        match self {
            Class::Java(class) if class.is_primitive() => class.name().to_owned(),
            _ if self.is_interface() => format!("interface {}", self.name()),
            _ => format!("class {}", self.name()),
        }
    }
}

impl PartialEq for Class {
    #[inline]
    fn eq(&self, other: &Class) -> bool {
        match (self, other) {
            (Class::Java(a), Class::Java(b)) => a == b,
            (Class::User(a), Class::User(b)) => Rc::ptr_eq(a, b),
            (Class::Array(a), Class::Array(b)) => a.name == b.name,
            _ => false,
        }
    }
}

impl From<Class> for Value {
    fn from(class: Class) -> Value {
        Value::object(class)
    }
}

impl<'a> FromValue<'a> for &'a Class {
    fn from_value(argument: &'a mut Value) -> Result<&'a Class> {
        argument.downcast().ok_or_else(|| argument.is_not(Expected::Class))
    }
}

impl From<JavaClass> for Class {
    fn from(class: JavaClass) -> Class {
        Class::Java(class)
    }
}

impl Object for Class {
    fn class(&self) -> Class {
        JavaClass::Class.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(Ok(match (operation, args) {
            (Operation::Equiv, [other]) => (other.downcast::<Class>() == Some(self)).into(),
            (Operation::Hash, _) => super::hash::java_string(self.name().encode_utf16()).into(),
            (Operation::Print, _) => self.printed().into(),
            (Operation::ToString, _) => self.described().into(),
            _ => return None,
        }))
    }
}

impl Value {
    /// The value's class. Only nil has none.
    pub(crate) fn class(&self) -> Option<Class> {
        Some(Class::Java(match self {
            Value::Nil => return None,
            Value::False | Value::True => JavaClass::Boolean,
            Value::Char(_) => JavaClass::Character,
            Value::Str(_) => JavaClass::String,
            Value::Keyword(_) => JavaClass::Keyword,
            Value::Symbol(_) => JavaClass::Symbol,
            Value::EmptyList => JavaClass::EmptyList,
            Value::Cons(cell) => cell.class(),
            Value::Lazy(lazy) => lazy.class(),
            Value::View(view) => view.class(),
            Value::Vector(vector) => vector.class(),
            Value::Map(map) => return Some(map.class()),
            Value::Set(set) => set.class(),
            Value::Native(_) | Value::Closure(_) => JavaClass::AFunction,
            Value::Reduced(_) => JavaClass::Reduced,
            Value::Object(object) => return Some(object.class()),
            _ => number::class_of(self),
        }))
    }

    /// The class's full name, or "nil".
    pub(crate) fn class_name(&self) -> String {
        self.class().map_or("nil".into(), |class| class.name().to_owned())
    }

    pub(crate) fn is_instance(&self, class: JavaClass) -> bool {
        self.class().is_some_and(|own| own.is_a(&class.into()))
    }
}
