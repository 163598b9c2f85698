//! A case once it is checked: flat steps, whose expressions have nothing left to look up.

use std::sync::Arc;

use bullet_heaven::{Content, RunConfig};

use crate::dialect::Action;
use crate::source::Span;
use crate::syntax::tree::Operator;
use crate::value::{Type, Value};

pub(crate) type Arguments = Box<[(Arc<str>, Node)]>;

#[derive(Clone)]
pub(crate) struct Node {
    pub span: Span,
    pub of: Type,
    pub is: Formula,
}

#[derive(Clone)]
pub(crate) enum Formula {
    Constant(Value),
    /// The value of a name, by its number.
    Local(usize),
    /// One of the dialect's readings, by its index.
    Read(usize, Arguments),
    /// A point or a rectangle.
    Tuple(Vec<Node>),
    PositionOf(Box<Node>),
    /// A number that is checked when it is known.
    Whole(Box<Node>, Whole),
    Not(Box<Node>),
    Negated(Box<Node>),
    Binary(Box<[Node; 2]>, Operator),
    /// `~=`, and perhaps its tolerance.
    Near(Box<[Node; 2]>, Option<Box<Node>>),
}

impl Node {
    pub(crate) fn constant(&self) -> Option<&Value> {
        if let Formula::Constant(value) = &self.is { Some(value) } else { None }
    }

    pub(crate) fn constant_number(&self) -> Option<f64> {
        if let Some(&Value::Number(number)) = self.constant() { Some(number) } else { None }
    }
}

/// A number that must turn out whole, from zero to `most`.
#[derive(Clone, Copy)]
pub(crate) struct Whole {
    pub most: f64,
}

impl Whole {
    pub(crate) fn check(self, number: f64) -> Result<f64, String> {
        let is_whole = number.fract() == 0.0 && (0.0..=self.most).contains(&number);
        if is_whole {
            Ok(number)
        } else {
            Err(format!("expected a whole number from 0 to {}, found {number}", self.most))
        }
    }
}

#[derive(Clone)]
pub(crate) enum Op {
    /// With the name that it gives to what it makes.
    Act(Action, Arguments, Option<usize>),
    Goto(Node),
    Let(usize, Node),
    Expect(Node),
    Always(Node),
    Until(Node, Node),
    Pin(Node, Node),
    Wait(Node),
    Idle(Node),
    /// With the index of the step after its `Again`.
    Repeat(Node, usize),
    /// With the index of the first step of the loop.
    Again(usize),
    Lesson(Arc<str>),
    LessonEnd,
    /// The steps from here to the next `Achieve` are its solution.
    Objective(Arc<str>, Node),
    Achieve,
    /// Waits until no line is open.
    HearOut,
    /// With the index of the step after its edits.
    Whenever(Node, usize),
}

#[derive(Clone)]
pub(crate) struct Step {
    pub op: Op,
    pub span: Span,
    pub seat: usize,
    /// Under `refuse`, with any reason that it must be for.
    pub refusal: Option<Option<Arc<str>>>,
    /// The uses of a `define` that led here, outermost first.
    pub via: Arc<[Span]>,
}

pub(crate) struct Program {
    pub content: Content,
    pub config: RunConfig,
    pub seed: u64,
    pub is_tutorial: bool,
    pub steps: Box<[Step]>,
    pub locals: usize,
}

/// The ticks in so many seconds.
pub(crate) fn ticks(seconds: f64) -> Result<u64, String> {
    let ticks = libm::round(seconds * f64::from(bullet_heaven::TICKS_PER_SECOND));
    match ticks {
        _ if seconds < 0.0 => Err("a duration cannot be less than zero".to_owned()),
        0.0 if seconds > 0.0 => Err("this is less than half a tick".to_owned()),
        _ if ticks > crate::limits::MAX_TICKS as f64 => {
            Err("this is more than the 24 hours that a case may last".to_owned())
        }
        _ => Ok(ticks as u64),
    }
}

/// Arithmetic and comparison, on operands whose types were checked. A result must be finite.
pub(crate) fn operate(operator: Operator, left: &Value, right: &Value) -> Result<Value, String> {
    let is_same = || left.is_same(right);
    let (&Value::Number(a), &Value::Number(b)) = (left, right) else {
        return Ok((is_same() == (operator == Operator::Equal)).into());
    };
    let number = match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::Less => return Ok((a < b && !is_same()).into()),
        Operator::Greater => return Ok((a > b && !is_same()).into()),
        Operator::AtMost => return Ok((a < b || is_same()).into()),
        Operator::AtLeast => return Ok((a > b || is_same()).into()),
        _ => return Ok((is_same() == (operator == Operator::Equal)).into()),
    };
    if number.is_finite() {
        Ok(number.into())
    } else {
        Err(format!("{left} {} {right} is not a finite number", operator.symbol()))
    }
}
