//! The JVM's classes that falken lacks. A program may name one, and fails only when it uses one.

use super::{Class, JavaClass, UserType};

/// A line for each package: its name, and then its classes. `?` marks an interface, `!` an exception
/// and `!!` an error. `tools/jvm_classes.clj` writes it.
const LIST: &str = include_str!("absent.txt");

/// The marks after the name, if the class is listed.
fn marks(name: &str) -> Option<&'static str> {
    let (package, class) = name.rsplit_once('.')?;
    if !package.starts_with("java") && package != "clojure.lang" {
        return None;
    }
    let classes = LIST.lines().find_map(|line| line.strip_prefix(package)?.strip_prefix(' '))?;
    let mut rests = classes.split(' ').filter_map(|entry| entry.strip_prefix(class));
    rests.find(|rest| matches!(*rest, "" | "?" | "!" | "!!"))
}

impl Class {
    /// A class with that name and no members or instances, if only the JVM has it.
    pub(crate) fn absent(name: &str) -> Option<Class> {
        let parent = match marks(name)? {
            "?" => None,
            "!" => Some(JavaClass::Exception),
            "!!" => Some(JavaClass::Error),
            _ => Some(JavaClass::Object),
        };
        Some(Class::User(std::rc::Rc::new(UserType {
            name: name.to_owned(),
            fields: Vec::new(),
            mutable_fields: Vec::new(),
            primitive_fields: Vec::new(),
            parents: Vec::from_iter(parent.map(Class::Java)),
            methods: Default::default(),
            is_trusted: false,
        })))
    }

    pub(crate) fn is_absent(&self) -> bool {
        matches!(self, Class::User(class) if marks(&class.name).is_some())
    }
}
