//! What every view borrows.

use crate::base::math::{Vec2, Vector};
use crate::content::{Content, Defs};
use crate::world::state::World;

#[derive(Clone, Copy)]
pub(in crate::sim) struct Scene<'a> {
    pub world: &'a World,
    pub content: &'a Content,
}

impl<'a> Scene<'a> {
    pub(super) fn defs(self) -> &'a Defs {
        self.content.defs()
    }

    /// Where a thing was a tick ago. If the world stood in that tick, it is where it is now, so
    /// that an interpolating renderer does not shake it.
    #[inline]
    pub(super) fn previous(self, before: Vec2, now: Vec2) -> Vector {
        if self.world.clock.moved { before.into() } else { now.into() }
    }
}

/// Implements `Debug` for a view by showing some of its methods.
macro_rules! debug_by {
    ($view:ident: $($method:ident),+) => {
        impl std::fmt::Debug for $view<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($view))$(.field(stringify!($method), &self.$method()))+.finish()
            }
        }
    };
}

pub(super) use debug_by;
