//! The one canonical layout.

use std::fmt::{Display, Formatter, Result, Write};

use super::tree::{Block, Expr, Filling, Operator, Part, Sentence, Statement, Term};

const INDENT: &str = "    ";

pub(super) fn has_block(statement: &Statement) -> bool {
    matches!(&statement.it, Sentence::Known(_, parts) if matches!(parts.last(), Some(Part::Slot(_, Filling::Block(_)))))
}

/// A whole file.
impl Display for Block {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        lines(f, self, 0)
    }
}

fn lines(f: &mut Formatter<'_>, block: &Block, depth: usize) -> Result {
    for line in &block.lines {
        write!(f, "{}{}", if line.is_spaced { "\n" } else { "" }, INDENT.repeat(depth))?;
        line.statement.iter().try_for_each(|it| statement(f, it, depth))?;
        end_line(f, line.comment.as_deref(), line.statement.is_some())?;
    }
    Ok(())
}

fn end_line(f: &mut Formatter<'_>, comment: Option<&str>, follows_code: bool) -> Result {
    comment
        .iter()
        .try_for_each(|comment| write!(f, "{}#{comment}", if follows_code { " " } else { "" }))?;
    f.write_char('\n')
}

fn statement(f: &mut Formatter<'_>, statement: &Statement, depth: usize) -> Result {
    let parts = match &statement.it {
        Sentence::Known(_, parts) => parts,
        Sentence::Call(call) => return call.it.fmt(f),
    };
    for (place, part) in parts.iter().enumerate() {
        if place > 0 && !matches!(part, Part::Keyword(mark) if &**mark == ":") {
            f.write_char(' ')?;
        }
        match part {
            Part::Keyword(keyword) => f.write_str(keyword)?,
            Part::Slot(_, it) => filling(f, it, depth)?,
        }
    }
    Ok(())
}

fn filling(f: &mut Formatter<'_>, filling: &Filling, depth: usize) -> Result {
    match filling {
        Filling::Expr(expr) => expr.it.fmt(f),
        Filling::Statement(inner) => statement(f, inner, depth),
        Filling::Path(keys) => joined(f, keys, "."),
        Filling::Json(json) => f.write_str(&json.it),
        Filling::Axes(axes) => f.write_str(
            &axes
                .iter()
                .map(|(name, values)| format!("{} in {}", name.it, values.it))
                .collect::<Vec<_>>()
                .join(", "),
        ),
        Filling::Block(block) => {
            f.write_char('{')?;
            end_line(f, block.comment.as_deref(), true)?;
            lines(f, block, depth + 1)?;
            write!(f, "{}}}", INDENT.repeat(depth))
        }
    }
}

fn joined(f: &mut Formatter<'_>, items: &[Expr], separator: &str) -> Result {
    items.iter().enumerate().try_for_each(|(place, item)| {
        write!(f, "{}{}", if place > 0 { separator } else { "" }, item.it)
    })
}

fn bracketed(f: &mut Formatter<'_>, open: char, items: &[Expr], close: char) -> Result {
    f.write_char(open)?;
    joined(f, items, ", ")?;
    f.write_char(close)
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Number(written, _) | Self::Duration(written, _) => f.write_str(written),
            Self::Checksum(checksum) => write!(f, "0x{checksum:016x}"),
            Self::Text(text) => write!(f, "\"{}\"", text.replace('"', "\\\"")),
            Self::Variable(name) => write!(f, "${name}"),
            Self::Word { base, name, args } => {
                base.iter().try_for_each(|base| write!(f, "{}.", base.it))?;
                f.write_str(&name.it)?;
                args.iter().try_for_each(|args| bracketed(f, '(', args, ')'))
            }
            Self::Tuple(items) => bracketed(f, '(', items, ')'),
            Self::List(items) => bracketed(f, '[', items, ']'),
            Self::Not(operand) => write!(f, "not {}", operand.it),
            Self::Negated(operand) => write!(f, "-{}", operand.it),
            Self::Binary(left, range @ (Operator::Through | Operator::UpTo), right) => {
                write!(f, "{}{}{}", left.it, range.symbol(), right.it)
            }
            Self::Binary(left, operator, right) => {
                write!(f, "{} {} {}", left.it, operator.symbol(), right.it)
            }
        }
    }
}
