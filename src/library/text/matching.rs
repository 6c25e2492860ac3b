//! `re-find` and its relatives, and the matcher that steps through a text.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use super::argument::Chars;
use crate::value::error::BadText;
use crate::value::regex::{Extent, Groups, Pattern, whole};
use crate::value::seq::Step;
use crate::value::{
    Class, Expected, FromValue, JavaClass, LazySeq, Object, Operation, Result, Text, Value,
};

pub(in crate::library) struct Matcher {
    pub(in crate::library) pattern: Pattern,
    pub(in crate::library) text: Text,
    /// The byte at which the next search starts.
    position: Cell<usize>,
    last: RefCell<Option<Groups>>,
    /// The byte up to which the text has been handed out with its matches replaced.
    replaced: Cell<usize>,
    /// The byte and the index that were last converted, from which the next are counted.
    landmark: Cell<(usize, usize)>,
}

impl Matcher {
    pub(in crate::library) fn new(pattern: &Pattern, text: Text) -> Matcher {
        let (position, last, replaced, landmark) = Default::default();
        Matcher { pattern: pattern.clone(), text, position, last, replaced, landmark }
    }

    /// The index of what starts at the byte `offset`.
    pub(in crate::library) fn index_at(&self, offset: usize) -> usize {
        if self.text.is_ascii() {
            return offset;
        }
        let (byte, index) = self.landmark.get();
        let between = self.text.as_str().get(byte.min(offset)..byte.max(offset));
        let units = Text::new(between.unwrap_or_default()).len();
        let index = if offset < byte { index - units } else { index + units };
        self.landmark.set((offset, index));
        index
    }

    /// The byte at which `index` starts, if that is within the text.
    pub(in crate::library) fn offset_of(&self, index: usize) -> Option<usize> {
        let (byte, known) = self.landmark.get();
        let bytes = self.text.slice(known.min(index)..known.max(index))?.as_str().len();
        let offset = if index < known { byte.checked_sub(bytes)? } else { byte + bytes };
        let offset = self.text.as_str().ceil_char_boundary(offset);
        self.index_at(offset);
        Some(offset)
    }

    pub(in crate::library) fn restart_at(&self, position: usize) {
        self.position.set(position);
        self.last.take();
        self.replaced.take();
    }

    /// The text since the match that was replaced before, and what replaces the last match.
    pub(in crate::library) fn replace_last(&self, template: &str) -> Result<String> {
        let (groups, text) = (self.groups()?, self.text.as_str());
        let mut result =
            text.get(self.replaced.get()..whole(&groups).start).unwrap_or_default().into();
        super::replacing::fill_template(&mut result, text, &self.pattern, &groups, template)?;
        self.replaced.set(whole(&groups).end);
        Ok(result)
    }

    pub(in crate::library) fn unreplaced(&self) -> &str {
        self.text.as_str().get(self.replaced.get()..).unwrap_or_default()
    }

    pub(in crate::library) fn find(&self) -> Result<bool> {
        let mut position = self.position.get();
        let found = self.pattern.scan(self.text.as_str(), &mut position)?;
        self.position.set(position);
        Ok(self.remember(found))
    }

    pub(in crate::library) fn matches(&self, extent: Extent) -> Result<bool> {
        let found = self.pattern.search(self.text.as_str(), 0, extent)?;
        self.position.set(found.as_ref().map_or(self.position.get(), |found| whole(found).end));
        Ok(self.remember(found))
    }

    fn remember(&self, found: Option<Groups>) -> bool {
        self.last.replace(found);
        self.last.borrow().is_some()
    }

    fn groups(&self) -> Result<Groups> {
        self.last.borrow().clone().ok_or_else(|| {
            BadText::NoMatch.throw(JavaClass::IllegalStateException, "No match found")
        })
    }

    /// Where the group with this number or name was in the last match.
    pub(in crate::library) fn group(&self, group: &Value) -> Result<Option<Range<usize>>> {
        let groups = self.groups()?;
        let number = match group.as_str() {
            Some(name) => self.pattern.group_named(name).ok_or_else(|| {
                JavaClass::IllegalArgumentException.throw(format!("No group with name <{name}>"))
            })? as i64,
            None => i64::from_value(&mut group.clone())?,
        };
        let range = usize::try_from(number).ok().and_then(|number| groups.get(number).cloned());
        range
            .ok_or_else(|| JavaClass::IndexOutOfBoundsException.throw(format!("No group {number}")))
    }

    pub(in crate::library) fn group_text(&self, group: &Value) -> Result<Value> {
        Ok(self.group(group)?.and_then(|range| self.text.as_str().get(range)).into())
    }
}

impl Object for Matcher {
    fn class(&self) -> Class {
        JavaClass::Matcher.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        let count = self.pattern.group_count() as i64;
        Some(match (operation, args) {
            (Operation::Nth, [index, default]) if !(0..=count).contains(&index.as_long()?) => {
                Ok(default.take())
            }
            (Operation::Nth, [index, ..]) => self.group_text(index),
            (Operation::ToString, _) => {
                let last = self.last.borrow().as_ref().map(whole).unwrap_or_default();
                Ok(Value::from(format!(
                    "java.util.regex.Matcher[pattern={} region=0,{} lastmatch={}]",
                    self.pattern.source(),
                    self.text.len(),
                    self.text.as_str().get(last)?
                )))
            }
            _ => return None,
        })
    }
}

impl<'a> FromValue<'a> for &'a Matcher {
    fn from_value(argument: &'a mut Value) -> Result<&'a Matcher> {
        argument.downcast().ok_or_else(|| argument.is_not(Expected::Matcher))
    }
}

/// A match as programs see it: its text or, if the pattern has groups, a vector of that and theirs.
pub(super) fn match_value(text: &str, groups: &Groups) -> Value {
    let part =
        |range: &Option<Range<usize>>| Value::from(range.clone().and_then(|range| text.get(range)));
    match groups.as_slice() {
        [only] => part(only),
        all => Value::vector(all.iter().map(part)),
    }
}

fn first_match(pattern: &Pattern, text: &str, extent: Extent) -> Result<Option<Value>> {
    Ok(pattern.search(text, 0, extent)?.map(|groups| match_value(text, &groups)))
}

fn all_matches(pattern: Pattern, text: Chars) -> Result<Value> {
    let mut position = 0;
    let mut next =
        move || Ok(pattern.scan(&text, &mut position)?.map(|groups| match_value(&text, &groups)));
    match next()? {
        Some(first) => {
            Value::cons(first, LazySeq::of(move |_: &mut Vec<Value>| next().map(Step::from)))
        }
        None => Ok(Value::Nil),
    }
}

natives! { "clojure.core";
    /// The regular expression that the string `s` spells, in Java's syntax. It is for patterns that
    /// are put together as the program runs; write others as #"...".
    ///
    /// (re-find (re-pattern (str "a" "+")) "baa") => "aa"
    "re-pattern" fn(s: Value) -> Value {
        match s.downcast::<Pattern>() {
            Some(_) => s,
            None => Value::object(Pattern::new(s.as_str().ok_or_else(|| s.is_not(Expected::String))?, 0)?),
        }
    }

    /// The first match of `re` anywhere in `s`, or nil. If `re` has groups, a match is a vector of
    /// the whole match and then each group. Given a matcher, finds its next match.
    ///
    /// (re-find #"\d+" "8 queens") => "8"
    /// (re-find #"([a-h])(\d)" "to e4") => ["e4" "e" "4"]
    "re-find" fn(m: &Matcher) -> Value {
        if m.find()? { match_value(m.text.as_str(), &m.groups()?) } else { Value::Nil }
    } fn(re: &Pattern, s: Chars) -> Option<Value> {
        first_match(re, &s, Extent::Anywhere)?
    }

    /// Like `re-find`, but `re` must match the whole of `s`.
    ///
    /// (re-matches #"\d+" "92") => "92"
    /// (re-matches #"\d+" "92 ways") => nil
    "re-matches" fn(re: &Pattern, s: Chars) -> Option<Value> {
        first_match(re, &s, Extent::Whole)?
    }

    /// A lazy sequence of all the matches of `re` in `s`, each as `re-find` gives it, or nil.
    ///
    /// (re-seq #"\w+" "to be") => ("to" "be")
    "re-seq" fn(re: &Pattern, s: Chars) -> Value {
        all_matches(re.clone(), s)?
    }

    /// A matcher, from which each `re-find` takes the next match of `re` in `s`.
    "re-matcher" fn(re: &Pattern, s: Chars) -> Value {
        Value::object(Matcher::new(re, s.0))
    }

    /// The last match that the matcher `m` found, as `re-find` gives it.
    "re-groups" fn(m: &Matcher) -> Value {
        match_value(m.text.as_str(), &m.groups()?)
    }
}
