//! What the names in the learner's code stand for, going by how it is written.

use super::code::Form;
use super::vocabulary::{is_binder, is_definer, is_function_maker};
use crate::reader::syntax::Kind;

/// A name that a form binds.
#[derive(Clone, Copy)]
pub(crate) struct Local<'code> {
    pub(crate) name: Form<'code>,
    /// The form that a `let` gives to this very name.
    pub(crate) value: Option<Form<'code>>,
}

impl<'code> Form<'code> {
    /// The forms of this file that define something, each with the name that it defines.
    pub(crate) fn definitions(self) -> impl Iterator<Item = (Form<'code>, Form<'code>)> {
        let definitions = self.file().walk().filter(|form| is_definer(form.head()));
        definitions.filter_map(|form| {
            Some((form, form.item(1).filter(|name| name.kind() == Kind::Symbol)?))
        })
    }

    /// The form of this file that defines `name`.
    pub(crate) fn definition_of(self, name: &str) -> Option<Form<'code>> {
        self.definitions().find(|(_, defined)| defined.text() == name).map(|(form, _)| form)
    }

    /// The `defn` of `name` in this file.
    pub(crate) fn function_named(self, name: &str) -> Option<Form<'code>> {
        self.definition_of(name).filter(|definition| definition.head().starts_with("defn"))
    }

    /// The `defmacro` of `name` in this file.
    pub(crate) fn macro_named(self, name: &str) -> Option<Form<'code>> {
        self.definition_of(name).filter(|definition| definition.head() == "defmacro")
    }

    /// The name in the last `ns` form above this one.
    pub(crate) fn declared_namespace(self) -> Option<&'code str> {
        let is_declaration =
            |form: &Form<'_>| form.head() == "ns" && form.range().start < self.range().start;
        Some(self.file().items().into_iter().rfind(is_declaration)?.item(1)?.text())
    }

    /// The locals that this form binds.
    pub(crate) fn locals(self) -> Vec<Local<'code>> {
        let in_letfn = || self.parent()?.parent().filter(|it| it.head() == "letfn");
        match (self.head(), self.vector()) {
            ("letfn", Some(functions)) => {
                let names = functions.items().into_iter().filter_map(|it| it.item(0));
                names.map(|name| Local { name, value: None }).collect()
            }
            (_, Some(parameters))
                if self.kind() == Kind::List
                    && in_letfn()
                        .is_some_and(|it| it.vector().is_some_and(|all| all.holds(self))) =>
            {
                names_in(parameters, None)
            }
            (head, Some(parameters)) if is_function_maker(head) => names_in(parameters, None),
            (head, None) if is_function_maker(head) => {
                let arities = self.items().into_iter().filter_map(Form::vector);
                arities.flat_map(|parameters| names_in(parameters, None)).collect()
            }
            (head, Some(bindings)) if is_binder(head) => bound_by(bindings, head == "let"),
            _ => Vec::new(),
        }
    }

    /// Where this symbol is bound as a local.
    pub(crate) fn binding(self) -> Option<Local<'code>> {
        let binds = |Local { name, value }: &Local<'_>| {
            name.text() == self.text() && value.unwrap_or(*name).range().end <= self.range().start
        };
        self.ancestors().into_iter().find_map(|form| form.locals().into_iter().rfind(binds))
    }

    /// The form that a `let` or a `def` gives to this symbol, or else this form itself.
    pub(crate) fn source(self) -> Form<'code> {
        let defined = || self.definition_of(self.text()).filter(|it| it.head() == "def")?.item(2);
        match self.kind() {
            Kind::Symbol => {
                self.binding().map_or_else(defined, |local| local.value).unwrap_or(self)
            }
            _ => self,
        }
    }

    /// The function of which this symbol is a plain parameter, and the parameter's index.
    pub(crate) fn as_parameter(self) -> Option<(Form<'code>, usize)> {
        let name = self.binding()?.name;
        let parameters = name.parent()?;
        let function = parameters.parent().filter(|outer| is_function_maker(outer.head()))?;
        let mut fixed = parameters.items().into_iter().take_while(|item| item.text() != "&");
        Some((function, fixed.position(|parameter| parameter.is(name))?))
    }
}

impl Local<'_> {
    /// Whether it comes after `&`, and so holds the remaining arguments.
    pub(crate) fn is_rest(self) -> bool {
        self.name.sibling(-1).is_some_and(|before| before.text() == "&")
    }
}

fn bound_by(bindings: Form<'_>, keeps_values: bool) -> Vec<Local<'_>> {
    let items = bindings.items();
    let names = items.chunks(2).flat_map(|pair| match *pair {
        [option, inner] if option.text() == ":let" && !keeps_values => bound_by(inner, true),
        _ => names_in(pair[0], pair.get(1).copied().filter(|_| keeps_values)),
    });
    names.collect()
}

fn names_in<'code>(pattern: Form<'code>, value: Option<Form<'code>>) -> Vec<Local<'code>> {
    let names = pattern.walk().filter(|part| part.kind() == Kind::Symbol);
    names.map(|name| Local { name, value: value.filter(|_| name.is(pattern)) }).collect()
}
