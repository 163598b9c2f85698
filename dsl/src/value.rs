//! What expressions come to.

use std::fmt;
use std::sync::Arc;

use bullet_heaven::{Checksum, EnemyId, Entity, PilotId, Target, Vector};

/// What sort of thing a value is. Every expression has one before anything runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// A number.
    Number,
    /// A length of time with its unit, such as `1.5s`. Its value is in seconds.
    Duration,
    /// A number of seconds, which mixes with both numbers and durations.
    Seconds,
    /// True or false.
    Condition,
    /// One of these words.
    Choice(&'static [&'static str]),
    /// An id from the section with this key, such as `rooms`, or `none`.
    Id(&'static str),
    /// Text in quotes.
    Text,
    /// `(x, y)`.
    Point,
    /// `(x, y, w, h)`.
    Area,
    /// A checksum, which is exact.
    Checksum,
    /// A pilot.
    Pilot,
    /// A named enemy.
    Enemy,
    /// A named shot, pickup or drone.
    Thing,
}

impl Type {
    pub(crate) fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Duration | Self::Seconds)
    }

    pub(crate) fn is_entity(self) -> bool {
        matches!(self, Self::Pilot | Self::Enemy | Self::Thing)
    }

    /// Whether a value is of this type.
    pub(crate) fn admits(self, value: &Value) -> bool {
        match value {
            Value::Number(_) => self.is_numeric(),
            Value::Condition(_) => self == Self::Condition,
            Value::Word(_) => matches!(self, Self::Choice(_) | Self::Id(_) | Self::Text),
            Value::Point(_) => self == Self::Point,
            Value::Area(..) => self == Self::Area,
            Value::Checksum(_) => self == Self::Checksum,
            Value::Entity(_) => self.is_entity(),
        }
    }

    /// The type that two have in common, if they can be compared or added.
    pub(crate) fn common(self, other: Self) -> Option<Self> {
        match (self, other) {
            _ if self == other => Some(self),
            (Self::Seconds, numeric) | (numeric, Self::Seconds) if numeric.is_numeric() => {
                Some(Self::Seconds)
            }
            _ => None,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "a number",
            Self::Duration => "a duration",
            Self::Seconds => "a number of seconds",
            Self::Condition => "a condition",
            Self::Choice(words) => return write!(f, "one of `{}`", words.join("`, `")),
            Self::Id(section) => return write!(f, "one of the {section}"),
            Self::Text => "text",
            Self::Point => "a point",
            Self::Area => "a rectangle",
            Self::Checksum => "a checksum",
            Self::Pilot => "a pilot",
            Self::Enemy => "an enemy",
            Self::Thing => "a shot, a pickup or a drone",
        })
    }
}

/// The value of an expression.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A number, or a duration in seconds.
    Number(f64),
    /// Whether a condition holds.
    Condition(bool),
    /// An id or a choice, in lower case; or text, as written.
    Word(Arc<str>),
    /// A point.
    Point(Vector),
    /// A rectangle's least corner and its size.
    Area(Vector, Vector),
    /// A checksum.
    Checksum(Checksum),
    /// Something with a name.
    Entity(Entity),
}

impl Value {
    /// Equality, except that a fraction is the same as the `f32` that the game rounds it to.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        match (self, other) {
            (&Self::Number(a), &Self::Number(b)) => {
                a == b || (a as f32 == b as f32 && (a as f32).fract() != 0.0)
            }
            _ => self == other,
        }
    }
}

/// As it would be written in a scenario.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            &Self::Number(number)
                if number.fract() != 0.0 && f64::from(number as f32) == number =>
            {
                (number as f32).fmt(f)
            }
            Self::Number(number) => (number + 0.0).fmt(f),
            Self::Condition(holds) => holds.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::Point(point) => write!(f, "({}, {})", point.x, point.y),
            Self::Area(corner, size) => {
                write!(f, "({}, {}, {}, {})", corner.x, corner.y, size.x, size.y)
            }
            Self::Checksum(checksum) => write!(f, "0x{checksum}"),
            Self::Entity(entity) => write!(f, "{entity:?}"),
        }
    }
}

macro_rules! into_value {
    ($($type:ty: $it:ident => $value:expr;)+) => {$(
        impl From<$type> for Value {
            fn from($it: $type) -> Self {
                $value
            }
        }
    )+};
}

into_value! {
    f64: number => Self::Number(number);
    f32: number => Self::Number(number.into());
    i32: number => Self::Number(number.into());
    u32: number => Self::Number(number.into());
    u64: number => Self::Number(number as f64);
    usize: number => Self::Number(number as f64);
    bool: holds => Self::Condition(holds);
    &str: word => Self::Word(word.into());
    String: word => Self::Word(word.into());
    Vector: point => Self::Point(point);
    Checksum: checksum => Self::Checksum(checksum);
    PilotId: pilot => Self::Entity(pilot.into());
    EnemyId: enemy => Self::Entity(enemy.into());
    Entity: entity => Self::Entity(entity);
}

/// A Rust type that an argument can be read as.
pub trait FromValue: Sized {
    /// `None` if the value is of another type, or is a number that this type cannot hold.
    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! from_value {
    ($($type:ty: $($pattern:pat $(if $guard:expr)? => $result:expr),+;)+) => {$(
        impl FromValue for $type {
            fn from_value(value: &Value) -> Option<Self> {
                match value {
                    $($pattern $(if $guard)? => Some($result),)+
                    _ => None,
                }
            }
        }
    )+};
}

/// For a slot that takes more than one type.
impl FromValue for Value {
    fn from_value(value: &Value) -> Option<Self> {
        Some(value.clone())
    }
}

from_value! {
    f64: &Value::Number(number) => number;
    f32: &Value::Number(number) => number as f32;
    u32: &Value::Number(number) if f64::from(number as u32) == number => number as u32;
    u64: &Value::Number(number) if number as u64 as f64 == number => number as u64;
    bool: &Value::Condition(holds) => holds;
    Arc<str>: Value::Word(word) => word.clone();
    String: Value::Word(word) => word.to_string();
    Vector: &Value::Point(point) => point;
    (Vector, Vector): &Value::Area(corner, size) => (corner, size);
    Entity: &Value::Entity(entity) => entity;
    PilotId: &Value::Entity(Entity::Pilot(id)) => id;
    EnemyId: &Value::Entity(Entity::Enemy(id)) => id;
    Target: &Value::Entity(Entity::Pilot(id)) => id.into(), &Value::Entity(Entity::Enemy(id)) => id.into();
}
