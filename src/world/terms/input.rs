//! The players' door.

use serde::{Deserialize, Serialize};

use crate::base::math::{Bound, Vec2, Vector, capped, direction};

/// All that one pilot does in one tick. The default is to do nothing.
///
/// It is quantised, so that what is sent or recorded is exactly what is played. Every input has the
/// same fields, so in a fixed-width encoding all are the same size, as rollback libraries expect.
///
/// ```
/// use bullet_heaven::{Button, Input};
///
/// let input = Input::moving([1.0, 0.0]).aiming([0.0, -1.0]).pressing(Button::Warp);
/// assert!(input.is_pressed(Button::Warp));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input {
    movement: [i8; 2],
    aim: [i16; 2],
    buttons: u8,
    choice: PackedChoice,
}

impl Input {
    /// Moves at a share of full speed. A vector longer than 1 counts as 1, and one that is not finite as 0.
    pub fn moving(stick: impl Into<Vector>) -> Self {
        Self {
            movement: quantised(within_unit_square(stick.into()), i8::MAX.into())
                .map(|part| part as i8),
            ..Self::default()
        }
    }

    /// Aims in a direction, of any length, which fires the aimed weapons. Zero is not aiming.
    #[must_use]
    pub fn aiming(self, toward: impl Into<Vector>) -> Self {
        let aim = direction(within_unit_square(toward.into())).unwrap_or_default();
        Self { aim: quantised(aim, i16::MAX.into()), ..self }
    }

    /// Holds a button down.
    #[must_use]
    pub fn pressing(self, button: Button) -> Self {
        Self { buttons: self.buttons | button.bit(), ..self }
    }

    /// Answers an offer or a line. The choice names which, so sending it again changes nothing: it
    /// is only refused.
    #[must_use]
    pub fn choosing(self, choice: Choice) -> Self {
        Self { choice: PackedChoice::new(choice), ..self }
    }

    /// The stick as it will be played: no longer than 1.
    pub fn movement(&self) -> Vector {
        capped(Vec2::from(self.movement.map(f32::from)) / f32::from(i8::MAX), 1.0).into()
    }

    /// The unit vector of the aim, if there is one.
    pub fn aim(&self) -> Option<Vector> {
        direction(self.aim.map(f32::from).into()).map(Vector::from)
    }

    /// Whether a button is held.
    pub fn is_pressed(&self, button: Button) -> bool {
        self.buttons & button.bit() != 0
    }

    /// The answer to an offer or a line, if there is one.
    pub fn choice(&self) -> Option<Choice> {
        self.choice.unpacked()
    }

    pub(crate) fn without_choice(self) -> Self {
        Self { choice: PackedChoice::default(), ..self }
    }

    /// This input, with the presses and the choice of an earlier one that no tick took.
    pub(crate) fn after(self, missed: Self) -> Self {
        Self {
            buttons: self.buttons | missed.buttons,
            choice: if missed.choice().is_some() { missed.choice } else { self.choice },
            ..self
        }
    }
}

/// Scales a vector down until neither part exceeds 1, so that squaring it cannot overflow.
fn within_unit_square(vector: Vector) -> Vec2 {
    let vector = Vec2::from(vector);
    if vector.is_finite() {
        vector / vector.x.abs().at_least(vector.y.abs()).at_least(1.0)
    } else {
        Vec2::ZERO
    }
}

fn quantised(vector: Vec2, full: f32) -> [i16; 2] {
    vector.to_array().map(|part| libm::roundf(part * full) as i16)
}

/// A button of a pilot. Each new press is an [`Event::Press`](crate::Event::Press) or a refusal.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Button {
    /// Dashes the way that the pilot is heading. If held, again as soon as it can.
    Warp,
    /// Opens the stats sheet. The host draws it.
    Stats,
    /// Means whatever the host makes of it.
    Interact,
    /// Launches the drones in the bay. If held, again as soon as the meter is full.
    Drones,
    /// In a dungeon, begins the escape to the hub, or calls it off.
    Escape,
}

impl Button {
    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// An answer to one particular offer or line, made by an [`OfferView`](crate::OfferView) or a
/// [`LineView`](crate::LineView).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Choice {
    pub(crate) serial: u32,
    pub(crate) decision: Decision,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Decision {
    Pick(u8),
    Reroll,
    Skip,
    Banish(u8),
    Dismiss,
}

/// An `Option<Choice>` whose size does not depend on what it holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct PackedChoice {
    serial: u32,
    decision: u8,
    place: u8,
}

impl PackedChoice {
    fn new(Choice { serial, decision }: Choice) -> Self {
        let (decision, place) = match decision {
            Decision::Pick(place) => (1, place),
            Decision::Reroll => (2, 0),
            Decision::Skip => (3, 0),
            Decision::Banish(place) => (4, place),
            Decision::Dismiss => (5, 0),
        };
        Self { serial, decision, place }
    }

    fn unpacked(self) -> Option<Choice> {
        let decision = match self.decision {
            1 => Decision::Pick(self.place),
            2 => Decision::Reroll,
            3 => Decision::Skip,
            4 => Decision::Banish(self.place),
            5 => Decision::Dismiss,
            _ => return None,
        };
        Some(Choice { serial: self.serial, decision })
    }
}
