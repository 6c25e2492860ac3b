//! Declares the members of Java's classes, and finds them.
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

use super::TABLE;
use crate::value::{Class, JavaClass, Native};

macro_rules! members {
    ($($class:ident $(| $other_class:ident)* {$(
        $name:literal $(| $alias:literal)* $kind:ident
        $(fn($($param:ident: $type:ty),* $(; $rest:ident)?) -> $result:ty $body:block)+
    )*})*) => {
        pub(in $crate::library::java) const MEMBERS: &[$crate::library::java::table::Group] = {
            use $crate::library::java::table;
            static GROUPS: &[table::Group] = &[$(table::Group {
                classes: &[$crate::value::JavaClass::$class $(, $crate::value::JavaClass::$other_class)*],
                members: &[$(table::Member {
                    kind: table::Kind::$kind,
                    aliases: &[$($alias),*],
                    native: $crate::value::Native {
                        namespace: stringify!($class),
                        name: $name,
                        doc: "",
                        parameters: concat!($("[", $(stringify!($param), " ",)* $("& ", stringify!($rest),)? "]"),+),
                        run: |native, args| {
                            $(if let [$($param,)* $($rest @ ..)?] = args {
                                $(let $param = <$type as $crate::value::FromValue>::from_value($param)?;)*
                                let result: $result = $body;
                                return Ok($crate::value::Value::from(result));
                            })+
                            Err(native.wrong_arity(args.len()))
                        },
                    },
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
pub(super) enum Kind {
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
    fn accepts(&self, count: usize) -> bool {
        self.native.arglists().iter().any(|names| match names.iter().position(|name| name == "&") {
            Some(required) => count >= required,
            None => count == names.len(),
        })
    }
}

/// The members of `class`, each with the class that declares it. Only methods are inherited.
pub(super) fn members_of(class: &Class) -> impl Iterator<Item = (JavaClass, &'static Member)> {
    TABLE.iter().copied().flatten().flat_map(move |group| {
        let owners = group.classes.iter().filter(move |owner| class.is_a(&Class::Java(**owner)));
        owners.flat_map(move |&owner| {
            let is_own = *class == Class::Java(owner);
            let members = group.members.iter();
            members.filter(move |it| is_own || it.kind == Kind::Method).map(move |it| (owner, it))
        })
    })
}

/// The nearest member of that kind and name, which takes `count` arguments if that is given.
pub(super) fn find(
    class: &Class,
    kind: Kind,
    name: &str,
    count: Option<usize>,
) -> Option<&'static Native> {
    members_of(class)
        .filter(|(_, member)| member.kind == kind && member.names().any(|own| own == name))
        .filter(|(_, member)| count.is_none_or(|count| member.accepts(count)))
        .reduce(|best, next| if next.0.is_a(best.0) { next } else { best })
        .map(|(_, member)| &member.native)
}
