//! One section's definitions, by typed id.

use std::marker::PhantomData;
use std::ops::Index;

use serde::Serialize;

use super::check::{Check, Checker};
use super::ids::ContentId;

#[derive(Serialize)]
pub(crate) struct Table<I, T>(pub(super) Vec<T>, PhantomData<I>);

impl<I: ContentId, T> Table<I, T> {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn has(&self, id: I) -> bool {
        id.index() < self.0.len()
    }

    pub(crate) fn get(&self, id: I) -> Option<&T> {
        self.0.get(id.index())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (I, &T)> + Clone {
        self.0.iter().enumerate().map(|(index, def)| (I::from_index(index), def))
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<Defs: IntoIterator<Item = T>>(defs: Defs) -> Self {
        Self(defs.into_iter().collect(), PhantomData)
    }
}

impl<I: ContentId, T> Index<I> for Table<I, T> {
    type Output = T;

    fn index(&self, id: I) -> &T {
        &self.0[id.index()]
    }
}

impl<I: ContentId, T: Check> Check for Table<I, T> {
    fn check(&mut self, cx: &mut Checker<'_>) {
        for (info, def) in cx.directory.section::<I>().iter().zip(&mut self.0) {
            cx.field(&info.id, def);
        }
    }
}
