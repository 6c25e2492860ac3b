//! Compiles the resolved tree to Rust closures. Running the program is calling the outermost.

mod call;
mod closure;
mod inline;
pub(super) mod numeric;
mod operand;

use std::rc::Rc;

use super::Var;
use super::tree::{Kind, Node, Place, Slot};
use crate::source::Span;
use crate::value::error::Stop;
use crate::value::function::{Code, Frame, checked};
use crate::value::{Class, Exception, Expected, Map, Result, Set, Thrown, Value, Vector, meter};
use operand::{Operand, by_length, eval_all, with_few};

pub(super) fn code(node: Node) -> Result<Code> {
    meter::check()?;
    let formula = matches!(node.kind, Kind::Loop { .. }).then(|| numeric::Formula::of(&node, 0));
    let general = meter::deeper(|| general_code(node))?;
    Ok(match formula.flatten() {
        Some(formula) => numeric::with_short_cut(formula, general),
        None => general,
    })
}

fn general_code(node: Node) -> Result<Code> {
    let span = node.span.clone();
    Ok(match node.kind {
        Kind::Local(Place::Sibling(index)) => {
            Box::new(move |frame| Ok(closure::sibling(frame.closure, index)))
        }
        Kind::Const(_) | Kind::Local(_) | Kind::Last(_) => {
            let operand = Operand::new(node)?;
            Box::new(move |frame| operand.eval(frame))
        }
        Kind::Var(var) if var.is_dynamic.get() => Box::new(move |_| var.get()),
        Kind::Var(var) => Box::new(move |_| var.root()),
        Kind::If(parts) => {
            let [test, then, otherwise] = *parts;
            branch(test, Operand::new(then)?, Operand::new(otherwise)?)?
        }
        Kind::ShortCircuit(truth, parts) => short_circuit(truth, *parts)?,
        Kind::Block(steps, result) => block(steps, Operand::new(*result)?)?,
        Kind::Loop { body, .. } => repeat(code(*body)?, span),
        Kind::Recur { changed, .. } => recur(changed)?,
        Kind::Function { lambdas, captures } => closure::function(lambdas, captures),
        Kind::Sibling(index, operand) => closure::sibling_of(index, Operand::new(*operand)?),
        Kind::LazySeq { lambda, captures } => closure::lazy_seq(lambda, captures, span),
        Kind::Call(parts) => call::compile(parts, span)?,
        Kind::Primitive(primitive, var, operands) => {
            inline::compile(primitive, var, operands, span, None)?
        }
        Kind::Vector(items) => vector(Operand::all(items)?),
        Kind::Map(items) => map(items, span)?,
        Kind::Set(items) => with_values(items, span, |items| Ok(Set::literal(items)?.into()))?,
        Kind::Def(var, parts) => with_values(parts, span, move |parts| define(&var, parts))?,
        Kind::Assign(var, value) => with_values(vec![*value], span, move |mut value| {
            var.set(value[0].clone())?;
            Ok(value[0].take())
        })?,
        Kind::Throw(thrown) => {
            with_values(vec![*thrown], span, |thrown| match thrown[0].downcast_rc::<Exception>() {
                Some(exception) => Err(exception.rethrow()),
                None => Err(thrown[0].is_not(Expected::Exception)),
            })?
        }
        Kind::Checked(inner) => checked(code(*inner)?),
        Kind::Watched(watch, site, parts) => {
            let mut parts = parts.into_iter().map(code).collect::<Result<Vec<_>>>()?;
            let inner = parts.remove(parts.len() - 1);
            watch.compile(site, parts, inner)
        }
        Kind::Try { body, catches, finally } => {
            let catches =
                catches.into_iter().map(|(class, slot, handler)| Ok((class, slot, code(handler)?)));
            attempt(
                code(*body)?,
                catches.collect::<Result<_>>()?,
                finally.map(|node| code(*node)).transpose()?,
            )
        }
        Kind::Case { subject, table, branches } => {
            case(Operand::new(*subject)?, table, Operand::all(branches)?, span)
        }
    })
}

/// Code that computes the values of `nodes` and then does `action` with them.
fn with_values(
    nodes: Vec<Node>,
    span: Option<Span>,
    action: impl Fn(Vec<Value>) -> Result<Value> + 'static,
) -> Result<Code> {
    let operands = Operand::all(nodes)?;
    Ok(Box::new(move |frame| {
        action(eval_all(&operands, frame)?).map_err(|thrown| thrown.at(&span))
    }))
}

fn branch(test: Node, then: Operand, otherwise: Operand) -> Result<Code> {
    match test.kind {
        Kind::Primitive(primitive, var, operands) if primitive.is_test() => {
            inline::compile(primitive, var, operands, test.span, Some([then, otherwise]))
        }
        Kind::Local(Place::Slot(slot)) => Ok(Box::new(move |frame| {
            if frame.slots[slot].is_truthy() { then.eval(frame) } else { otherwise.eval(frame) }
        })),
        _ => {
            let test = Operand::new(test)?;
            Ok(Box::new(move |frame| {
                let value = test.eval(frame)?;
                let truth = value.is_truthy();
                value.discard();
                if truth { then.eval(frame) } else { otherwise.eval(frame) }
            }))
        }
    }
}

fn case(subject: Operand, table: Map, branches: Vec<Operand>, span: Option<Span>) -> Code {
    let is_by_hash = table.iter().any(|(constant, _)| !constant.is_integer());
    Box::new(move |frame| {
        let subject = subject.eval(frame)?;
        if is_by_hash && subject.is_sequential() {
            // The JVM hashes the subject, and so realises all of it.
            subject.hash().map_err(|thrown| thrown.at(&span))?;
        }
        let found = match subject {
            Value::Object(_) => by_hash(&table, &subject),
            _ => table.get(&subject),
        };
        let index = found.map_err(|thrown| thrown.at(&span))?.and_then(Value::as_long);
        subject.discard();
        branches[index.unwrap_or(0) as usize].eval(frame)
    })
}

/// An object is asked whether it equals a constant only if their hashes agree, as on the JVM.
#[cold]
fn by_hash<'a>(table: &'a Map, subject: &Value) -> Result<Option<&'a Value>> {
    let hash = subject.hash()?;
    for (constant, index) in table.iter() {
        if constant.hash()? == hash && subject.equiv(constant)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

fn short_circuit(truth: bool, [first, second]: [Node; 2]) -> Result<Code> {
    let second = Operand::new(second)?;
    if matches!(first.kind, Kind::Primitive(primitive, ..) if primitive.is_test()) {
        let stop = Operand::constant((!truth).into());
        return if truth { branch(first, second, stop) } else { branch(first, stop, second) };
    }
    let first = Operand::new(first)?;
    Ok(Box::new(move |frame| {
        let value = first.eval(frame)?;
        if value.is_truthy() != truth {
            return Ok(value);
        }
        value.discard();
        second.eval(frame)
    }))
}

fn block(steps: Vec<(Option<Slot>, Node)>, result: Operand) -> Result<Code> {
    fn run(steps: impl AsRef<[(Option<Slot>, Operand)]> + 'static, result: Operand) -> Code {
        Box::new(move |frame| {
            for (slot, step) in steps.as_ref() {
                let value = step.eval(frame)?;
                match slot {
                    Some(slot) => frame.slots[*slot].set(value),
                    None => value.discard(),
                }
            }
            result.eval(frame)
        })
    }
    let steps = steps
        .into_iter()
        .map(|(slot, step)| Ok((slot, Operand::new(step)?)))
        .collect::<Result<Vec<_>>>()?;
    Ok(by_length!(steps, |steps| run(steps, result), |steps| run(steps, result)))
}

fn repeat(body: Code, span: Option<Span>) -> Code {
    Box::new(move |frame| {
        loop {
            let value = body(frame)?;
            if !std::mem::take(&mut frame.again) {
                return Ok(value);
            }
            std::mem::forget(value);
            meter::check_and_share().map_err(|thrown| thrown.at(&span))?;
        }
    })
}

/// All the new values are computed before any slot changes. The result is a nil that nobody reads.
fn recur(changed: Vec<(Slot, Node)>) -> Result<Code> {
    #[inline(always)]
    fn rebind(frame: &mut Frame<'_>, slots: &[Slot], values: &mut [Value]) -> Result<Value> {
        slots.iter().zip(values).for_each(|(slot, value)| frame.slots[*slot].set(value.take()));
        frame.again = true;
        Ok(Value::Nil)
    }
    fn short<const N: usize>(slots: &[Slot], values: [Operand; N]) -> Code {
        let slots: [Slot; N] = std::array::from_fn(|index| slots[index]);
        Box::new(move |frame| {
            with_few(
                &values,
                frame,
                #[inline(always)]
                |frame, values| rebind(frame, &slots, values),
            )
        })
    }
    let (slots, values): (Vec<Slot>, Vec<Node>) = changed.into_iter().unzip();
    Ok(by_length!(
        Operand::all(values)?,
        |values| short(&slots, values),
        |values: Vec<Operand>| -> Code {
            Box::new(move |frame| {
                eval_all(&values, frame).and_then(|mut values| rebind(frame, &slots, &mut values))
            })
        }
    ))
}

fn vector(items: Vec<Operand>) -> Code {
    match <[Operand; 2]>::try_from(items) {
        Ok([first, second]) => {
            Box::new(move |frame| Ok(Vector::pair(first.eval(frame)?, second.eval(frame)?).into()))
        }
        Err(items) => Box::new(move |frame| Ok(Value::vector(eval_all(&items, frame)?))),
    }
}

fn map(items: Vec<Node>, span: Option<Span>) -> Result<Code> {
    let keys = items
        .iter()
        .step_by(2)
        .map(|key| Some((key.as_const()?.clone(), Value::Nil)))
        .collect::<Option<Vec<_>>>();
    let template = keys.and_then(|keys| Map::literal(keys).map_err(Thrown::catch).ok());
    let Some(template) = template.filter(Map::is_array) else {
        return with_values(items, span, |items| Ok(Map::literal(pairs(items))?.into()));
    };
    // The keys are known to differ, so they need not be compared again.
    let values = Operand::all(items.into_iter().skip(1).step_by(2).collect())?;
    Ok(Box::new(move |frame| Ok(template.filled(|index| values[index].eval(frame))?.into())))
}

/// Keys and values in turn, paired up.
pub(super) fn pairs(mut items: Vec<Value>) -> Vec<(Value, Value)> {
    items.chunks_exact_mut(2).map(|pair| (pair[0].take(), pair[1].take())).collect()
}

fn define(var: &Rc<Var>, mut parts: Vec<Value>) -> Result<Value> {
    if let Some(Value::Map(meta)) = parts.pop() {
        var.set_meta(meta);
    }
    parts.into_iter().try_for_each(|value| var.change_root(value))?;
    Ok(Rc::clone(var).into())
}

/// `try`. A stop passes every `catch`, and `System/exit` runs no `finally` either.
fn attempt(body: Code, catches: Vec<(Class, Slot, Code)>, finally: Option<Code>) -> Code {
    Box::new(move |frame| {
        let result = body(frame).or_else(|thrown| {
            let exception = thrown.catch();
            let class = Class::Java(exception.fault.class());
            match catches
                .iter()
                .find(|(caught, ..)| exception.stop().is_none() && class.is_a(caught))
            {
                Some((_, slot, handler)) => {
                    frame.slots[*slot].set(exception.into());
                    handler(frame)
                }
                None => Err(exception.rethrow()),
            }
        });
        let Some(finally) = &finally else { return result };
        let result = result.map_err(|thrown| thrown.catch());
        match result.as_ref().err().and_then(|exception| exception.stop()) {
            Some(Stop::Exit(_)) => {}
            Some(_) => drop(finally(frame).map_err(|thrown| thrown.catch())),
            None => drop(finally(frame)?),
        }
        result.map_err(Exception::rethrow)
    })
}
