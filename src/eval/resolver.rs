//! Answers the reader's questions about the running program.

use super::{Interpreter, Meaning};
use crate::index::shapes::SPECIAL_FORMS;
use crate::reader::Resolver;
use crate::value::{JavaClass, Result, Symbol, Thrown, Value};

impl Resolver for Interpreter {
    fn namespace(&self) -> String {
        self.current_namespace()
            .map_err(Thrown::catch)
            .map_or("user".into(), |namespace| namespace.name.clone())
    }

    fn alias(&self, alias: &str) -> Option<String> {
        let here = self.current_namespace().map_err(Thrown::catch).ok()?;
        here.aliases.borrow().get(alias).map(|namespace| namespace.name.clone())
    }

    fn qualify(&self, symbol: &Symbol) -> Symbol {
        let Ok(here) = self.current_namespace().map_err(Thrown::catch) else {
            return symbol.clone();
        };
        let class_name = |name| self.find_class(&here, name).map(|class| class.name().to_owned());
        let name = symbol.name();
        if let Some(qualifier) = symbol.namespace() {
            let full = class_name(qualifier).or_else(|| Resolver::alias(self, qualifier));
            return Symbol::new(Some(full.as_deref().unwrap_or(qualifier)), name);
        }
        if let Some(class) = name.strip_suffix('.').and_then(class_name) {
            return Symbol::new(None, &format!("{class}."));
        }
        let meaning =
            if symbol.is_trusted() { self.resolve(&here, symbol).ok() } else { here.get(name) };
        match (meaning, class_name(name)) {
            _ if SPECIAL_FORMS.contains(&name) || name.contains('.') => symbol.clone(),
            (Some(Meaning::Var(var) | Meaning::Offered(var)), _) => var.name.clone(),
            (_, Some(class)) => Symbol::new(None, &class),
            _ => Symbol::new(Some(&here.name), name),
        }
    }

    fn next_id(&self) -> u64 {
        Interpreter::next_id(self)
    }

    fn tagged(&self, tag: &Symbol, form: Value) -> Result<Value> {
        self.call("falken.internal", "read-tagged", &mut [tag.clone().into(), form])
    }

    fn construct(&self, function: &str, arguments: &mut [Value]) -> Result<Value> {
        if function == "eval" && !self.var("clojure.core", "*read-eval*")?.get()?.is_truthy() {
            let message = "EvalReader not allowed when *read-eval* is false.";
            return Err(JavaClass::RuntimeException.throw(message));
        }
        self.call("clojure.core", function, arguments)
    }
}
