//! Forms: the one line from which a statement or a value is parsed, checked and explained.
//!
//! `shoot [hostile] from <from:point> [speed <speed:number>]` has keywords, slots in angle brackets,
//! and optional groups in square ones. Optional groups that stand together may come in any order.

use std::sync::Arc;

use crate::sections::{Section, by_noun};
use crate::value::Type;

/// A form that cannot be registered. It holds why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadForm(pub(crate) String);

/// What may stand in a slot.
#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Of(Type),
    /// A whole number from zero to the limit on counts.
    Count,
    /// Any whole number from zero that is exact.
    Whole,
    Any,
    /// A pilot or an enemy.
    Target,
    /// Anything with a name.
    Name,
    /// A number, or else a word of the sort that it holds.
    NumberOr(Box<Kind>),
    /// An id from any of some sections, or one of some words.
    Word(Vec<&'static Section>, Vec<String>),
    /// A name to be given to what the statement makes, or, with no type, to a value.
    New(Option<Type>),
    Statement,
    Block,
    /// The keys and the value of `set`.
    Path,
    Json,
    /// The variables of `scenario`, and the name and parameters of `define`.
    Axes,
    Signature,
}

#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub name: Arc<str>,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Keyword(Arc<str>),
    Slot(Slot),
    /// Groups that each begin with a keyword, and each come at most once.
    Options(Vec<Vec<Piece>>),
}

#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub pieces: Vec<Piece>,
    /// As it is shown to authors: `spawn COUNT KIND at (x, y)`.
    pub usage: String,
}

impl Form {
    pub(crate) fn new(text: &str) -> Result<Self, BadForm> {
        let spaced = text.replace('[', " [ ").replace(']', " ] ");
        let pieces = pieces(&mut spaced.split_whitespace())?;
        match pieces.first() {
            Some(Piece::Keyword(_)) => Ok(Self { usage: usage(text)?, pieces }),
            _ => Err(BadForm(format!("`{text}` must begin with a keyword"))),
        }
    }

    pub(crate) fn head(&self) -> &str {
        if let Some(Piece::Keyword(head)) = self.pieces.first() { head } else { "" }
    }

    pub(crate) fn slot(&self, name: &str) -> Option<&Slot> {
        fn find<'a>(pieces: &'a [Piece], name: &str) -> Option<&'a Slot> {
            pieces.iter().find_map(|piece| match piece {
                Piece::Slot(slot) => (*slot.name == *name).then_some(slot),
                Piece::Options(groups) => groups.iter().find_map(|group| find(group, name)),
                Piece::Keyword(_) => None,
            })
        }
        find(&self.pieces, name)
    }
}

fn pieces<'a>(words: &mut impl Iterator<Item = &'a str>) -> Result<Vec<Piece>, BadForm> {
    let mut all = Vec::new();
    while let Some(word) = words.next().filter(|&word| word != "]") {
        if word != "[" {
            all.push(if word.starts_with('<') {
                Piece::Slot(Slot::new(word)?)
            } else {
                Piece::Keyword(word.to_lowercase().into())
            });
            continue;
        }
        match (pieces(words)?, all.last_mut()) {
            (group, _) if !matches!(group.first(), Some(Piece::Keyword(_))) => {
                return Err(BadForm("an optional group must begin with a keyword".to_owned()));
            }
            (group, Some(Piece::Options(groups))) => groups.push(group),
            (group, _) => all.push(Piece::Options(vec![group])),
        }
    }
    Ok(all)
}

/// A form's text with each slot as an author would think of it.
pub(crate) fn usage(text: &str) -> Result<String, BadForm> {
    let mut shown = String::new();
    for part in text.split_inclusive('>') {
        let (before, slot) = part.split_at(part.find('<').unwrap_or(part.len()));
        shown += before;
        if !slot.is_empty() {
            shown += &Slot::new(slot)?.usage();
        }
    }
    Ok(shown.replace(" :", ":"))
}

impl Slot {
    /// From `<name:kind>`, or `<kind>` if that will do as its name.
    pub(crate) fn new(text: &str) -> Result<Self, BadForm> {
        let inner = text.strip_prefix('<').and_then(|text| text.strip_suffix('>'));
        let (name, kind) =
            inner.map(|inner| inner.split_once(':').unwrap_or((inner, inner))).unwrap_or_default();
        let kind = Kind::new(kind)
            .ok_or_else(|| BadForm(format!("`{text}` is not a slot such as `<amount:number>`")))?;
        Ok(Self { name: name.into(), kind })
    }

    pub(crate) fn usage(&self) -> String {
        match &self.kind {
            Kind::Of(Type::Point) => "(x, y)".to_owned(),
            Kind::Of(Type::Area) => "(x, y, w, h)".to_owned(),
            Kind::Of(Type::Text) => format!("\"{}\"", self.name),
            Kind::Block => "{ … }".to_owned(),
            Kind::Word(sections, words) if sections.is_empty() && words.len() <= 4 => {
                words.join("|")
            }
            _ => self.name.to_uppercase(),
        }
    }
}

impl Kind {
    fn new(text: &str) -> Option<Self> {
        Some(match text {
            "number" => Self::Of(Type::Number),
            "duration" => Self::Of(Type::Duration),
            "seconds" => Self::Of(Type::Seconds),
            "condition" => Self::Of(Type::Condition),
            "text" => Self::Of(Type::Text),
            "point" => Self::Of(Type::Point),
            "area" => Self::Of(Type::Area),
            "pilot" => Self::Of(Type::Pilot),
            "foe" => Self::Of(Type::Enemy),
            "count" => Self::Count,
            "whole" => Self::Whole,
            "value" => Self::Any,
            "target" => Self::Target,
            "name" => Self::Name,
            "new_enemy" => Self::New(Some(Type::Enemy)),
            "new_pilot" => Self::New(Some(Type::Pilot)),
            "new_thing" => Self::New(Some(Type::Thing)),
            "new" => Self::New(None),
            "statement" => Self::Statement,
            "block" => Self::Block,
            "path" => Self::Path,
            "json" => Self::Json,
            "axes" => Self::Axes,
            "signature" => Self::Signature,
            _ => return Self::words(text),
        })
    }

    /// `enemy` is a section's id; `@weapon|@mod|gold` mixes sections and words; `number|…` also takes a number.
    fn words(text: &str) -> Option<Self> {
        if let Some(words) = text.strip_prefix("number|") {
            return Some(Self::NumberOr(Box::new(Self::words(words)?)));
        }
        if !text.contains('|') {
            return Some(Self::Word(vec![by_noun(text)?], Vec::new()));
        }
        let (sections, words): (Vec<&str>, Vec<&str>) =
            text.split('|').partition(|word| word.starts_with('@'));
        let sections =
            sections.into_iter().map(|noun| by_noun(&noun[1..])).collect::<Option<_>>()?;
        Some(Self::Word(sections, words.into_iter().map(str::to_lowercase).collect()))
    }

    /// Whether the interpreter itself must deal with it, so that a host's form cannot have one.
    pub(crate) fn is_structural(&self) -> bool {
        matches!(
            self,
            Self::New(None)
                | Self::Statement
                | Self::Block
                | Self::Path
                | Self::Json
                | Self::Axes
                | Self::Signature
        )
    }
}
