//! A column of vectors, laid out for vector instructions.

use fearless_simd::Simd;
use serde::{Deserialize, Serialize};

use super::column::Column;
use super::lanes::{Vectors, load, store};
use super::math::Vec2;
use super::reuse::clone_reusing;

/// All the x coordinates, and all the y coordinates.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Points {
    pub x: Column<f32>,
    pub y: Column<f32>,
}

clone_reusing!(Points { x, y });

impl Points {
    #[inline]
    pub(crate) fn get(&self, row: usize) -> Vec2 {
        Vec2::new(self.x[row], self.y[row])
    }

    #[inline]
    pub(crate) fn set(&mut self, row: usize, point: Vec2) {
        (self.x[row], self.y[row]) = point.into();
    }

    #[inline]
    pub(crate) fn add(&mut self, row: usize, offset: Vec2) {
        self.set(row, self.get(row) + offset);
    }

    pub(crate) fn push(&mut self, point: Vec2) {
        self.x.push(point.x);
        self.y.push(point.y);
    }

    pub(crate) fn swap_remove(&mut self, row: usize) {
        self.x.swap_remove(row);
        self.y.swap_remove(row);
    }

    pub(crate) fn resize(&mut self, rows: usize) {
        self.x.resize(rows, 0.0);
        self.y.resize(rows, 0.0);
    }

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S, row: usize) -> Vectors<S> {
        Vectors { x: load(simd, &self.x, row), y: load(simd, &self.y, row) }
    }

    #[inline(always)]
    pub(crate) fn store<S: Simd>(&mut self, row: usize, vectors: Vectors<S>) {
        store::<S>(vectors.x, &mut self.x, row);
        store::<S>(vectors.y, &mut self.y, row);
    }

    /// Whether there are just `rows` points, and each passes the test.
    pub(crate) fn are(&self, rows: usize, test: impl Fn(Vec2) -> bool) -> bool {
        self.x.len() == rows && self.y.len() == rows && (0..rows).all(|row| test(self.get(row)))
    }
}
