//! Finds a member of a class, in the list of all the groups of members.

use super::table::{Group, Kind, Member};
use super::{
    array, collections, concurrent, constants, exceptions, iterator, mutable, numbers, object,
    references, system, text, thread, time,
};
use crate::value::{Class, JavaClass, Native};

#[rustfmt::skip]
const TABLE: &[&[Group]] = &[
    array::members::MEMBERS,
    collections::MEMBERS,
    concurrent::cells::MEMBERS,
    concurrent::executor::MEMBERS,
    concurrent::gates::MEMBERS,
    constants::MEMBERS,
    exceptions::MEMBERS,
    iterator::MEMBERS,
    mutable::list::MEMBERS,
    mutable::algorithms::MEMBERS,
    mutable::bit_set::MEMBERS,
    mutable::entry::MEMBERS,
    mutable::list_iterator::MEMBERS,
    mutable::heap::MEMBERS,
    mutable::maps::MEMBERS,
    mutable::shared::MEMBERS,
    mutable::sorted::MEMBERS,
    mutable::view::MEMBERS,
    object::MEMBERS,
    references::MEMBERS,
    system::MEMBERS,
    numbers::math::MEMBERS,
    numbers::integers::MEMBERS,
    numbers::floating::MEMBERS,
    numbers::big_integer::MEMBERS,
    numbers::big_decimal::MEMBERS,
    numbers::random::MEMBERS,
    text::base64::MEMBERS,
    text::builder::MEMBERS,
    text::character::MEMBERS,
    text::decimal_format::MEMBERS,
    text::digest::MEMBERS,
    text::file::MEMBERS,
    text::joiner::MEMBERS,
    text::resource::MEMBERS,
    text::scanner::MEMBERS,
    text::locale::MEMBERS,
    text::regex::MEMBERS,
    text::streams::MEMBERS,
    text::string::MEMBERS,
    text::tagged::MEMBERS,
    text::tokenizer::MEMBERS,
    thread::MEMBERS,
    time::adjusters::MEMBERS,
    time::amount::MEMBERS,
    time::field::MEMBERS,
    time::format::MEMBERS,
    time::members::MEMBERS,
    time::old_format::MEMBERS,
    time::zone::MEMBERS,
    time::zoned::MEMBERS,
];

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

/// The kind and the name of each member of `class`.
pub(crate) fn member_names(class: &Class) -> impl Iterator<Item = (Kind, &'static str)> {
    members_of(class).flat_map(|(_, member)| member.names().map(|name| (member.kind, name)))
}

/// The names that may follow `Class/`.
#[cfg(feature = "tools")]
pub(crate) fn static_names(class: &Class) -> Vec<&'static str> {
    let members = members_of(class).map(|(_, member)| member);
    members
        .filter(|it| it.kind != Kind::Method)
        .flat_map(Member::names)
        .chain(constants::names(class))
        .collect()
}
