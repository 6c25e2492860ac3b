//! Declares the members of Java's classes.
//!
//! ```text
//! members! {
//!     Math | StrictMath {
//!         "PI" Field fn() -> f64 { std::f64::consts::PI }
//!         "sqrt" Static fn(x: f64) -> f64 { x.sqrt() }
//!     }
//!     String {
//!         "new" Static fn() -> &str { "" }
//!                      fn(text: Text) -> Text { text }
//!         "length" Method fn(this: &Text) -> usize { this.len() }
//!         "trim" | "strip" Method fn(this: &str) -> &str { this.trim() }
//!     }
//! }
//! ```
//!
//! This makes the constant `MEMBERS`. A group is headed by its variants of `JavaClass`, and a class
//! may have groups in several files. The `fn`s are those of `natives!`, one for each number of
//! arguments. A constructor is the static `new`. A method's first parameter is the object, and the
//! method serves all that descend from its class, unless a nearer class has one of that name too.

use crate::value::{JavaClass, Native};

macro_rules! members {
    ($($class:ident $(| $other_class:ident)* {$(
        $name:literal $(| $alias:literal)* $kind:ident
        $(fn $parameters:tt -> $result:ty $body:block)+
    )*})*) => {
        pub(in $crate::library::java) const MEMBERS: &[$crate::library::java::table::Group] = {
            use $crate::library::java::table;
            static GROUPS: &[table::Group] = &[$(table::Group {
                classes: &[$crate::value::JavaClass::$class $(, $crate::value::JavaClass::$other_class)*],
                members: &[$(table::Member {
                    kind: table::Kind::$kind,
                    aliases: &[$($alias),*],
                    native: native!(stringify!($class), $name, "", $($parameters $result $body)+),
                },)*],
            },)*];
            GROUPS
        };
    };
}

pub(super) struct Group {
    pub(super) classes: &'static [JavaClass],
    pub(super) members: &'static [Member],
}

pub(super) struct Member {
    pub(super) kind: Kind,
    pub(super) aliases: &'static [&'static str],
    pub(super) native: Native,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A static field. It is read once, as the form is compiled.
    Field,
    Static,
    Method,
}

impl Member {
    pub(super) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.aliases.iter().copied().chain([self.native.name])
    }

    /// Whether it takes `count` arguments, a method's object among them.
    pub(super) fn accepts(&self, count: usize) -> bool {
        self.native.arglists().iter().any(|names| match names.iter().position(|name| name == "&") {
            Some(required) => count >= required,
            None => count == names.len(),
        })
    }
}
