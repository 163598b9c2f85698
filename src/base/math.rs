//! Geometry that gives the same bits on every target.

pub(crate) use glam::Vec2;

/// A position or a direction, as it crosses the API. Most maths crates convert to and from it.
pub type Vector = mint::Vector2<f32>;

/// Nothing is ever further than this from the origin along either axis.
pub const MAX_COORDINATE: f32 = 2_000_000.0;

/// `min` and `max` by compare and select, since std's may return either zero.
pub(crate) trait Bound: PartialOrd + Sized {
    fn at_least(self, floor: Self) -> Self {
        if self > floor { self } else { floor }
    }

    fn at_most(self, ceiling: Self) -> Self {
        if self < ceiling { self } else { ceiling }
    }
}

impl Bound for f32 {}
impl Bound for f64 {}

/// The number that was written to get this one: 1.15, and not the 1.1499999761 that widening gives.
pub(crate) fn as_written(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

/// A number to a whole power, by repeated squaring.
pub(crate) fn whole_power(base: f32, exponent: u32) -> f32 {
    let (mut power, mut square, mut rest) = (1.0, f64::from(base), exponent);
    while rest > 0 {
        power *= if rest & 1 == 1 { square } else { 1.0 };
        (square, rest) = (square * square, rest >> 1);
    }
    power as f32
}

/// The unit vector at an angle from the x axis, turning toward the y axis.
pub(crate) fn heading(degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    Vec2::new(cos, sin)
}

/// The `n`th of a sequence of headings in which no two are alike and any few are well spread.
pub(crate) fn golden_heading(n: u32) -> Vec2 {
    let turn = n.wrapping_mul(0x61c8_8647) >> 8;
    heading(turn as f32 * (360.0 / (1 << 24) as f32))
}

pub(crate) fn turned(vector: Vec2, degrees: f32) -> Vec2 {
    if degrees == 0.0 { vector } else { heading(degrees).rotate(vector) }
}

/// `vector` at unit length, if it is long enough to have a direction.
pub(crate) fn direction(vector: Vec2) -> Option<Vec2> {
    let length = vector.length();
    (length > 1e-6 && length.is_finite()).then(|| vector / length)
}

/// `vector`, shortened to `limit` if it is longer.
pub(crate) fn capped(vector: Vec2, limit: f32) -> Vec2 {
    let length = vector.length();
    if length > limit { vector * (limit / length) } else { vector }
}

/// The point nearest to `point` at which a circle lies within `half_size` of the origin.
pub(crate) fn confined(point: Vec2, radius: f32, half_size: Vec2) -> Vec2 {
    let axis = |value: f32, half: f32| {
        let limit = (half - radius).at_least(0.0);
        value.at_most(limit).at_least(-limit)
    };
    Vec2::new(axis(point.x, half_size.x), axis(point.y, half_size.y))
}

/// The point nearest to `point` that is within [`MAX_COORDINATE`].
pub(crate) fn within_map(point: Vec2) -> Vec2 {
    confined(point, 0.0, Vec2::splat(MAX_COORDINATE))
}

/// Whether a point is within [`MAX_COORDINATE`], and so also finite.
pub(crate) fn on_map(point: Vec2) -> bool {
    point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE
}

/// The fraction of `step` after which a point first comes within `reach` of `offset`.
///
/// It is negative if the point starts within reach, so that overlaps still sort along the path.
/// For a near miss it is the moment of closest approach.
pub(crate) fn entry_time(offset: Vec2, step: Vec2, reach: f32) -> f32 {
    let step_squared = step.length_squared();
    if step_squared < 1e-12 {
        return 0.0;
    }
    // The cross product keeps its precision over long steps, where b² − 4ac would cancel.
    let miss = offset.perp_dot(step);
    let half_chord = (step_squared * reach * reach - miss * miss).at_least(0.0).sqrt();
    (offset.dot(step) - half_chord) / step_squared
}
