//! Outlines, written as SVG paths and drawn as distance fields, so that they are crisp at any size.

use std::borrow::Cow;
use std::f32::consts::TAU;

use anyhow::{Context, Result, ensure};
use bullet_heaven::Info;
use ggez::glam::{UVec2, Vec2};
use kurbo::{BezPath, PathEl, Point, Shape};

use super::quad::Quad;

/// The radius of a body, in a path's units.
const BODY: f32 = 10.0;
/// How far a path may reach along each axis.
const REACH: f64 = 13.0;
const MAX_PATH_BYTES: usize = 2_000;
/// The distance, in a path's units, that a channel's range stands for. The shader has it too.
const DEPTH: f32 = 4.0;

/// An SVG path round the origin, facing up, for a body of radius 10. Closed parts are filled.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Silhouette(Cow<'static, str>);

struct Stroke {
    points: Vec<Vec2>,
    is_closed: bool,
}

impl Silhouette {
    pub(super) const SIDE: u32 = 96;

    /// From a path that is known to be good.
    pub const fn new(path: &'static str) -> Self {
        Self(Cow::Borrowed(path))
    }

    /// The `silhouette` in a definition's `extra`, if it has one. The error says what is wrong with it.
    pub fn authored(info: &Info) -> Result<Option<Self>> {
        let Some(path) = info.extra.get("silhouette") else { return Ok(None) };
        let path = path.as_str().context("expected an SVG path, as a string")?;
        ensure!(path.len() <= MAX_PATH_BYTES, "it is longer than {MAX_PATH_BYTES} bytes");
        let curve = BezPath::from_svg(path).context("it is not an SVG path")?;
        let limit = kurbo::Rect::new(-REACH, -REACH, REACH, REACH);
        let fits = curve.is_finite() && limit.contains_rect(curve.bounding_box());
        ensure!(fits, "it must lie between -{REACH} and {REACH} on each axis");
        Ok(Some(Self(path.to_owned().into())))
    }

    /// The authored one, or else a star. The first 48 variants all differ.
    pub fn of(info: &Info, variant: usize) -> Self {
        Self::authored(info).ok().flatten().unwrap_or_else(|| Self::star(variant))
    }

    fn star(variant: usize) -> Self {
        let points = 3 + variant % 6;
        let waist = [4.5, 7.0, 2.5, 10.0][variant / 6 % 4];
        let corners = (0..2 * points).map(|corner| {
            let toward = Vec2::from_angle(TAU * corner as f32 / (2 * points) as f32);
            let at = -toward.perp() * if corner % 2 == 0 { 11.0 } else { waist };
            format!("{:.1} {:.1} ", at.x, at.y)
        });
        let mark = ["", "M0-3V3"][variant / 24 % 2];
        Self(format!("M{}Z{mark}", corners.collect::<String>()).into())
    }

    /// For each texel: how far it is from the nearest stroke, and whether it is in a closed part.
    pub(super) fn distances(&self) -> impl Fn(UVec2) -> [u8; 2] + use<> {
        let strokes = self.strokes();
        move |texel| {
            let across = (texel.as_vec2() + 0.5) / Self::SIDE as f32 * 2.0 - 1.0;
            let at = across * BODY * Quad::OUTLINE_REACH;
            let nearest = strokes.iter().map(|stroke| stroke.distance(at)).fold(DEPTH, f32::min);
            let is_inside = strokes.iter().any(|stroke| stroke.surrounds(at));
            [((1.0 - nearest / DEPTH) * 255.0).round() as u8, if is_inside { 255 } else { 0 }]
        }
    }

    fn strokes(&self) -> Vec<Stroke> {
        let vector = |point: Point| Vec2::new(point.x as f32, point.y as f32);
        let mut strokes: Vec<Stroke> = Vec::new();
        let path = BezPath::from_svg(&self.0).unwrap_or_default();
        kurbo::flatten(path, 0.05, |element| match (element, strokes.last_mut()) {
            (PathEl::MoveTo(to), _) => {
                strokes.push(Stroke { points: vec![vector(to)], is_closed: false });
            }
            (PathEl::LineTo(to), Some(stroke)) => stroke.points.push(vector(to)),
            (PathEl::ClosePath, Some(stroke)) => {
                stroke.points.push(stroke.points[0]);
                stroke.is_closed = true;
            }
            _ => {}
        });
        strokes
    }
}

impl Stroke {
    fn segments(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.points.windows(2).map(|ends| (ends[0], ends[1]))
    }

    fn distance(&self, to: Vec2) -> f32 {
        let squared = self.segments().map(|(a, b)| {
            let along = (to - a).dot(b - a) / (b - a).length_squared().max(f32::EPSILON);
            to.distance_squared(a.lerp(b, along.clamp(0.0, 1.0)))
        });
        squared.fold(f32::INFINITY, f32::min).sqrt()
    }

    fn surrounds(&self, point: Vec2) -> bool {
        let crosses = |&(a, b): &(Vec2, Vec2)| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        };
        self.is_closed && self.segments().filter(crosses).count() % 2 == 1
    }
}
