//! What `doc` says of a Java class or member.

use std::collections::BTreeSet;

use super::lookup::members_of;
use super::table::{Kind, Member};
use crate::eval::Interpreter;
use crate::value::{Class, JavaClass, Symbol};

natives! { "falken.internal";
    /// The lines that describe the class or member that `name` stands for, or nil.
    "java-doc" fn(name: &Symbol) -> Option<String> {
        let lisp = Interpreter::current();
        let here = lisp.current_namespace()?;
        let own = name.name().strip_suffix('.').unwrap_or(name.name());
        match (name.namespace(), own.strip_prefix('.')) {
            (None, None) => lisp.find_class(&here, own).and_then(|class| of_class(&class)),
            (None, Some(method)) => of_member(JavaClass::ALL.iter().map(|it| Class::Java(*it)), method, true),
            (Some(class), method) => {
                of_member(lisp.find_class(&here, class).into_iter(), method.unwrap_or(own), method.is_some())
            }
        }
    }
}

fn of_class(class: &Class) -> Option<String> {
    if class.is_absent() {
        return Some(format!("{}\n  A Java class that falken lacks.", class.name()));
    }
    let Class::Java(_) = class else { return None };
    let written = |(_, member): (JavaClass, &'static Member)| {
        member.names().map(move |name| {
            format!("{}{name}", if member.kind == Kind::Method { '.' } else { '/' })
        })
    };
    let mut text = format!("{}\n  A Java class. falken has these members of it:", class.name());
    let names: BTreeSet<String> = members_of(class).flat_map(written).collect();
    for row in Vec::from_iter(names).chunks(5) {
        text += &format!("\n  {}", row.join(" "));
    }
    Some(text)
}

fn of_member(classes: impl Iterator<Item = Class>, name: &str, is_method: bool) -> Option<String> {
    let mut uses = BTreeSet::new();
    for (owner, member) in classes.flat_map(|class| Vec::from_iter(members_of(&class))) {
        if (member.kind == Kind::Method) != is_method || member.names().all(|own| own != name) {
            continue;
        }
        let owner = Class::Java(owner);
        let owner = owner.simple_name();
        uses.extend(member.native.arglists().iter().map(|parameters| match member.kind {
            Kind::Field => format!("{owner}/{name}"),
            Kind::Static => {
                format!("({})", [&[format!("{owner}/{name}")], &parameters[..]].concat().join(" "))
            }
            Kind::Method => format!("(.{name} ^{owner} {})", parameters.join(" ")),
        }));
    }
    let lines = Vec::from_iter(uses).join("\n");
    (!lines.is_empty()).then(|| {
        format!("{lines}\n  A member of a Java class. Java's own documentation describes it.")
    })
}
