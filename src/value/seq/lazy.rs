//! Lazy sequences.
//!
//! An unrealised one holds a [`Generator`]. Forcing it takes one step, and hands the generator on
//! to the lazy sequence of the rest. A [`Cursor`](super::Cursor) that holds the only reference
//! takes the generator instead, so a pipeline that nobody keeps makes no cells at all.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::time::Duration;

use super::{Cons, SeqView};
use crate::source::Span;
use crate::value::error::{BadState, Passage};
use crate::value::release::release;
use crate::value::{
    Exception, Fault, Held, JavaClass, Notes, Result, Thrown, Trace, Tracer, Value, meter,
};

/// How long a task waits before it looks again at a sequence that another is realising.
const WAIT_FOR_OTHER_TASK: Duration = Duration::from_micros(200);

/// Makes the items of a lazy sequence. After an error, `End` or `Rest`, it is not asked again.
pub(crate) trait Generator {
    /// Realises as much as the JVM would at once. `chunk` arrives empty.
    fn step(&mut self, chunk: &mut Vec<Value>) -> Result<Step>;

    /// Whether a sequence that asks for its own unrealised part recurses without end. On the JVM
    /// most find their locals cleared by then, and see an empty sequence; some programs rely on it.
    fn overflows_on_reentry(&self) -> bool {
        false
    }

    /// Reports the values that it holds, as [`Trace`] does.
    fn trace(&self, _tracer: &mut Tracer) {}

    /// What `step` gives, in a form that returns in registers.
    #[inline]
    fn advance(&mut self, chunk: &mut Vec<Value>, rest: &mut Value) -> Result<Pulled> {
        Ok(match self.step(chunk)? {
            Step::Item(item) => Pulled::Item(item),
            Step::Chunk => Pulled::Chunk,
            Step::End => Pulled::End,
            Step::Rest(more) => {
                rest.fill(more);
                Pulled::End
            }
        })
    }
}

impl<F: FnMut(&mut Vec<Value>) -> Result<Step>> Generator for F {
    #[inline]
    fn step(&mut self, chunk: &mut Vec<Value>) -> Result<Step> {
        self(chunk)
    }
}

/// A closure, with the values that it works on kept where a cycle through them can be found.
pub(crate) struct Holding<S, F>(pub(crate) S, pub(crate) F);

impl<S: Trace, F: FnMut(&mut S, &mut Vec<Value>) -> Result<Step>> Generator for Holding<S, F> {
    #[inline]
    fn step(&mut self, chunk: &mut Vec<Value>) -> Result<Step> {
        self.1(&mut self.0, chunk)
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.0.trace(tracer);
    }
}

pub(crate) enum Step {
    Item(Value),
    /// The next items are in the chunk. If it is still empty, the generator is asked again.
    Chunk,
    End,
    /// The sequence goes on as this seqable value, and the generator is done.
    Rest(Value),
}

/// A [`Step`] whose `Rest` is kept elsewhere.
pub(crate) enum Pulled {
    Item(Value),
    Chunk,
    End,
}

impl From<Option<Value>> for Step {
    #[inline(always)]
    fn from(item: Option<Value>) -> Step {
        item.map_or(Step::End, Step::Item)
    }
}

/// A generator, and the learner's form that made it.
pub(super) struct Producer {
    generator: Option<Box<dyn Generator>>,
    origin: Option<Span>,
}

impl Producer {
    /// After `End`, the sequence goes on as `rest`, which must arrive as nil.
    #[inline(always)]
    pub(super) fn step(&mut self, chunk: &mut Vec<Value>, rest: &mut Value) -> Result<Pulled> {
        let Some(generator) = &mut self.generator else { return Ok(Pulled::End) };
        let step = meter::descend().and_then(|()| {
            let step = meter::deeper(|| generator.advance(chunk, rest));
            meter::ascend();
            step
        });
        step.map_err(|thrown| self.blame(thrown))
    }

    #[cold]
    pub(super) fn blame(&self, thrown: Thrown) -> Thrown {
        match &self.origin {
            Some(span) => thrown.through(Passage::LazySeq(span.clone())),
            None => thrown,
        }
    }
}

impl Trace for Producer {
    fn trace(&self, tracer: &mut Tracer) {
        self.generator.iter().for_each(|generator| generator.trace(tracer));
    }
}

impl Drop for Producer {
    #[inline]
    fn drop(&mut self) {
        release(self.generator.take());
    }
}

pub(crate) struct LazySeq {
    /// Nil, or a `Cons` or `View` with at least one item.
    realised: OnceCell<Held>,
    state: Cell<State>,
    pub(in crate::value) notes: Notes,
    class: JavaClass,
}

enum State {
    Waiting(Producer),
    /// Being realised, unless it has been.
    Running {
        overflows: bool,
        task: meter::TaskId,
    },
    Failed(Rc<Exception>),
}

const IDLE: State = State::Running { overflows: false, task: meter::MAIN_TASK };

impl Trace for LazySeq {
    fn trace(&self, tracer: &mut Tracer) {
        self.realised.get().inspect(|items| items.trace(tracer));
        self.notes.trace(tracer);
        let state = self.state.replace(IDLE);
        if let State::Waiting(producer) = &state {
            producer.trace(tracer);
        }
        self.state.set(state);
    }
}

impl LazySeq {
    #[inline]
    pub(crate) fn of(generator: impl Generator + 'static) -> Value {
        LazySeq::of_class(JavaClass::LazySeq, generator)
    }

    /// A sequence that is lazy here, and of another class on the JVM, as `repeat` gives.
    #[inline]
    pub(crate) fn of_class(class: JavaClass, generator: impl Generator + 'static) -> Value {
        Value::Lazy(LazySeq::waiting(
            class,
            Producer { generator: Some(Box::new(generator)), origin: None },
        ))
    }

    /// A lazy sequence that has been realised as `items`: nil, or a `Cons` or `View` with items.
    pub(crate) fn already(items: Value) -> Value {
        Value::Lazy(Rc::new(LazySeq {
            realised: Held::new(items).into(),
            state: Cell::new(IDLE),
            notes: Notes::default(),
            class: JavaClass::LazySeq,
        }))
    }

    #[inline]
    pub(crate) fn of_boxed(generator: Box<dyn Generator>, origin: Option<Span>) -> Value {
        Value::Lazy(LazySeq::waiting(
            JavaClass::LazySeq,
            Producer { generator: Some(generator), origin },
        ))
    }

    #[inline(always)]
    pub(super) fn waiting(class: JavaClass, producer: Producer) -> Rc<LazySeq> {
        Rc::new(LazySeq {
            realised: OnceCell::new(),
            state: Cell::new(State::Waiting(producer)),
            notes: Notes::default(),
            class,
        })
    }

    pub(crate) fn class(&self) -> JavaClass {
        self.class
    }

    /// The sequence, if it has been realised. This never runs any code.
    pub(crate) fn realised(&self) -> Option<&Value> {
        self.realised.get().map(|held| &**held)
    }

    pub(super) fn realised_or_abandoned(&self) -> Option<&Value> {
        self.state.set(IDLE);
        self.realised()
    }

    /// Records the learner's form that made the sequence, unless one is known already.
    #[inline(never)]
    pub(crate) fn made_at(mut self: Rc<Self>, span: &Option<Span>) -> Rc<Self> {
        if let Some(State::Waiting(Producer { origin: origin @ None, .. })) =
            Rc::get_mut(&mut self).map(|lazy| lazy.state.get_mut())
        {
            origin.clone_from(span);
        }
        self
    }

    pub(in crate::value) fn with_notes(self: &Rc<Self>, notes: Notes) -> Rc<LazySeq> {
        let forward = |original: &mut Value, _: &mut Vec<Value>| Ok(Step::Rest(original.take()));
        let generator: Box<dyn Generator> =
            Box::new(Holding(Value::Lazy(Rc::clone(self)), forward));
        let state =
            Cell::new(State::Waiting(Producer { generator: Some(generator), origin: None }));
        Rc::new(LazySeq { realised: OnceCell::new(), state, notes, class: self.class })
    }

    /// Takes the producer, if the sequence is unrealised and nobody else could look at it.
    #[inline]
    pub(super) fn steal(self: &mut Rc<Self>) -> Option<Producer> {
        let state = Rc::get_mut(self)?.state.get_mut();
        match std::mem::replace(state, IDLE) {
            State::Waiting(producer) => Some(producer),
            other => {
                *state = other;
                None
            }
        }
    }

    #[inline]
    pub(super) fn force(&self) -> Result<Value> {
        match self.realised.get() {
            Some(items) => Ok(items.get()),
            None => self.realise(),
        }
    }

    fn realise(&self) -> Result<Value> {
        meter::check()?;
        let producer = match self.state.replace(IDLE) {
            State::Waiting(producer) => producer,
            State::Running { overflows, task } => return self.meanwhile(overflows, task),
            State::Failed(exception) => return Err(self.fail(exception)),
        };
        let overflows =
            producer.generator.as_ref().is_some_and(|generator| generator.overflows_on_reentry());
        self.state.set(State::Running { overflows, task: meter::running_task() });
        match self.produce(producer) {
            Ok(items) => Ok(self.realised.get_or_init(|| Held::new(items)).get()),
            Err(thrown) => Err(self.fail(thrown.catch())),
        }
    }

    /// What is seen of the sequence while `task` is realising it. Any other task waits.
    #[cold]
    fn meanwhile(&self, overflows: bool, task: meter::TaskId) -> Result<Value> {
        self.state.set(State::Running { overflows, task });
        if task == meter::running_task() {
            return if overflows { Err(Fault::StackOverflow.throw()) } else { Ok(Value::Nil) };
        }
        while self.realised.get().is_none() {
            match self.state.replace(IDLE) {
                State::Failed(exception) => return Err(self.fail(exception)),
                running => self.state.set(running),
            }
            meter::give_way(WAIT_FOR_OTHER_TASK)?;
        }
        self.force()
    }

    #[inline]
    fn produce(&self, mut producer: Producer) -> Result<Value> {
        let (mut chunk, mut following) = (Vec::new(), Held::default());
        let rest = |producer| Value::Lazy(LazySeq::waiting(self.class, producer));
        loop {
            match producer.step(&mut chunk, &mut following)? {
                Pulled::Item(item) => {
                    let class =
                        if self.class == JavaClass::LazySeq { JavaClass::Cons } else { self.class };
                    return Ok(Cons::make(item, rest(producer), class, 0));
                }
                Pulled::Chunk if chunk.is_empty() => {}
                Pulled::Chunk => return Ok(SeqView::chunk(chunk, rest(producer))),
                Pulled::End => match following.take() {
                    Value::Lazy(mut next) => match next.steal() {
                        Some(stolen) => producer = stolen,
                        None => return meter::nested(|| next.force()),
                    },
                    other => return other.seq().map_err(|thrown| producer.blame(thrown)),
                },
            }
        }
    }

    /// The generator has used up its locals and cannot run again, so every later attempt fails too.
    #[cold]
    fn fail(&self, exception: Rc<Exception>) -> Thrown {
        let remembered = match exception.stop() {
            None => Rc::clone(&exception),
            Some(_) => Rc::new(
                Exception::new(
                    JavaClass::IllegalStateException,
                    "this lazy sequence was interrupted, and cannot go on",
                )
                .because(BadState::InterruptedSequence),
            ),
        };
        self.state.set(State::Failed(remembered));
        exception.rethrow()
    }
}
