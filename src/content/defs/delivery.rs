//! The parts of an attack that say whom it aims at, in what pattern, and how its shots and zones behave.

use serde::{Deserialize, Serialize};

use crate::content::check::{Check, Checker, always_valid, check_fields};
use crate::content::numbers::{Count, Degrees, Distance, Number, Period, Seconds};

/// Which of the enemies in range is chosen.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Targeting {
    /// The one whose centre is nearest.
    #[default]
    Nearest,
    /// Any one, and so most often where the crowd is.
    Random,
    /// The one with the most hit points left.
    Strongest,
    /// The one with the most mass.
    Heaviest,
    /// The one that is fastest for its size.
    Fastest,
    /// The way that the attacker faces, whether or not anything is there.
    Facing,
}

/// Where a pattern is centred.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    /// On whoever fires it.
    #[default]
    Attacker,
    /// On its target or, with none chosen, the point `range` ahead.
    Target,
}

always_valid!(Targeting, Origin);

/// How the `count` things of a volley are laid out, and how one volley differs from the next.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Pattern {
    /// Spread about the aim.
    Fan {
        /// The angle between neighbours.
        #[serde(default = "Pattern::default_step")]
        step: Degrees,
    },
    /// Evenly round the circle, starting on the aim.
    Ring,
    /// Side by side, all heading along the aim.
    Wall {
        /// The distance between neighbours.
        spacing: Distance,
        /// How many places are left empty, together at a random point in each volley.
        #[serde(default)]
        gap: Count<0, 1000>,
    },
    /// A fan whose aim swings from the first volley to the last.
    Sweep {
        /// The angle that the aim crosses.
        arc: Degrees,
        /// The angle between neighbours in one volley.
        #[serde(default = "Pattern::default_step")]
        step: Degrees,
    },
    /// A ring that turns with each volley.
    Spiral {
        /// The angle from one volley to the next.
        turn: Degrees,
    },
}

impl Pattern {
    /// A sweep or a spiral is drawn about one aim; other patterns follow the fight.
    pub(crate) fn keeps_aim(&self) -> bool {
        matches!(self, Self::Sweep { .. } | Self::Spiral { .. })
    }

    fn default_step() -> Degrees {
        Degrees(10.0)
    }
}

impl Default for Pattern {
    fn default() -> Self {
        Self::Fan { step: Self::default_step() }
    }
}

/// Checks the named settings of one choice of an enum.
macro_rules! check_choice {
    ($cx:ident, $choice:literal, $($field:ident),+) => {{
        $cx.faults.path.push($choice.to_owned());
        $($cx.field(stringify!($field), $field);)+
        $cx.faults.path.pop();
    }};
}

pub(in crate::content) use check_choice;

impl Check for Pattern {
    fn check(&mut self, cx: &mut Checker<'_>) {
        match self {
            Self::Fan { step } => check_choice!(cx, "fan", step),
            Self::Ring => {}
            Self::Wall { spacing, gap } => check_choice!(cx, "wall", spacing, gap),
            Self::Sweep { arc, step } => check_choice!(cx, "sweep", arc, step),
            Self::Spiral { turn } => check_choice!(cx, "spiral", turn),
        }
    }
}

/// How a shot behaves once it is fired.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Flight {
    /// The factor on the shot's speed, by its age.
    pub speed_curve: Curve,
    /// Degrees a second, by its age.
    pub turn_curve: Curve,
    /// Whether it turns back to its thrower half way through its life, and can hit everyone again.
    pub returns: bool,
    /// Whether any of a pilot's shots or areas destroys it. It is for enemies' shots.
    pub fragile: bool,
}

check_fields!(Flight { speed_curve, turn_curve, returns, fragile });

impl Flight {
    /// Whether such a shot needs looking after, beyond being moved.
    pub(crate) fn is_guided(&self) -> bool {
        self.returns
            || self.fragile
            || !(self.speed_curve.0.is_empty() && self.turn_curve.0.is_empty())
    }
}

/// How a zone strikes and moves.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Field {
    /// The time between strikes. The first is immediate.
    pub interval: Period,
    /// Whether it keeps its place beside the attacker.
    pub follows: bool,
    /// Degrees a second at which it circles its origin.
    pub turn: Degrees,
}

check_fields!(Field { interval, follows, turn });

impl Default for Field {
    fn default() -> Self {
        Self { interval: Period(0.5), follows: false, turn: Degrees(0.0) }
    }
}

/// Points of time and value, joined by straight lines.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub(crate) struct Curve(Vec<(Seconds, Number)>);

impl Curve {
    /// The value at a time, which is level before the first point and after the last.
    pub(crate) fn at(&self, seconds: f32) -> Option<f32> {
        let (passed, coming) =
            self.0.split_at(self.0.partition_point(|(time, _)| time.0 <= seconds));
        match (passed.last(), coming.first()) {
            (Some((start, from)), Some((end, to))) => {
                Some(from.0 + (to.0 - from.0) * ((seconds - start.0) / (end.0 - start.0)))
            }
            (before, after) => before.or(after).map(|(_, value)| value.0),
        }
    }
}

impl Check for Curve {
    fn check(&mut self, cx: &mut Checker<'_>) {
        for (index, (time, value)) in self.0.iter_mut().enumerate() {
            cx.field(index, time);
            cx.field(index, value);
        }
        cx.require(
            self.0.is_sorted_by(|a, b| a.0 < b.0),
            &[],
            "expected [seconds, value] points in order of time",
        );
    }
}
