//! What a form's names mean: as the analyzer found, or else going by the shapes of the forms.

use super::shapes::{Binds, SPECIAL_FORMS, binds, is_definer, is_function_maker};
use super::{Form, Meaning};
use crate::reader::syntax::Kind;

/// What the analyzer has found. These give nothing for a form that it has not been through.
impl<'code> Form<'code> {
    fn meaning(self) -> Option<&'code Meaning> {
        self.names().uses.get(&self.range().start).filter(|_| self.kind() == Kind::Symbol)
    }

    fn name_at(self, offset: usize) -> Option<Form<'code>> {
        self.around(offset..offset + 1)
    }

    /// The name of the built-in var of `namespace` that this refers to, if that cannot be rebound.
    pub(crate) fn builtin_of(self, namespace: &str) -> Option<&'code str> {
        match self.meaning()? {
            Meaning::Global { name, is_builtin: true, is_dynamic: false, .. } => {
                (name.namespace() == Some(namespace)).then(|| name.name())
            }
            _ => None,
        }
    }

    pub(crate) fn core_name(self) -> Option<&'code str> {
        self.builtin_of("clojure.core")
    }

    /// The name in `clojure.core`, or the special form, that this calls with just the arguments that
    /// are written. Otherwise "".
    pub(crate) fn calls(self) -> &'code str {
        let head = self.item(0).filter(|_| self.is_call() && !self.is_step());
        let special = || head.map(Form::text).filter(|name| SPECIAL_FORMS.contains(name));
        head.and_then(Form::core_name).or_else(special).unwrap_or_default()
    }

    /// Whether a macro such as `->` gives it another argument.
    pub(crate) fn is_step(self) -> bool {
        let outer = self.parent().filter(|it| it.is_call()).and_then(|it| it.item(0)?.core_name());
        self.position() > 1 && outer.is_some_and(|name| is_thread(name) || name == "doto")
    }

    /// The name that binds the local that this reads.
    pub(crate) fn binder(self) -> Option<Form<'code>> {
        let Meaning::Local(binder) = self.meaning()? else { return None };
        self.name_at((*binder)?)
    }

    /// Whether anything reads the local that this binds, even code that a macro made up.
    pub(crate) fn is_read(self) -> bool {
        self.names().reads.contains_key(&self.range().start)
    }

    /// The written reads of the local that this binds.
    pub(crate) fn reads(self) -> impl Iterator<Item = Form<'code>> {
        let offsets = self.names().reads.get(&self.range().start);
        offsets.into_iter().flatten().filter_map(move |&offset| self.name_at(offset))
    }

    /// The form that defines the var that this names, if it is the only one, and is never rebound.
    pub(crate) fn sole_definition(self) -> Option<Form<'code>> {
        let Meaning::Global { name, is_macro: false, is_dynamic: false, .. } = self.meaning()?
        else {
            return None;
        };
        self.name_at((*self.names().sole_definitions.get(name)?)?)?.parent()
    }

    /// The forms within this one that are not quoted, or given to a macro of the program's own,
    /// which may make anything of them.
    pub(crate) fn code_within(self) -> impl Iterator<Item = Form<'code>> {
        let mut waiting = Vec::from_iter(self.parts().rev());
        std::iter::from_fn(move || {
            let form = waiting.pop()?;
            let head = form.item(0).filter(|_| form.is_call()).and_then(Form::meaning);
            let is_opaque =
                matches!(head, Some(Meaning::Global { is_macro: true, is_builtin: false, .. }));
            if !is_opaque && !form.is_quotation() {
                waiting.extend(form.parts().rev());
            }
            Some(form)
        })
    }
}

/// The same kinds of thing, with the shapes' answer where the analyzer has none.
impl<'code> Form<'code> {
    /// The name of the built-in form or function that this seems to call, or else "".
    fn shape_name(self) -> &'code str {
        match self.item(0).filter(|_| self.is_call()).and_then(Form::meaning) {
            Some(Meaning::Global { name, is_builtin: true, .. }) => name.name(),
            Some(_) => "",
            None => self.head(),
        }
    }

    fn is_quotation(self) -> bool {
        matches!(self.kind(), Kind::Quote | Kind::SyntaxQuote)
    }

    /// Whether this is `(fn …)` or `#(…)`.
    pub(crate) fn is_function_literal(self) -> bool {
        self.kind() == Kind::Lambda || self.shape_name() == "fn"
    }

    /// The `->` or `->>`, or their like, that this form is a step of.
    pub(crate) fn thread(self) -> Option<&'code str> {
        Some(self.parent()?.shape_name()).filter(|name| is_thread(name) && self.position() > 1)
    }

    /// The forms of this file that define something, each with the name that it defines.
    pub(crate) fn definitions(self) -> impl Iterator<Item = (Form<'code>, Form<'code>)> {
        self.file().walk().filter(|it| it.kind() == Kind::Symbol).filter_map(|name| {
            let form = name.parent()?;
            let is_defined = name.names().definitions.contains(&name.range().start)
                || name.sibling(-1).is_some_and(|it| it.position() == 0)
                    && is_definer(form.shape_name())
                    && !form.ancestors().into_iter().any(Form::is_quotation);
            is_defined.then_some((form, name))
        })
    }

    /// The form of this file that defines `name`.
    pub(crate) fn definition_of(self, name: &str) -> Option<Form<'code>> {
        self.definitions().find(|(_, defined)| defined.text() == name).map(|(form, _)| form)
    }

    /// The `defn` of `name` in this file.
    pub(crate) fn function_named(self, name: &str) -> Option<Form<'code>> {
        self.definition_of(name).filter(|it| matches!(it.shape_name(), "defn" | "defn-"))
    }

    /// The `defmacro` of `name` in this file.
    pub(crate) fn macro_named(self, name: &str) -> Option<Form<'code>> {
        self.definition_of(name).filter(|it| it.shape_name() == "defmacro")
    }

    /// The name in the last `ns` form above this one.
    pub(crate) fn declared_namespace(self) -> Option<&'code str> {
        let is_declaration =
            |form: &Form<'_>| form.head() == "ns" && form.range().start < self.range().start;
        Some(self.file().parts().rfind(is_declaration)?.item(1)?.text())
    }

    /// The names of the locals that this form binds.
    pub(crate) fn locals(self) -> Vec<Form<'code>> {
        let is_local_function = || {
            let outer = self.parent().filter(|it| it.position() == 1).and_then(Form::parent);
            self.is_call() && outer.is_some_and(|it| binds(it.shape_name()) == Binds::Functions)
        };
        let kind = if is_local_function() { Binds::Parameters } else { binds(self.shape_name()) };
        match (kind, self.vector()) {
            (Binds::Functions, Some(all)) => all.parts().filter_map(|it| it.item(0)).collect(),
            (Binds::Parameters, Some(parameters)) => names_in(parameters),
            (Binds::Parameters, None) => {
                self.parts().filter_map(Form::vector).flat_map(names_in).collect()
            }
            (Binds::Values | Binds::Locals, Some(bindings)) => bound_by(bindings),
            _ => Vec::new(),
        }
    }

    /// The name that binds this symbol as a local.
    pub(crate) fn binding(self) -> Option<Form<'code>> {
        if self.meaning().is_some() {
            return self.binder();
        }
        let binds = |name: &Form<'_>| {
            name.text() == self.text()
                && name.bound_value().unwrap_or(*name).range().end <= self.range().start
        };
        self.ancestors().into_iter().find_map(|form| form.locals().into_iter().rfind(binds))
    }

    /// The form that a `let`, or a `:let`, gives to this very name.
    pub(crate) fn bound_value(self) -> Option<Form<'code>> {
        let bindings = self.parent().filter(|it| it.kind() == Kind::Vector)?;
        let is_let = bindings.sibling(-1)?.text() == ":let"
            || bindings.position() == 1 && binds(bindings.parent()?.shape_name()) == Binds::Values;
        self.sibling(1).filter(|_| is_let && self.position().is_multiple_of(2))
    }

    /// Whether this name comes after `&`, and so holds the remaining arguments.
    pub(crate) fn is_rest(self) -> bool {
        self.sibling(-1).is_some_and(|before| before.text() == "&")
    }

    /// The form that a `let` or a `def` gives to this symbol, or else this form itself.
    pub(crate) fn source(self) -> Form<'code> {
        let name = Some(self).filter(|it| it.kind() == Kind::Symbol);
        let value = |name: Form<'code>| match (name.binding(), name.meaning()) {
            (Some(binder), _) => binder.bound_value(),
            (_, Some(Meaning::Local(_) | Meaning::Global { is_builtin: true, .. })) => None,
            _ => name.definition_of(name.text()).filter(|it| it.head() == "def")?.item(2),
        };
        name.and_then(value).unwrap_or(self)
    }

    /// The function of which this symbol is a plain parameter, and the parameter's index.
    pub(crate) fn as_parameter(self) -> Option<(Form<'code>, usize)> {
        let name = self.binding()?;
        let parameters = name.parent().filter(|it| it.kind() == Kind::Vector)?;
        let function = parameters.parent().filter(|it| is_function_maker(it.shape_name()))?;
        let mut fixed = parameters.parts().take_while(|item| item.text() != "&");
        Some((function, fixed.position(|parameter| parameter.is(name))?))
    }
}

fn is_thread(name: &str) -> bool {
    matches!(name, "->" | "->>" | "some->" | "some->>" | "cond->" | "cond->>")
}

fn bound_by(bindings: Form<'_>) -> Vec<Form<'_>> {
    let names = bindings.parts().step_by(2).flat_map(|pattern| match pattern.sibling(1) {
        Some(inner) if pattern.text() == ":let" => inner.parts().step_by(2).collect(),
        _ => vec![pattern],
    });
    names.flat_map(names_in).collect()
}

fn names_in(pattern: Form<'_>) -> Vec<Form<'_>> {
    pattern.walk().filter(|part| part.kind() == Kind::Symbol).collect()
}
