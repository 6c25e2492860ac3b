//! The JVM's classes, by name and ancestry, and the types that programs define.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Object, Operation, Result, Value, number};

macro_rules! classes {
    ($($id:ident $name:literal [$($parent:ident)*])*) => {
        /// A class or interface that falken knows by its JVM name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum JavaClass { $($id,)* }

        impl JavaClass {
            pub(crate) const ALL: &[JavaClass] = &[$(JavaClass::$id,)*];

            pub(crate) fn name(self) -> &'static str {
                match self { $(JavaClass::$id => $name,)* }
            }

            /// The superclass, which an interface lacks, and then the interfaces.
            pub(crate) fn parents(self) -> &'static [JavaClass] {
                match self { $(JavaClass::$id => &[$(JavaClass::$parent),*],)* }
            }

            pub(crate) fn named(name: &str) -> Option<JavaClass> {
                match name { $($name => Some(JavaClass::$id),)* _ => None }
            }
        }
    };
}

classes! {
    Object "java.lang.Object" []
    Comparable "java.lang.Comparable" []
    CharSequence "java.lang.CharSequence" []
    Class "java.lang.Class" [Object]
    Boolean "java.lang.Boolean" [Object Comparable]
    Character "java.lang.Character" [Object Comparable]
    String "java.lang.String" [Object Comparable CharSequence]
    Pattern "java.util.regex.Pattern" [Object]

    Number "java.lang.Number" [Object]
    Long "java.lang.Long" [Number Comparable]
    Integer "java.lang.Integer" [Number Comparable]
    Short "java.lang.Short" [Number Comparable]
    Byte "java.lang.Byte" [Number Comparable]
    Double "java.lang.Double" [Number Comparable]
    Float "java.lang.Float" [Number Comparable]
    BigInt "clojure.lang.BigInt" [Number]
    BigInteger "java.math.BigInteger" [Number Comparable]
    BigDecimal "java.math.BigDecimal" [Number Comparable]
    Ratio "clojure.lang.Ratio" [Number Comparable]
    MathContext "java.math.MathContext" [Object]
    RoundingMode "java.math.RoundingMode" [Object Comparable]
    Random "java.util.Random" [Object]

    IFn "clojure.lang.IFn" []
    Fn "clojure.lang.Fn" []
    AFunction "clojure.lang.AFunction" [Object IFn Fn]
    Keyword "clojure.lang.Keyword" [Object IFn Comparable]
    Symbol "clojure.lang.Symbol" [Object IFn Comparable]
    Var "clojure.lang.Var" [Object IFn]
    Unbound "clojure.lang.Var$Unbound" [Object IFn]
    Namespace "clojure.lang.Namespace" [Object]
    Reduced "clojure.lang.Reduced" [Object]

    Sequential "clojure.lang.Sequential" []
    ISeq "clojure.lang.ISeq" []
    ASeq "clojure.lang.ASeq" [Object ISeq Sequential]
    EmptyList "clojure.lang.PersistentList$EmptyList" [Object ISeq Sequential]
    PersistentList "clojure.lang.PersistentList" [ASeq]
    Cons "clojure.lang.Cons" [ASeq]
    ChunkedCons "clojure.lang.ChunkedCons" [ASeq]
    ArraySeq "clojure.lang.ArraySeq" [ASeq]
    StringSeq "clojure.lang.StringSeq" [ASeq]
    LongRange "clojure.lang.LongRange" [ASeq]
    VectorSeq "clojure.lang.PersistentVector$ChunkedSeq" [ASeq]
    SubVectorSeq "clojure.lang.APersistentVector$Seq" [ASeq]
    ReversedVectorSeq "clojure.lang.APersistentVector$RSeq" [ASeq]
    ArrayMapSeq "clojure.lang.PersistentArrayMap$Seq" [ASeq]
    HashMapSeq "clojure.lang.PersistentHashMap$NodeSeq" [ASeq]
    TreeMapSeq "clojure.lang.PersistentTreeMap$Seq" [ASeq]
    KeySeq "clojure.lang.APersistentMap$KeySeq" [ASeq]
    LazySeq "clojure.lang.LazySeq" [Object ISeq Sequential]
    PersistentVector "clojure.lang.PersistentVector" [Object Sequential IFn Comparable]
    SubVector "clojure.lang.APersistentVector$SubVector" [Object Sequential IFn Comparable]
    MapEntry "clojure.lang.MapEntry" [Object Sequential IFn Comparable]
    PersistentArrayMap "clojure.lang.PersistentArrayMap" [Object IFn]
    PersistentHashMap "clojure.lang.PersistentHashMap" [Object IFn]
    PersistentTreeMap "clojure.lang.PersistentTreeMap" [Object IFn]
    PersistentHashSet "clojure.lang.PersistentHashSet" [Object IFn]
    PersistentTreeSet "clojure.lang.PersistentTreeSet" [Object IFn]

    Throwable "java.lang.Throwable" [Object]
    Error "java.lang.Error" [Throwable]
    IllegalAccessError "java.lang.IllegalAccessError" [Error]
    AssertionError "java.lang.AssertionError" [Error]
    StackOverflowError "java.lang.StackOverflowError" [Error]
    OutOfMemoryError "java.lang.OutOfMemoryError" [Error]
    Exception "java.lang.Exception" [Throwable]
    ClassNotFoundException "java.lang.ClassNotFoundException" [Exception]
    IOException "java.io.IOException" [Exception]
    FileNotFoundException "java.io.FileNotFoundException" [IOException]
    RuntimeException "java.lang.RuntimeException" [Exception]
    ArithmeticException "java.lang.ArithmeticException" [RuntimeException]
    ClassCastException "java.lang.ClassCastException" [RuntimeException]
    IllegalArgumentException "java.lang.IllegalArgumentException" [RuntimeException]
    NumberFormatException "java.lang.NumberFormatException" [IllegalArgumentException]
    ArityException "clojure.lang.ArityException" [IllegalArgumentException]
    IllegalStateException "java.lang.IllegalStateException" [RuntimeException]
    IndexOutOfBoundsException "java.lang.IndexOutOfBoundsException" [RuntimeException]
    StringIndexOutOfBoundsException "java.lang.StringIndexOutOfBoundsException" [IndexOutOfBoundsException]
    ArrayIndexOutOfBoundsException "java.lang.ArrayIndexOutOfBoundsException" [IndexOutOfBoundsException]
    NullPointerException "java.lang.NullPointerException" [RuntimeException]
    SecurityException "java.lang.SecurityException" [RuntimeException]
    UnsupportedOperationException "java.lang.UnsupportedOperationException" [RuntimeException]
    ExceptionInfo "clojure.lang.ExceptionInfo" [RuntimeException]
    CompilerException "clojure.lang.Compiler$CompilerException" [RuntimeException]
}

impl JavaClass {
    /// Whether this is `other` or descends from it.
    pub(crate) fn is_a(self, other: JavaClass) -> bool {
        self == other
            || other == JavaClass::Object
            || self.parents().iter().any(|parent| parent.is_a(other))
    }

    /// The class that every namespace knows as `name`, with no import.
    pub(crate) fn imported_by_default(name: &str) -> Option<JavaClass> {
        match name {
            "BigInteger" => Some(JavaClass::BigInteger),
            "BigDecimal" => Some(JavaClass::BigDecimal),
            _ => JavaClass::named(&format!("java.lang.{name}")),
        }
    }
}

/// A type made by `defrecord`, `deftype`, `reify` or `defprotocol`.
pub(crate) struct UserType {
    /// The full name, such as `user.Point`.
    pub(crate) name: String,
    /// Keywords.
    pub(crate) fields: Vec<Value>,
    pub(crate) parents: Vec<Class>,
    pub(crate) methods: RefCell<FxHashMap<String, Value>>,
}

impl UserType {
    #[inline]
    pub(crate) fn field_index(&self, key: &Value) -> Option<usize> {
        let Value::Keyword(key) = key else { return None };
        self.fields.iter().position(|field| matches!(field, Value::Keyword(field) if field == key))
    }
}

#[derive(Clone)]
pub(crate) enum Class {
    Java(JavaClass),
    User(Rc<UserType>),
}

impl Class {
    pub(crate) fn name(&self) -> &str {
        match self {
            Class::Java(class) => class.name(),
            Class::User(class) => &class.name,
        }
    }

    /// The name with neither package nor outer class.
    pub(crate) fn simple_name(&self) -> &str {
        self.name().rsplit(['.', '$']).next().unwrap_or_default()
    }

    pub(crate) fn is_a(&self, other: &Class) -> bool {
        match (self, other) {
            (Class::Java(class), Class::Java(other)) => class.is_a(*other),
            (Class::Java(_), Class::User(_)) => false,
            (Class::User(_), Class::Java(JavaClass::Object)) => true,
            (Class::User(class), _) => {
                self == other || class.parents.iter().any(|parent| parent.is_a(other))
            }
        }
    }
}

impl PartialEq for Class {
    fn eq(&self, other: &Class) -> bool {
        match (self, other) {
            (Class::Java(a), Class::Java(b)) => a == b,
            (Class::User(a), Class::User(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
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
            (Operation::Print, _) => self.name().into(),
            (Operation::ToString, _) => format!("class {}", self.name()).into(),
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
