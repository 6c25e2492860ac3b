//! Protocols. Each of their functions remembers the implementation for the classes that it has seen.
//!
//! As on the JVM, a protocol's var holds a map that describes it. The [`Protocol`] is in that map's
//! metadata.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::library::java::instance::not_implemented;
use crate::library::native::tracked;
use crate::value::error::BadType;
use crate::value::{Class, JavaClass, Keyword, Map, Object, Result, Symbol, Thrown, Value, print};

const KEY: &str = "falken.internal/protocol";
/// A cache that would grow past this starts afresh.
const MAX_CACHED: usize = 64;

natives! { "falken.internal";
    /// The value of the protocol `name`: its `description`, with the means to extend it.
    "protocol" fn(name: Symbol, interface: &Class, description: Value) -> Value {
        let via_metadata = description.get(&Value::keyword("extend-via-metadata"))?;
        let protocol = tracked(Protocol {
            name,
            interface: interface.clone(),
            is_open_to_metadata: via_metadata.is_some_and(|flag| flag.is_truthy()),
            extensions: RefCell::default(),
            version: Cell::new(0),
        });
        description
            .assoc(Value::keyword("on-interface"), interface.clone().into())?
            .with_meta(Map::with_keywords([(KEY, protocol.into())]).into())?
    }

    /// The function of `protocol` that the keyword `name` stands for.
    "protocol-function" fn(protocol: &Value, name: Keyword) -> Rc<Function> {
        let protocol = Protocol::of(protocol)?;
        let full_name = Symbol::new(protocol.name.namespace(), name.name());
        tracked(Function { protocol, name, full_name, cache: RefCell::default() })
    }
}

pub(super) struct Protocol {
    /// With its namespace.
    pub(super) name: Symbol,
    pub(super) interface: Class,
    is_open_to_metadata: bool,
    /// For a class, or for nil, the map of its functions.
    extensions: RefCell<Vec<(Option<Class>, Value)>>,
    /// Counts the changes to `extensions`.
    version: Cell<u64>,
}

impl Protocol {
    pub(super) fn of(value: &Value) -> Result<Rc<Protocol>> {
        if let Some(protocol) =
            value.meta()?.get(&Value::keyword(KEY))?.and_then(|it| it.downcast_rc())
        {
            return Ok(protocol);
        }
        let message = format!("{} is not a protocol", print::to_str(value)?);
        Err(BadType::NotAProtocol.throw(JavaClass::IllegalArgumentException, message))
    }

    pub(super) fn extend(self: &Rc<Self>, class: Option<Class>, functions: Value) -> Result<()> {
        if let Some(class) = class.as_ref().filter(|class| class.is_a(&self.interface)) {
            let (interface, name) = (self.interface.described(), &self.name);
            let message = format!(
                "{} already directly implements {interface} for protocol:#'{name}",
                class.described()
            );
            return Err(BadType::ExtendedTwice { class: class.clone(), protocol: name.clone() }
                .throw(JavaClass::IllegalArgumentException, message));
        }
        super::reducers::note_extension(self, class.as_ref());
        let mut extensions = self.extensions.borrow_mut();
        match extensions.iter_mut().find(|(own, _)| *own == class) {
            Some(extension) => extension.1 = functions,
            None => extensions.push((class, functions)),
        }
        self.version.set(self.version.get() + 1);
        Ok(())
    }

    pub(super) fn extenders(&self) -> Vec<Option<Class>> {
        self.extensions.borrow().iter().map(|(class, _)| class.clone()).collect()
    }

    /// Whether the class names the protocol in its own definition.
    pub(super) fn is_built_into(&self, class: Option<&Class>) -> bool {
        class.is_some_and(|class| class.is_a(&self.interface))
    }

    pub(super) fn is_satisfied_by(&self, class: Option<&Class>) -> bool {
        self.is_built_into(class) || self.nearest_extension(class).is_some()
    }

    pub(super) fn extension(&self, class: Option<&Class>) -> Option<Value> {
        let extensions = self.extensions.borrow();
        extensions.iter().find(|(own, _)| own.as_ref() == class).map(|(_, it)| it.clone())
    }

    pub(super) fn nearest_extension(&self, class: Option<&Class>) -> Option<Value> {
        self.extension(class).or_else(|| {
            let ancestors = class?.ancestors().into_iter().chain([JavaClass::Object.into()]);
            let nearest = ancestors
                .filter(|ancestor| self.extension(Some(ancestor)).is_some())
                .reduce(|best, next| if next.is_a(&best) { next } else { best });
            self.extension(Some(&nearest?))
        })
    }
}

impl Object for Protocol {
    fn class(&self) -> Class {
        JavaClass::Object.into()
    }

    fn break_cycles(&self) {
        drop(self.extensions.take());
    }
}

struct Function {
    protocol: Rc<Protocol>,
    name: Keyword,
    full_name: Symbol,
    cache: RefCell<Vec<Link>>,
}

struct Link {
    class: Option<Class>,
    argument_count: usize,
    /// The protocol's version when this was found.
    version: u64,
    implementation: Value,
}

impl Function {
    #[inline]
    fn cached(&self, class: &Option<Class>, count: usize) -> Option<Value> {
        let cache = self.cache.borrow();
        let link =
            cache.iter().find(|link| link.class == *class && link.argument_count == count)?;
        (link.version == self.protocol.version.get()).then(|| link.implementation.clone())
    }

    #[inline(never)]
    fn link(&self, object: &Value, argument_count: usize) -> Result<Value> {
        let (protocol, class, name) = (&self.protocol, object.class(), self.name.name());
        self.check_arity(argument_count)?;
        let implementation = match (&class, protocol.nearest_extension(class.as_ref())) {
            (Some(Class::User(own)), _) if protocol.is_built_into(class.as_ref()) => own
                .method(name, argument_count)
                .ok_or_else(|| not_implemented(object, name, argument_count))?,
            (_, functions) => (functions.unwrap_or_default().get(&self.name.clone().into())?)
                .ok_or_else(|| self.no_implementation(object))?,
        };
        let (mut cache, version) = (self.cache.borrow_mut(), protocol.version.get());
        if cache.len() >= MAX_CACHED || cache.first().is_some_and(|link| link.version != version) {
            cache.clear();
        }
        cache.push(Link { class, argument_count, version, implementation: implementation.clone() });
        Ok(implementation)
    }

    fn check_arity(&self, count: usize) -> Result<()> {
        let name = &self.full_name;
        match &self.protocol.interface {
            Class::User(interface) if interface.method(name.name(), count).is_none() => {
                let message = format!("Wrong number of args ({count}) passed to: {name}");
                let methods = interface.methods.borrow();
                let arities = methods.iter().filter(|method| *method.name == *name.name());
                let wanted = arities.map(|method| method.arity).collect();
                Err(BadType::ProtocolArity { name: name.clone(), wanted, given: count }
                    .throw(JavaClass::ArityException, message))
            }
            _ => Ok(()),
        }
    }

    fn in_metadata(&self, object: &Value) -> Result<Option<Value>> {
        match object.meta()? {
            Value::Map(meta) if !self.protocol.is_built_into(object.class().as_ref()) => {
                Ok(meta.get(&self.full_name.clone().into())?.cloned())
            }
            _ => Ok(None),
        }
    }

    #[cold]
    fn no_implementation(&self, object: &Value) -> Thrown {
        let (name, protocol, class) = (&self.name, &self.protocol.name, object.class_name());
        let message = format!(
            "No implementation of method: {name} of protocol: #'{protocol} found for class: {class}"
        );
        let (name, protocol) = (self.full_name.clone(), protocol.clone());
        BadType::NotExtended { name, protocol, object: object.into() }
            .throw(JavaClass::IllegalArgumentException, message)
    }
}

impl Object for Function {
    fn class(&self) -> Class {
        JavaClass::AFunction.into()
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        let object = args.first().unwrap_or(&Value::Nil);
        if self.protocol.is_open_to_metadata
            && let Some(implementation) = self.in_metadata(object)?
        {
            return implementation.call(args);
        }
        match self.cached(&object.class(), args.len()) {
            Some(implementation) => implementation.call_once(args),
            None => self.link(object, args.len())?.call(args),
        }
    }

    fn break_cycles(&self) {
        drop(self.cache.take());
    }
}
