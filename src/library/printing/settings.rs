//! Finds what the `*print-…*` vars say, without evaluating the definitions of those never touched.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use crate::eval::{Interpreter, Var};
use crate::value::print::Settings;
use crate::value::{Result, Value, number};

pub(super) struct Variables {
    pub(super) out: Rc<Var>,
    pub(super) readably: Rc<Var>,
    dup: Rc<Var>,
    meta: Rc<Var>,
    namespace_maps: Rc<Var>,
    length: Rc<Var>,
    level: Rc<Var>,
    custom: RefCell<Option<Value>>,
}

pub(in crate::library) fn settings_of(lisp: &Interpreter) -> Result<Settings> {
    variables(lisp).read()
}

pub(super) fn variables(lisp: &Interpreter) -> Rc<Variables> {
    let var = |name| lisp.core.own_var(name).unwrap_or_else(|| lisp.intern(&lisp.core, name));
    let found = lisp.state::<OnceCell<Rc<Variables>>>();
    Rc::clone(found.get_or_init(|| {
        Rc::new(Variables {
            out: var("*out*"),
            readably: var("*print-readably*"),
            dup: var("*print-dup*"),
            meta: var("*print-meta*"),
            namespace_maps: var("*print-namespace-maps*"),
            length: var("*print-length*"),
            level: var("*print-level*"),
            custom: RefCell::default(),
        })
    }))
}

impl Variables {
    pub(super) fn read(&self) -> Result<Settings> {
        let flag = |var: &Var, default| var.if_loaded().map_or(default, |flag| flag.is_truthy());
        let counts = |limit: &Value| {
            limit.is_truthy() && !Interpreter::current().budget.scrutiny.ignores_print_limits.get()
        };
        let limit =
            |var: &Var| var.if_loaded().filter(counts).as_ref().map(number::to_long).transpose();
        Ok(Settings {
            readably: flag(&self.readably, true),
            dup: flag(&self.dup, false),
            meta: flag(&self.meta, false),
            namespace_maps: flag(&self.namespace_maps, true),
            length: limit(&self.length)?,
            level: limit(&self.level)?,
            custom: self.custom.borrow().clone(),
        })
    }
}

natives! { "falken.internal";
    /// From now on, the printer asks `custom` about each value before printing it.
    "print-through!" fn(custom: Value) -> () {
        variables(&Interpreter::current()).custom.replace(Some(custom));
    }
}
