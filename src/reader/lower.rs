//! The reader's second stage: turns a syntax tree into the value that it stands for.
//!
//! Shorthands are spelt out here, so the evaluator never sees them: `'x` is `(quote x)`, and
//! `#(inc %)` is `(fn* [p1] (inc p1))`.

use std::rc::Rc;

use super::syntax::{Kind, Node};
use super::{Conditionals::Allow, Options, Resolver, literal, misread};
use crate::source::{SourceFile, Span};
use crate::value::error::Misread;
use crate::value::{
    Char, Keyword, Map, Result, Set, Symbol, Text, Thrown, Value, meter, number, print,
};

/// A function takes no more parameters than this, so neither does a `#()`.
const MAX_PLACEHOLDER: usize = 20;

/// The state of reading one top-level form.
pub(super) struct Lowering<'a> {
    file: &'a Rc<SourceFile>,
    pub(super) options: &'a Options,
    pub(super) resolver: &'a dyn Resolver,
    /// Inside a `#()`: the names given to `%&`, `%1`, `%2` and so on.
    placeholders: Option<Vec<Option<Value>>>,
    /// Inside a preserved conditional, whose tags may belong to another platform.
    pub(super) keeps_tags: bool,
    /// Inside a form that will never run, where people write prose.
    in_prose: bool,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(
        file: &'a Rc<SourceFile>,
        options: &'a Options,
        resolver: &'a dyn Resolver,
    ) -> Self {
        Self { file, options, resolver, placeholders: None, keeps_tags: false, in_prose: false }
    }

    pub(super) fn top_level(&mut self, node: &Node) -> Result<Option<Value>> {
        if node.kind == Kind::ConditionalSplice && self.options.conditionals == Allow {
            let message = "Reader conditional splicing not allowed at the top level.";
            return Err(self.refuse(node, message));
        }
        Ok(self.forms(std::slice::from_ref(node))?.pop())
    }

    /// A comment gives no form, and a reader conditional any number.
    pub(super) fn forms(&mut self, nodes: &[Node]) -> Result<Vec<Value>> {
        let mut forms = Vec::with_capacity(nodes.len());
        for node in nodes {
            meter::check()?;
            match node.kind {
                Kind::Comment => {}
                Kind::Discard => drop(self.prose(&node.children)?),
                Kind::Conditional | Kind::ConditionalSplice if !self.options.edn => {
                    forms.append(&mut self.conditional(node)?);
                }
                _ => forms.push(self.form(node)?),
            }
        }
        Ok(forms)
    }

    fn form(&mut self, node: &Node) -> Result<Value> {
        if self.options.edn {
            self.check_edn(node)?;
        }
        let form = match node.kind {
            Kind::Symbol => self.symbol(node)?,
            Kind::Keyword => self.keyword(node)?,
            Kind::Number => number::parse_literal(self.word(node)?)
                .ok_or_else(|| self.error(node, Misread::Number))?,
            Kind::String => self.string(node)?,
            Kind::Character => {
                let unit = literal::character(&self.text(node)[1..]);
                Char::new(unit.map_err(|why| self.error(node, Misread::Character(why.0, why.1)))?)
                    .into()
            }
            Kind::Regex => {
                let pattern = &self.file.text()[node.range.start + 2..node.range.end - 1];
                self.located(node, self.resolver.construct("re-pattern", &mut [pattern.into()]))?
            }
            Kind::List
                if node.children.first().is_some_and(|head| self.text(head) == "comment") =>
            {
                Value::list(self.prose(&node.children)?)
            }
            Kind::List => Value::list(self.forms(&node.children)?),
            Kind::Vector => Value::vector(self.forms(&node.children)?),
            Kind::Map => self.map(node, &node.children, |key| key)?,
            Kind::Set => {
                let items = self.forms(&node.children)?;
                self.located(node, Set::literal(items))?.into()
            }
            Kind::Quote => self.wrapped("quote", node)?,
            Kind::Var => self.wrapped("var", node)?,
            Kind::Deref => self.wrapped("clojure.core/deref", node)?,
            Kind::Unquote => self.wrapped("clojure.core/unquote", node)?,
            Kind::Splice => self.wrapped("clojure.core/unquote-splicing", node)?,
            Kind::SyntaxQuote => self.syntax_quote(node)?,
            Kind::Lambda => self.lambda(node)?,
            Kind::NamespacedMap => self.namespaced_map(node)?,
            Kind::Symbolic => self.symbolic(node)?,
            Kind::Meta => return self.with_metadata(node),
            Kind::Tagged => return self.tagged(node),
            Kind::Eval => {
                let mut form = self.operands::<1>(node)?;
                return self.located(node, self.resolver.construct("eval", &mut form));
            }
            // `forms` has dealt with these.
            Kind::Comment | Kind::Discard | Kind::Conditional | Kind::ConditionalSplice => {
                Value::Nil
            }
        };
        let wants_span =
            self.options.spans && form.notes().is_some_and(|notes| notes.span().is_none());
        Ok(if wants_span { form.with_span(self.span(node)) } else { form })
    }

    fn prose(&mut self, nodes: &[Node]) -> Result<Vec<Value>> {
        let outer = std::mem::replace(&mut self.in_prose, true);
        let forms = self.forms(nodes);
        self.in_prose = outer;
        forms
    }

    /// The forms after a prefix.
    pub(super) fn operands<const N: usize>(&mut self, node: &Node) -> Result<[Value; N]> {
        let forms = self.forms(&node.children)?;
        forms.try_into().map_err(|_| {
            self.refuse(node, "A reader conditional after a prefix must give one form")
        })
    }

    fn wrapped(&mut self, head: &str, node: &Node) -> Result<Value> {
        let [form] = self.operands(node)?;
        Ok(Value::list([Value::symbol(head), form]))
    }

    /// The text of a symbol, keyword or number. A curly quote would pass for a letter, and cause
    /// some baffling error later, so in code it is refused here.
    fn word(&self, node: &Node) -> Result<&'a str> {
        let word = self.text(node);
        if self.options.spans
            && !self.in_prose
            && let Some((offset, character)) =
                word.char_indices().find(|(_, character)| literal::is_lookalike(*character))
        {
            let start = node.range.start + offset;
            let span = Span::new(self.file, start..start + character.len_utf8());
            return Err(misread(span, Misread::Lookalike(character)));
        }
        Ok(word)
    }

    fn symbol(&mut self, node: &Node) -> Result<Value> {
        Ok(match self.word(node)? {
            "nil" => Value::Nil,
            "true" => Value::True,
            "false" => Value::False,
            name if name.starts_with('%') && self.placeholders.is_some() => self
                .placeholder(&name[1..])
                .ok_or_else(|| self.error(node, Misread::Placeholder))?,
            name if literal::is_name(name) => Value::symbol(name),
            _ => return Err(self.error(node, Misread::Name)),
        })
    }

    fn keyword(&self, node: &Node) -> Result<Value> {
        let word = self.word(node)?;
        if !literal::is_name(word) || (self.options.edn && word.starts_with("::")) {
            return Err(self.error(node, Misread::Name));
        }
        let Some(relative) = word.strip_prefix("::") else { return Ok(Value::keyword(&word[1..])) };
        let (alias, name) = relative.split_once('/').unwrap_or(("", relative));
        let namespace = self.namespace(alias).ok_or_else(|| self.error(node, Misread::Alias))?;
        Ok(Keyword::new(Some(&namespace), name).into())
    }

    /// The namespace that `::alias` means. With no alias, it is the current one.
    fn namespace(&self, alias: &str) -> Option<String> {
        if alias.is_empty() { Some(self.resolver.namespace()) } else { self.resolver.alias(alias) }
    }

    fn string(&self, node: &Node) -> Result<Value> {
        let start = node.range.start + 1;
        let inside = &self.file.text()[start..node.range.end - 1];
        if !inside.contains('\\') {
            return Ok(inside.into());
        }
        match literal::unescape(inside) {
            Ok(units) => Ok(Text::from_units(&units).into()),
            Err((problem, at)) => {
                Err(misread(Span::new(self.file, start + at.start..start + at.end), problem))
            }
        }
    }

    fn map(&mut self, node: &Node, items: &[Node], key: impl Fn(Value) -> Value) -> Result<Value> {
        let mut forms = self.forms(items)?;
        if forms.len() % 2 == 1 {
            return Err(self.error(node, Misread::OddMap));
        }
        let entries = forms.chunks_exact_mut(2).map(|pair| (key(pair[0].take()), pair[1].take()));
        Ok(self.located(node, Map::literal(entries.collect()))?.into())
    }

    /// `#:board{:size 8}` is `{:board/size 8}`.
    fn namespaced_map(&mut self, node: &Node) -> Result<Value> {
        let name = &node.opener(self.file.text())[2..];
        let Some(map) = node.forms().next().filter(|map| map.kind == Kind::Map) else {
            let missing = if name.is_empty() { "namespace" } else { "map" };
            return Err(self.refuse(node, format!("Namespaced map must specify a {missing}")));
        };
        let namespace = match name.strip_prefix(':').filter(|_| !self.options.edn) {
            Some(alias) => self
                .namespace(alias)
                .ok_or(format!("Unknown auto-resolved namespace alias: {alias}")),
            None if name.starts_with(|first: char| !first.is_ascii_digit() && first != ':')
                && !name.contains('/') =>
            {
                Ok(name.into())
            }
            None => Err(format!(
                "Namespaced map must specify a valid namespace: {}",
                if name.is_empty() { "null" } else { name }
            )),
        };
        let namespace = namespace.map_err(|message| self.refuse(node, message))?;
        let qualified = |key: &Symbol| match key.namespace() {
            None => Symbol::new(Some(&namespace), key.name()),
            Some("_") => Symbol::new(None, key.name()),
            Some(_) => key.clone(),
        };
        self.map(node, &map.children, |key| match &key {
            Value::Symbol(symbol) => qualified(symbol).into(),
            Value::Keyword(keyword) => {
                let symbol = qualified(keyword.symbol());
                Keyword::new(symbol.namespace(), symbol.name()).into()
            }
            _ => key,
        })
    }

    fn lambda(&mut self, node: &Node) -> Result<Value> {
        if self.placeholders.replace(vec![None]).is_some() {
            return Err(self.error(node, Misread::NestedLambda));
        }
        let mut body = Value::list(self.forms(&node.children)?);
        if self.options.spans && !node.children.is_empty() {
            body = body.with_span(self.span(node));
        }
        let names = self.placeholders.take().unwrap_or_default();
        let mut parameters = Vec::new();
        for (position, name) in names.iter().enumerate().skip(1) {
            parameters.push(name.clone().unwrap_or_else(|| parameter(self.resolver, position)));
        }
        if let Some(Some(rest)) = names.first() {
            parameters.extend([Value::symbol("&"), rest.clone()]);
        }
        Ok(Value::list([Value::symbol("fn*"), Value::vector(parameters), body]))
    }

    /// The parameter that `%` and this suffix stand for.
    fn placeholder(&mut self, suffix: &str) -> Option<Value> {
        let position = match suffix {
            "&" => 0,
            "" => 1,
            digits => {
                digits.parse().ok().filter(|position| (1..=MAX_PLACEHOLDER).contains(position))?
            }
        };
        let names = self.placeholders.as_mut()?;
        names.resize(names.len().max(position + 1), None);
        Some(names[position].get_or_insert_with(|| parameter(self.resolver, position)).clone())
    }

    fn with_metadata(&mut self, node: &Node) -> Result<Value> {
        let [metadata, form] = self.operands(node)?;
        let entries = match &metadata {
            Value::Symbol(_) | Value::Str(_) => vec![(Value::keyword("tag"), metadata)],
            Value::Keyword(_) => vec![(metadata, Value::True)],
            Value::Vector(_) if !self.options.edn => vec![(Value::keyword("param-tags"), metadata)],
            Value::Map(map) => {
                map.iter().map(|(key, value)| (key.clone(), value.clone())).collect()
            }
            _ => return Err(self.error(node, Misread::Metadata)),
        };
        if form.notes().is_none() && !matches!(form, Value::EmptyList) {
            return Err(self.error(node, Misread::MetadataTarget));
        }
        let mut merged = match form.notes().map(|notes| notes.meta()) {
            Some(Value::Map(earlier)) => earlier,
            _ => Map::default(),
        };
        entries.into_iter().try_for_each(|(key, value)| merged.insert(key, value))?;
        form.with_meta(merged.into())
    }

    fn tagged(&mut self, node: &Node) -> Result<Value> {
        let [tag, form] = self.operands(node)?;
        let Value::Symbol(name) = &tag else {
            return Err(self.refuse(node, "Reader tag must be a symbol"));
        };
        let value = match self.keeps_tags {
            true => self.resolver.construct("tagged-literal", &mut [tag, form]),
            false => self.resolver.tagged(name, form),
        };
        self.located(node, value)
    }

    fn symbolic(&mut self, node: &Node) -> Result<Value> {
        match self.operands(node)? {
            [name] if name.is_symbol("Inf") => Ok(f64::INFINITY.into()),
            [name] if name.is_symbol("-Inf") => Ok(f64::NEG_INFINITY.into()),
            [name] if name.is_symbol("NaN") => Ok(f64::NAN.into()),
            [Value::Symbol(name)] => {
                Err(self.refuse(node, format!("Unknown symbolic value: ##{name}")))
            }
            [other] => Err(self.refuse(node, format!("Invalid token: ##{}", print::brief(&other)))),
        }
    }

    /// EDN has none of the shorthands for code.
    fn check_edn(&self, node: &Node) -> Result<()> {
        use Kind::*;
        let text = self.text(node);
        match node.kind {
            Deref | SyntaxQuote | Unquote | Splice => {
                Err(self.refuse(node, format!("Invalid leading character: {}", &text[..1])))
            }
            Regex | Lambda | Var | Eval | Conditional | ConditionalSplice => {
                Err(self.refuse(node, format!("No dispatch macro for: {}", &text[1..2])))
            }
            Tagged if !text[1..].starts_with(char::is_alphabetic) => {
                let after: std::string::String = text[1..].chars().take(1).collect();
                Err(self.refuse(node, format!("No dispatch macro for: {after}")))
            }
            Symbol if matches!(text.as_bytes(), [.., b'/', b'0'..=b'9']) => {
                Err(self.error(node, Misread::Name))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn text(&self, node: &Node) -> &'a str {
        node.text(self.file.text())
    }

    fn span(&self, node: &Node) -> Span {
        Span::new(self.file, node.range.clone())
    }

    pub(super) fn error(&self, node: &Node, problem: Misread) -> Thrown {
        misread(self.span(node), problem)
    }

    pub(super) fn refuse(&self, node: &Node, message: impl Into<String>) -> Thrown {
        self.error(node, Misread::Other(message.into()))
    }

    /// Makes an error that arose elsewhere point at `node`.
    fn located<T>(&self, node: &Node, result: Result<T>) -> Result<T> {
        result.map_err(|thrown| thrown.at(&self.options.spans.then(|| self.span(node))))
    }
}

/// A fresh name for a parameter of a `#()`. Position 0 is the rest parameter.
fn parameter(resolver: &dyn Resolver, position: usize) -> Value {
    let id = resolver.next_id();
    Value::symbol(&if position == 0 {
        format!("rest__{id}#")
    } else {
        format!("p{position}__{id}#")
    })
}
