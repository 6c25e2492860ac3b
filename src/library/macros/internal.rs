//! The natives that the built-in macros call, as they expand and in their expansions.

use crate::library::forms::{binding_pairs, misuse};
use crate::value::error::{BadData, BadForm, BadType, Culprit};
use crate::value::{Exception, JavaClass, Keyword, Value, print};

const REFUSED: JavaClass = JavaClass::IllegalArgumentException;

natives! { "falken.internal";
    /// Stops the expansion of the macro `name`, for a mistake of this `kind` in these `parts`.
    "misuse" fn(kind: Keyword, name: &Value; parts) -> () {
        let name = print::to_str(name)?;
        let part = |index| Culprit::from(parts.get::<usize>(index).unwrap_or(&Value::Nil));
        let stop = |mistake: BadForm| misuse(&Value::Nil, mistake);
        let stop_type = |mistake: BadType| misuse(&Value::Nil, mistake);
        Err(match kind.name() {
            "name" => stop(BadForm::NotAName(name, part(0))),
            "one-binding" => stop(BadForm::NotOneBinding(name, part(0))),
            "third-branch" => stop(BadForm::ThirdBranch(name, part(0))),
            "modifier" => stop(BadForm::Modifier(name, part(0))),
            "import" => stop(BadForm::ImportSpec(part(0))),
            "odd-clauses" => {
                let message = format!("{name} requires an even number of forms");
                BadForm::OddClauses(name, part(0)).throw(REFUSED, message)
            }
            "repeated-case" => {
                let message = format!("Duplicate case test constant: {}", print::to_str(&part(0).0)?);
                BadForm::RepeatedCase { constant: part(0), test: part(1) }.throw(REFUSED, message)
            }
            "rows" => BadForm::AreRows { names: part(0), count: part(1) }
                .throw(REFUSED, "The number of args doesn't match are's argv."),
            "options" => stop_type(BadType::MultimethodOptions),
            "function" => stop_type(BadType::ProtocolFunction { protocol: part(0), form: part(1) }),
            "same-signature" => stop_type(BadType::SameSignature(part(0))),
            "repeated-function" => stop_type(BadType::RepeatedFunction(part(0))),
            "method-first" => stop_type(BadType::MethodFirst(name, part(0))),
            "fields" => stop_type(BadType::Fields(name, part(0))),
            other => REFUSED.throw(format!("No matching clause: :{other}")),
        })?
    }

    /// Stops the expansion of the macro `name` unless `bindings` is a vector of pairs.
    "check-bindings" fn(name: &Value, bindings: &Value) -> () {
        binding_pairs(&print::to_str(name)?, bindings)?;
    }

    /// Throws the error of a `case` or `condp` that has no clause for `value`.
    "no-matching-clause" fn(value: &Value) -> () {
        let message = format!("No matching clause: {}", print::to_str(value)?);
        Err(BadData::NoClause(value.into()).throw(REFUSED, message))?
    }

    /// The error of an `assert`. The `parts` are its message, if it has one, and its printed test.
    "assertion-error" fn(; parts) -> Value {
        let parts = parts.iter().map(print::to_str).collect::<Result<Vec<_>, _>>()?;
        let message = format!("Assert failed: {}", parts.join("\n"));
        let error = Exception::new(JavaClass::AssertionError, message);
        Value::object(error.because(BadData::Assertion(parts)))
    }
}
