//! Cloning that keeps its allocations, which is what rollback does every frame.

use std::ops::{Deref, DerefMut};

/// Implements `Clone` with a `clone_from` that passes down to each field, as `derive` does not.
macro_rules! clone_reusing {
    ($name:ident $(<$param:ident>)? { $($field:ident),+ $(,)? }) => {
        impl$(<$param: Clone>)? Clone for $name$(<$param>)? {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),+ }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)+
            }
        }
    };
}

pub(crate) use clone_reusing;

/// Working memory that means nothing between calls, and so is never copied.
#[derive(Debug, Default)]
pub(crate) struct Scratch<T>(T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

impl<T> Deref for Scratch<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Scratch<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
