//! The walk over definitions that resolves their references and reports every error of meaning.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::directory::Directory;
use super::ids::ContentId;
use super::problem::Faults;

pub(super) struct Checker<'a> {
    pub directory: &'a Directory,
    pub faults: &'a mut Faults,
    /// The declared range of each stat.
    pub stat_ranges: Vec<RangeInclusive<f32>>,
}

impl Checker<'_> {
    pub(super) fn field(&mut self, key: impl ToString, value: &mut impl Check) {
        self.faults.path.push(key.to_string());
        value.check(self);
        self.faults.path.pop();
    }

    /// Reports `message` at `keys`, below the current place, unless the condition holds.
    pub(super) fn require(&mut self, holds: bool, keys: &[&str], message: impl Display) {
        if !holds {
            self.faults.add(keys, || message);
        }
    }

    pub(super) fn resolve<I: ContentId>(&mut self, name: &str) -> Option<I> {
        let id = self.directory.find(name);
        if id.is_none() {
            self.faults.add(&[], || self.directory.unknown(I::SECTION_INDEX, name));
        }
        id
    }
}

pub(super) trait Check {
    fn check(&mut self, cx: &mut Checker<'_>);
}

/// Implements [`Check`] for a struct by checking each field, and then any rule about the whole.
/// It does not compile if a field is left out.
macro_rules! check_fields {
    ($name:ident { $($field:ident),* $(,)? } $(then $rule:ident)?) => {
        impl $crate::content::check::Check for $name {
            fn check(&mut self, cx: &mut $crate::content::check::Checker<'_>) {
                let Self { $($field),* } = self;
                $(cx.field(stringify!($field), $field);)*
                $(self.$rule(cx);)?
            }
        }
    };
}

/// Implements [`Check`] for types of which every value is good.
macro_rules! always_valid {
    ($($name:ty),+) => {$(
        impl $crate::content::check::Check for $name {
            fn check(&mut self, _: &mut $crate::content::check::Checker<'_>) {}
        }
    )+};
}

pub(super) use {always_valid, check_fields};

impl Check for bool {
    fn check(&mut self, _: &mut Checker<'_>) {}
}

impl Check for String {
    fn check(&mut self, _: &mut Checker<'_>) {
        *self = self.to_lowercase();
    }
}

impl<T: Check> Check for Option<T> {
    fn check(&mut self, cx: &mut Checker<'_>) {
        self.iter_mut().for_each(|value| value.check(cx));
    }
}

impl<T: Check> Check for Box<T> {
    fn check(&mut self, cx: &mut Checker<'_>) {
        T::check(self, cx);
    }
}

impl<T: Check> Check for Vec<T> {
    fn check(&mut self, cx: &mut Checker<'_>) {
        self.iter_mut().enumerate().for_each(|(index, value)| cx.field(index, value));
    }
}

impl<K: Display, T: Check> Check for BTreeMap<K, T> {
    fn check(&mut self, cx: &mut Checker<'_>) {
        self.iter_mut().for_each(|(key, value)| cx.field(key, value));
    }
}
