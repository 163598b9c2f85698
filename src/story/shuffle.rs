//! What later runs draw from the seed. Each draw has a stream of its own, so how a run is played
//! changes none of them.

use crate::base::random::Stream;
use crate::content::Defs;
use crate::content::ids::{ContentId, EnemyKind, RoomId, WeaponKind};
use crate::content::story::Plot;
use crate::content::story::defs::Onset;

/// The most enemies that a wave can be written with.
const MOST: u32 = 1000;

/// The weapon that drops in place of an authored one. Each weapon drops in place of just one.
pub(super) fn weapon(plot: &Plot, seed: u64, authored: WeaponKind) -> WeaponKind {
    let (mut stream, mut dealt) = (Stream::new(seed, "story weapons"), plot.loose_weapons.clone());
    for last in (1..dealt.len()).rev() {
        dealt.swap(last, stream.below(last as u32 + 1) as usize);
    }
    plot.loose_weapons.binary_search(&authored).map_or(authored, |place| dealt[place])
}

/// Another kind from the region's waves, in a number that comes to about the same biomass.
pub(super) fn wave(
    plot: &Plot,
    defs: &Defs,
    seed: u64,
    (room, place): (RoomId, u32),
    wave: &Onset,
) -> (EnemyKind, u32) {
    let is_common = |kind: EnemyKind| !defs.enemies[kind].boss && defs.enemies[kind].biomass.0 > 0;
    let roster = plot.rosters[plot.rooms[room].region.id]
        .iter()
        .map(|&kind| (kind, f32::from(is_common(kind))));
    let drawn = Stream::new(seed, &format!("story wave {} {place}", room.index())).weighted(roster);
    match drawn.filter(|_| is_common(wave.enemy.id) && wave.is_loose()) {
        Some(kind) => {
            let [authored, each] = [wave.enemy.id, kind].map(|kind| defs.enemies[kind].biomass.0);
            (kind, ((wave.count.0 * authored + each / 2) / each).clamp(1, MOST))
        }
        None => (wave.enemy.id, wave.count.0),
    }
}
