//! The horde workload as a Rust developer would assemble it from other crates.

mod bevy_kiddo;
mod hecs_flat_spatial;
mod rapier;
mod rules;

pub(crate) use self::hecs_flat_spatial::Peer as PeerToBeat;
use super::workload::{Horde, Measured, measure};

/// Past this, rapier takes minutes.
const MOST_FOR_RAPIER: usize = 20_000;

/// Each peer's figures, the one to beat first.
pub(super) fn measure_all(enemies: usize) -> Vec<(&'static str, Measured)> {
    let mut peers = vec![
        ("hecs + flat_spatial", measure(enemies, PeerToBeat::new).1),
        ("bevy_ecs + kiddo", measure(enemies, bevy_kiddo::Peer::new).1),
    ];
    if enemies <= MOST_FOR_RAPIER {
        peers.push(("rapier2d", measure(enemies, rapier::Peer::new).1));
    }
    peers
}
