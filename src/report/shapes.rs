//! Recognises the common ways to miswrite `let`, `cond`, `if` and their like.
//!
//! These run only on a form that has already failed, so they may assume that something is wrong.

use super::Diagnostic;
use super::code::{BINDERS, Form, call, spaced};
use super::definitions::{def, defn, function, starts_with_vector};
use super::phrase::counted;
use crate::reader::syntax::Kind;

/// What is wrong with how `form` is written, if it is a known slip.
pub(super) fn malformed(form: Form<'_>) -> Option<Diagnostic> {
    // Templates, and the steps of `->`, are incomplete on purpose.
    let is_template = form.ancestors().iter().any(|outer| outer.kind() == Kind::SyntaxQuote);
    if is_template || form.thread().is_some() {
        return None;
    }
    let (head, arguments) = (form.head(), form.arguments());
    match head {
        "def" => def(form, &arguments),
        "defn" | "defn-" | "defmacro" => defn(form, &arguments),
        "fn" => function(form, &arguments),
        "if" | "if-not" => branches(form, &arguments),
        "if-let" | "if-some" => bindings(form, &arguments).or_else(|| branches(form, &arguments)),
        "for" => bindings(form, &arguments).or_else(|| for_body(&arguments)),
        "cond" => cond(form, &arguments),
        "recur" => recur(form, &arguments),
        "catch" => catch(form, &arguments),
        "require" | "use" | "import" | "in-ns" => unquoted_library(form, &arguments),
        _ if BINDERS.contains(&head) || head == "let*" => bindings(form, &arguments),
        _ => None,
    }
}

pub(super) fn fault(form: Form<'_>, sentence: String, hint: String) -> Option<Diagnostic> {
    Some(Diagnostic::new(sentence).mark(form.span(), "").hint(hint))
}

fn branches(form: Form<'_>, arguments: &[Form<'_>]) -> Option<Diagnostic> {
    let (head, count) = (form.head(), arguments.len());
    let usage = format!("({head} test value-if-true value-if-false)");
    if count < 2 {
        let sentence = format!(
            "`{head}` needs a test and at least one branch, but has {}",
            counted(count, "form")
        );
        return fault(
            form,
            sentence,
            format!("write {usage}, and check that no `)` closes it early."),
        );
    }
    let &extra = arguments.get(3)?;
    let sentence = format!("`{head}` takes a test and at most two branches, but has {count} forms");
    if let Some(&word) =
        arguments.iter().find(|item| matches!(item.text(), "then" | "else" | ":else" | "elif"))
    {
        return fault(
            word,
            sentence,
            format!("leave out `{word}`, and write {usage}. For more cases, use cond."),
        );
    }
    let hint = match (arguments[0].kind(), arguments[1].kind()) {
        _ if super::calling::is_operator(arguments[1].text()) => {
            format!("the test is a call, with its operator first: ({} {} {}).", arguments[1], arguments[0], arguments[2])
        }
        _ if super::calling::is_operator(arguments[0].text()) || arguments[0].text().ends_with('?') => {
            format!("the test needs parentheses of its own, as in ({head} ({} …) …).", arguments[0])
        }
        _ => "to do several things in one branch, wrap them in (do …). For more than two cases, use cond.".into(),
    };
    Some(
        Diagnostic::new(sentence)
            .mark(extra.span(), "one too many")
            .mark(form.item(0)?.span(), "")
            .hint(hint),
    )
}

fn bindings(form: Form<'_>, arguments: &[Form<'_>]) -> Option<Diagnostic> {
    let head = form.head();
    let example = match head {
        "for" | "doseq" => "[x items]",
        "dotimes" => "[i 10]",
        _ => "[name value]",
    };
    let vector = arguments.first().copied().unwrap_or(form);
    let items = vector.items();
    let is_pair = |item: &Form<'_>| {
        matches!(item.kind(), Kind::List | Kind::Vector) && item.items().len() == 2
    };
    let unnested = || spaced(&items.iter().flat_map(|pair| pair.items()).collect::<Vec<_>>());
    if vector.kind() != Kind::Vector {
        let fixed = match vector.kind() {
            Kind::List if !vector.is(form) && items.iter().all(is_pair) => {
                format!("[{}]", unnested())
            }
            Kind::List | Kind::Map if !vector.is(form) && items.len() % 2 == 0 => {
                format!("[{}]", spaced(&items))
            }
            _ => example.to_owned(),
        };
        let sentence = format!("`{head}` needs a vector of names and values, in square brackets");
        return fault(vector, sentence, format!("write ({head} {fixed} …)."));
    }
    let has_value =
        |pair: &Form<'_>| pair.item(1).is_some_and(|value| value.is_constant() || value.is_call());
    if !items.is_empty()
        && items.iter().all(is_pair)
        && (items.len() == 1 || items.first().is_some_and(has_value))
    {
        let sentence = format!("the bindings of `{head}` have no brackets around each pair");
        return fault(vector, sentence, format!("write ({head} [{}] …).", unnested()));
    }
    let is_filler =
        |word: &&Form<'_>| matches!(word.text(), "=" | "in" | ":in" | "<-" | ":=" | "from" | "of");
    if let Some(&word) = items.get(1).filter(is_filler).filter(|word| {
        items.len() % 2 == 1 || items.get(4).is_some_and(|next| next.text() == word.text())
    }) {
        let sentence = format!("`{head}` takes no `{word}` between a name and its value");
        return fault(
            word,
            sentence,
            format!("leave it out: ({head} [{} {}] …).", items[0], items.get(2)?),
        );
    }
    pairs(form, &items)
}

fn pairs(form: Form<'_>, items: &[Form<'_>]) -> Option<Diagnostic> {
    let head = form.head();
    let is_clause =
        |name: Form<'_>| matches!(head, "for" | "doseq") && name.kind() == Kind::Keyword;
    for pair in items.chunks(2) {
        let name = pair[0];
        if is_clause(name) && !matches!(name.text(), ":when" | ":let" | ":while") {
            let hint =
                format!("`{head}` knows :when to filter, :let to name a value and :while to stop.");
            return fault(name, format!("`{name}` is not an option of `{head}`"), hint);
        }
        if !is_clause(name) && (name.is_constant() || name.is_call()) {
            let sentence = format!(
                "the bindings of `{head}` come in pairs, so a name belongs here, not {name}"
            );
            let hint = match name.sibling(-1) {
                Some(before)
                    if before.kind() == Kind::Symbol
                        && name
                            .sibling(-2)
                            .is_some_and(|earlier| earlier.line() < before.line()) =>
                {
                    format!("`{}` has no value, so it takes `{before}` for one.", name.sibling(-2)?)
                }
                _ if name.is_call() && matches!(head, "for" | "doseq") => {
                    format!("to filter, write :when {name}.")
                }
                _ if name.is_call() => {
                    "give each value a name (_ if it is not used), and put the body after the `]`."
                        .into()
                }
                _ => "each name comes first, and is followed by exactly one value.".into(),
            };
            return fault(name, sentence, hint);
        }
        if pair.len() == 1 {
            let hint = format!(
                "the bindings come in pairs, each a name and its value, so their number is even. Give `{name}` a value, or remove it."
            );
            return fault(
                name,
                format!("`{name}` has no value in the bindings of this `{head}`"),
                hint,
            );
        }
    }
    None
}

fn for_body(arguments: &[Form<'_>]) -> Option<Diagnostic> {
    let hint = "`for` makes a sequence from the value of one form. To do several things for each item, \
                use doseq, or wrap them in (do …).";
    fault(
        *arguments.get(2)?,
        "`for` takes one form as its body, so this is one too many".into(),
        hint.into(),
    )
}

/// Clauses that are each wrapped in brackets, as in Scheme.
pub(super) fn wrapped_clauses(form: Form<'_>) -> Option<Diagnostic> {
    let clauses = form.arguments();
    let is_wrapped = |clause: &Form<'_>| {
        let test = clause
            .item(0)
            .filter(|_| clause.items().len() >= 2 && clause.kind().closer().is_some());
        test.is_some_and(|test| {
            test.is_call() || matches!(test.text(), "else" | ":else" | "t" | "true")
        })
    };
    let &first =
        clauses.first().filter(|_| form.head() == "cond" && clauses.iter().all(is_wrapped))?;
    let hint = format!(
        "remove the brackets around each pair: (cond {} … :else …).",
        spaced(&first.items())
    );
    fault(first, "the clauses of `cond` have no brackets of their own".into(), hint)
}

fn cond(form: Form<'_>, clauses: &[Form<'_>]) -> Option<Diagnostic> {
    wrapped_clauses(form).or_else(|| {
        let &last = clauses.last().filter(|_| clauses.len() % 2 == 1)?;
        let sentence = format!("`cond` takes pairs of a test and a result, but has an odd number of forms ({})", clauses.len());
        let hint = if clauses.iter().any(|clause| clause.text() == ":else") {
            "each test needs exactly one result. Wrap several forms in (do …).".to_owned()
        } else {
            format!("if this is the default, write :else {last}. Wrap a result of several forms in (do …).")
        };
        fault(last, sentence, hint)
    })
}

fn recur(form: Form<'_>, arguments: &[Form<'_>]) -> Option<Diagnostic> {
    let ancestors = form.ancestors();
    let is_target = |outer: &Form<'_>| matches!(outer.head(), "loop" | "fn" | "defn" | "defn-");
    let target = *ancestors.iter().find(|outer| is_target(outer))?;
    let mut inner = form;
    for outer in ancestors.into_iter().take_while(|outer| !outer.is(target)).chain([target]) {
        if let Some(hint) = waits_for(outer, inner, target) {
            let sentence =
                "`recur` must be the last thing that its loop or function does (tail position)";
            return fault(form, sentence.into(), hint);
        }
        inner = outer;
    }
    let vector = target.items().into_iter().find(|item| item.kind() == Kind::Vector)?;
    let step = if target.head() == "loop" { 2 } else { 1 };
    let names: Vec<_> =
        vector.items().into_iter().step_by(step).filter(|name| name.text() != "&").collect();
    let sentence = format!(
        "`recur` is given {}, but its `{}` needs {}",
        counted(arguments.len(), "value"),
        target.head(),
        names.len()
    );
    let hint = format!(
        "give a new value for each name, also those that stay the same: {}.",
        call("recur", &names)
    );
    let diagnostic = fault(form, sentence, hint).filter(|_| names.len() != arguments.len())?;
    Some(diagnostic.mark(vector.span(), "the names that it gives new values"))
}

/// Why `outer` still has work to do once `inner` has a value, if it has.
fn waits_for(outer: Form<'_>, inner: Form<'_>, target: Form<'_>) -> Option<String> {
    match outer.head() {
        "if" | "if-not" | "if-let" | "if-some" | "cond" | "case" | "condp" => None,
        "do" | "let" | "when" | "when-not" | "when-let" | "and" | "or" | "loop" | "fn" | "defn" | "defn-" => {
            let next = inner.sibling(1).filter(|_| !starts_with_vector(inner))?;
            Some(format!("{next} on line {} would still run after it. Make the two the branches of one `if`, or move it before.", next.line()))
        }
        "" if starts_with_vector(outer) => None,
        "try" => Some("`recur` cannot jump out of a `try`. Move the `try` inside, around the part that may fail.".into()),
        head => {
            let waiting = if head.is_empty() { outer.to_string() } else { format!("`{head}`") };
            let by_name = match (target.head(), target.item(1)) {
                ("defn" | "defn-", Some(name)) => format!("Call `{name}` by its name instead, or carry"),
                _ => "Carry".into(),
            };
            Some(format!("{waiting} is still waiting for its result. {by_name} the result so far in an extra parameter."))
        }
    }
}

fn catch(form: Form<'_>, arguments: &[Form<'_>]) -> Option<Diagnostic> {
    let hint = "write (try … (catch Exception e …)).".to_owned();
    if form.parent().is_none_or(|parent| parent.head() != "try") {
        return fault(form, "`catch` belongs inside a `try`, at its end".into(), hint);
    }
    let well_formed = matches!(arguments, [class, name, ..] if name.kind() == Kind::Symbol && class.text().contains(char::is_uppercase));
    fault(form, "`catch` needs a class of exception, then a name for it".into(), hint)
        .filter(|_| !well_formed)
}

/// `(:require …)` means something only inside `ns`.
pub(super) fn stray_clause(form: Form<'_>) -> Option<Diagnostic> {
    let clause = form.item(0).filter(|first| {
        form.is_call() && matches!(first.text(), ":require" | ":use" | ":import")
    })?;
    let hint = format!(
        "move it inside the parentheses of (ns …), or write ({} '{}).",
        &clause.text()[1..],
        form.item(1)?
    );
    fault(clause, format!("`{clause}` belongs inside an `ns` form"), hint)
        .filter(|_| form.parent().is_none())
}

fn unquoted_library(form: Form<'_>, arguments: &[Form<'_>]) -> Option<Diagnostic> {
    let head = form.head();
    let &library =
        arguments.first().filter(|first| matches!(first.kind(), Kind::Symbol | Kind::Vector))?;
    let names_library = library.text().contains('.') && head != "import" && form.parent().is_none();
    let sentence = format!("the name given to `{head}` needs a quote, or it is run as code");
    fault(library, sentence, format!("write ({head} '{library}).")).filter(|_| names_library)
}
