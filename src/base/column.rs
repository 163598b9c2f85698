//! Vectors of plain data that serialize as one slice of bytes.

use std::ops::{Deref, DerefMut};

use bytemuck::{CheckedBitPattern, NoUninit};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

const _: () = assert!(cfg!(target_endian = "little"), "snapshots hold little-endian columns");

/// Data with no padding and no pointers, whose bytes can be checked for validity.
pub(crate) trait Plain: NoUninit + CheckedBitPattern {}

impl<T: NoUninit + CheckedBitPattern> Plain for T {}

/// A `Vec` that is hashed and stored at the speed of memory.
#[derive(Debug)]
pub(crate) struct Column<T>(pub Vec<T>);

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Clone> Clone for Column<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<T> Deref for Column<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.0
    }
}

impl<T> DerefMut for Column<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.0
    }
}

impl<T: Plain> Serialize for Column<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(&self.0))
    }
}

impl<'de, T: Plain> Deserialize<'de> for Column<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let records = <&[u8]>::deserialize(deserializer)?.chunks(size_of::<T>());
        let values = records.map(bytemuck::checked::try_pod_read_unaligned);
        values.collect::<Result<_, _>>().map(Self).map_err(D::Error::custom)
    }
}
