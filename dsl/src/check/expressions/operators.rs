//! Checking an operator with its two operands.

use super::{Typer, constant, position_of};
use crate::check::scope::Scope;
use crate::diagnostic::Diagnostic;
use crate::program::{Formula, Node, operate};
use crate::source::Span;
use crate::syntax::tree::{Expr, Operator, Term};
use crate::value::Type;

impl Typer<'_> {
    pub(super) fn binary<'a>(
        &mut self,
        span: Span,
        left: &'a Expr,
        operator: Operator,
        right: &'a Expr,
        scope: Scope<'a>,
    ) -> Result<Node, Diagnostic> {
        use Operator::*;
        let mut condition = |side| self.typed(side, scope, Type::Condition);
        let operands = match operator {
            And | Or => [condition(left)?, condition(right)?],
            In => return self.count_in(span, left, right, scope),
            Near => return self.near(span, left, right, scope),
            Within => {
                return Err(Diagnostic::new(span, "`+-` gives the tolerance of `~=`")
                    .help("write `a ~= b +- 0.1`; to add a negative number, write `+ -`"));
            }
            Through | UpTo => {
                return Err(Diagnostic::new(span, "a range stands only after `for … in`")
                    .help("write two comparisons, joined with `and`"));
            }
            Equal | Unequal => self.alike(left, right, scope)?,
            Less | Greater | AtMost | AtLeast | Add | Subtract => {
                self.alike_numbers(left, right, scope)?
            }
            Multiply | Divide => [self.numeric(left, scope)?, self.numeric(right, scope)?],
        };
        applied(span, operator, operands)
    }

    /// Two operands of one type. A bare word on either side may be one of the other side's choices.
    fn alike<'a>(
        &mut self,
        left: &'a Expr,
        right: &'a Expr,
        scope: Scope<'a>,
    ) -> Result<[Node; 2], Diagnostic> {
        let is_unknown = |expr: &'a Expr| {
            scope
                .follow(expr)
                .is_ok_and(|(expr, _)| expr.it.bare_word().is_some_and(|word| !self.is_known(word)))
        };
        if is_unknown(left)
            && !is_unknown(right)
            && let Ok(right @ Node { of: Type::Choice(_) | Type::Id(_), .. }) =
                self.node(right, scope)
        {
            return Ok([self.typed(left, scope, right.of)?, right]);
        }
        let mut left = self.node(left, scope)?;
        if left.of.is_entity() && self.node(right, scope)?.of == Type::Point {
            left = position_of(left);
        }
        self.typed(right, scope, left.of).map(|right| [left, right])
    }

    fn alike_numbers<'a>(
        &mut self,
        left: &'a Expr,
        right: &'a Expr,
        scope: Scope<'a>,
    ) -> Result<[Node; 2], Diagnostic> {
        let left = self.numeric(left, scope)?;
        self.typed(right, scope, left.of).map(|right| [left, right])
    }

    fn near<'a>(
        &mut self,
        span: Span,
        left: &'a Expr,
        right: &'a Expr,
        scope: Scope<'a>,
    ) -> Result<Node, Diagnostic> {
        let (right, tolerance) = match &right.it {
            Term::Binary(right, Operator::Within, tolerance) => {
                (&**right, Some(Box::new(self.numeric(tolerance, scope)?)))
            }
            _ => (right, None),
        };
        Ok(Node {
            span,
            of: Type::Condition,
            is: Formula::Near(Box::new(self.alike_numbers(left, right, scope)?), tolerance),
        })
    }
}

/// An operator on checked operands. Arithmetic on constants is done here.
fn applied(span: Span, operator: Operator, operands: [Node; 2]) -> Result<Node, Diagnostic> {
    let of = match (operator, operands[0].of, operands[1].of) {
        (Operator::Add | Operator::Subtract, a, b) => a.common(b).unwrap_or(a),
        (Operator::Multiply, Type::Duration, Type::Duration) => {
            return Err(Diagnostic::new(span, "two durations cannot be multiplied")
                .help("leave the unit off one of them"));
        }
        (Operator::Multiply, Type::Number, b) => b,
        (Operator::Multiply, a, _) | (Operator::Divide, a, Type::Number) => a,
        (Operator::Divide, ..) => Type::Number,
        _ => Type::Condition,
    };
    match (operands[0].constant(), operands[1].constant()) {
        (Some(a), Some(b)) if of.is_numeric() => operate(operator, a, b)
            .map(|value| constant(span, of, value))
            .map_err(|message| Diagnostic::new(span, message).help("check the divisor")),
        _ => Ok(Node { span, of, is: Formula::Binary(Box::new(operands), operator) }),
    }
}
