//! The syntax tree. It keeps all that the formatter needs, comments included.

use std::sync::Arc;

use crate::source::Spanned;

pub(crate) type Name = Spanned<Arc<str>>;
pub(crate) type Expr = Spanned<Term>;

/// Words are in lower case.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    /// As written, and its value.
    Number(Arc<str>, f64),
    /// As written, and its value in seconds.
    Duration(Arc<str>, f64),
    Checksum(u64),
    Text(Arc<str>),
    /// `$name`.
    Variable(Arc<str>),
    /// A word, or with a base a field; with or without arguments.
    Word {
        base: Option<Box<Expr>>,
        name: Name,
        args: Option<Vec<Expr>>,
    },
    /// In round brackets: one value, a point or a rectangle.
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Not(Box<Expr>),
    Negated(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
}

impl Term {
    /// The word, if that is all it is.
    pub(crate) fn bare_word(&self) -> Option<&Arc<str>> {
        if let Self::Word { base: None, name, args: None } = self { Some(&name.it) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, strum::EnumIter)]
pub(crate) enum Operator {
    #[strum(serialize = "or")]
    Or,
    #[strum(serialize = "and")]
    And,
    #[strum(serialize = "==")]
    Equal,
    #[strum(serialize = "!=")]
    Unequal,
    #[strum(serialize = "<=")]
    AtMost,
    #[strum(serialize = ">=")]
    AtLeast,
    #[strum(serialize = "<")]
    Less,
    #[strum(serialize = ">")]
    Greater,
    #[strum(serialize = "~=")]
    Near,
    #[strum(serialize = "+-")]
    Within,
    #[strum(serialize = "in")]
    In,
    #[strum(serialize = "..=")]
    Through,
    #[strum(serialize = "..")]
    UpTo,
    #[strum(serialize = "+")]
    Add,
    #[strum(serialize = "-")]
    Subtract,
    #[strum(serialize = "*")]
    Multiply,
    #[strum(serialize = "/")]
    Divide,
}

impl Operator {
    /// How tightly `not` holds its operand: more than `and`, and less than a comparison.
    pub(crate) const NOT: u8 = 3;

    pub(crate) fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::And => 2,
            Self::Equal
            | Self::Unequal
            | Self::AtMost
            | Self::AtLeast
            | Self::Less
            | Self::Greater
            | Self::Near => 4,
            Self::Within | Self::Through | Self::UpTo => 5,
            Self::Add | Self::Subtract => 6,
            Self::Multiply | Self::Divide => 7,
            Self::In => 8,
        }
    }

    pub(crate) fn symbol(self) -> &'static str {
        self.into()
    }
}

/// What fills a slot of a form.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Filling {
    Expr(Expr),
    Statement(Box<Statement>),
    Block(Block),
    Path(Vec<Expr>),
    /// An object or a list, as written.
    Json(Name),
    Axes(Vec<(Name, Expr)>),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    Keyword(Arc<str>),
    Slot(Arc<str>, Filling),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Sentence {
    /// A statement in the form with this index in the dialect.
    Known(usize, Vec<Part>),
    /// The use of a `define`.
    Call(Expr),
}

/// Its span ends before any block.
pub(crate) type Statement = Spanned<Sentence>;

pub(crate) fn filling<'a>(parts: &'a [Part], slot: &str) -> Option<&'a Filling> {
    parts.iter().find_map(|part| match part {
        Part::Slot(name, filling) if **name == *slot => Some(filling),
        _ => None,
    })
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Block {
    /// The comment after the opening brace.
    pub comment: Option<String>,
    pub lines: Vec<Line>,
}

impl Block {
    pub(crate) fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.lines.iter().filter_map(|line| line.statement.as_ref())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    /// Whether a blank line stands before it.
    pub is_spaced: bool,
    pub statement: Option<Statement>,
    pub comment: Option<String>,
}
