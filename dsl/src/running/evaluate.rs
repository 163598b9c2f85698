//! Working out expressions against a run.

use crate::args::{Args, Values};
use crate::diagnostic::Diagnostic;
use crate::dialect::{Dialect, Reading};
use crate::play::Run;
use crate::program::{Arguments, Formula, Node, operate};
use crate::source::{Sources, Span};
use crate::syntax::tree::Operator;
use crate::value::{FromValue, Type, Value};
use crate::vocabulary::OF_THE_SAVE;

/// How near `~=` wants two numbers with no `+-`: as a share of the larger, and in all.
const RELATIVE_TOLERANCE: f64 = 1e-4;
const ABSOLUTE_TOLERANCE: f64 = 1e-6;

const UNSET: &str =
    "this name has nothing: the statement that gives it did not run, or made nothing, in this run";

pub(super) struct Evaluator<'a> {
    pub dialect: &'a Dialect,
    pub run: &'a Run,
    pub locals: &'a [Option<Value>],
}

impl Evaluator<'_> {
    pub(super) fn get<T: FromValue>(&self, node: &Node) -> Result<T, Diagnostic> {
        let value = self.value(node)?;
        T::from_value(&value)
            .ok_or_else(|| Diagnostic::new(node.span, format!("{value} cannot stand here")))
    }

    #[inline]
    pub(super) fn arguments<'n>(&self, arguments: &'n Arguments) -> Result<Values<'n>, Diagnostic> {
        let mut values = Values::new();
        for (name, node) in arguments {
            values.push((name, self.value(node)?));
        }
        Ok(values)
    }

    /// Most operands are constants, and an `always` reads them every tick.
    #[inline]
    pub(super) fn value(&self, node: &Node) -> Result<Value, Diagnostic> {
        node.constant().map_or_else(|| self.work_out(node), |value| Ok(value.clone()))
    }

    fn work_out(&self, node: &Node) -> Result<Value, Diagnostic> {
        let failed = |message: String| Diagnostic::new(node.span, message);
        match &node.is {
            Formula::Constant(value) => Ok(value.clone()),
            Formula::Local(number) => {
                self.locals[*number].clone().ok_or_else(|| failed(UNSET.to_owned()))
            }
            Formula::Read(index, arguments) => self
                .read(&self.dialect.readings[*index], self.arguments(arguments)?)
                .map_err(failed),
            Formula::Tuple(items) => self.tuple(items),
            Formula::PositionOf(name) => {
                let position = self.run.position(self.get(name)?).map(Value::Point);
                position.ok_or_else(|| failed("this is dead or gone, so it is nowhere".to_owned()))
            }
            Formula::Whole(number, whole) => {
                whole.check(self.get(number)?).map(Value::Number).map_err(failed)
            }
            Formula::Not(operand) => Ok((!self.get::<bool>(operand)?).into()),
            Formula::Negated(operand) => Ok((-self.get::<f64>(operand)?).into()),
            Formula::Binary(both, Operator::And) => {
                Ok((self.get(&both[0])? && self.get(&both[1])?).into())
            }
            Formula::Binary(both, Operator::Or) => {
                Ok((self.get(&both[0])? || self.get(&both[1])?).into())
            }
            Formula::Binary(both, operator) => {
                operate(*operator, &self.value(&both[0])?, &self.value(&both[1])?).map_err(failed)
            }
            Formula::Near(both, tolerance) => {
                self.is_near(both, tolerance.as_deref()).map(Value::from)
            }
        }
    }

    #[inline]
    fn read<'v>(&'v self, reading: &Reading, values: Values<'v>) -> Result<Value, String> {
        let args = Args { content: self.run.sim().content(), values };
        self.run.has_begun.set(self.run.has_begun.get() || !reading.name.starts_with(OF_THE_SAVE));
        match (reading.read)(self.run, &args).map_err(|stop| stop.to_string())? {
            Value::Number(number) if !number.is_finite() => {
                Err(format!("this is {number}, which is not a finite number"))
            }
            value if !reading.result.admits(&value) => {
                Err(format!("the host registered this as {}, and gave {value}", reading.result))
            }
            value => Ok(value),
        }
    }

    fn tuple(&self, items: &[Node]) -> Result<Value, Diagnostic> {
        let point = |at: usize| {
            Ok::<_, Diagnostic>([self.get::<f32>(&items[at])?, self.get(&items[at + 1])?].into())
        };
        Ok(if items.len() == 2 {
            Value::Point(point(0)?)
        } else {
            Value::Area(point(0)?, point(2)?)
        })
    }

    fn is_near(&self, both: &[Node; 2], tolerance: Option<&Node>) -> Result<bool, Diagnostic> {
        let (a, b): (f64, f64) = (self.get(&both[0])?, self.get(&both[1])?);
        Ok(match tolerance {
            Some(tolerance) => {
                approx::abs_diff_eq!(a, b, epsilon = self.get::<f64>(tolerance)?.abs())
            }
            None => approx::relative_eq!(
                a,
                b,
                epsilon = ABSOLUTE_TOLERANCE,
                max_relative = RELATIVE_TOLERANCE
            ),
        })
    }

    /// Says of a false condition which part is false, and what the values in that part are.
    pub(super) fn explain(&self, sources: &Sources, condition: &Node, message: &str) -> Diagnostic {
        if let Formula::Binary(both, Operator::And) = &condition.is {
            return self.explain(
                sources,
                &both[usize::from(self.get(&both[0]) == Ok(true))],
                message,
            );
        }
        let mut facts = Vec::new();
        self.facts(condition, &mut facts);
        let facts =
            facts.into_iter().filter(|(span, value)| sources.text(*span) != value.to_string());
        let actual: Vec<String> =
            facts.map(|(span, value)| format!("{} is {value}", sources.text(span))).collect();
        let diagnostic =
            Diagnostic::new(condition.span, message).note("expected", sources.text(condition.span));
        diagnostic
            .note("actual", if actual.is_empty() { "false".to_owned() } else { actual.join(", ") })
    }

    /// The value of each operand of each comparison.
    fn facts(&self, node: &Node, facts: &mut Vec<(Span, Value)>) {
        match &node.is {
            Formula::Not(operand) => self.facts(operand, facts),
            Formula::Binary(both, _) | Formula::Near(both, _) if node.of == Type::Condition => {
                both.iter().for_each(|side| self.facts(side, facts))
            }
            _ => facts.extend(self.value(node).ok().map(|value| (node.span, value))),
        }
    }
}
