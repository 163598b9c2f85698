//! Numbers, ids and handles for generated edits.

use arbitrary::{Result, Unstructured};

use crate::limits::MAX_COORDINATE;
use crate::{Content, ContentId, Entity, Event, Sim, Target, Vector};

const EXTREMES: [f32; 14] = [
    0.0,
    -0.0,
    1e-30,
    -1.0,
    1e4,
    6e4,
    1e6,
    MAX_COORDINATE,
    -MAX_COORDINATE,
    1e9,
    1e18,
    f32::MAX,
    f32::INFINITY,
    f32::NAN,
];

/// Usually from zero to `usual`, in few enough steps that equal values are common.
pub(super) fn number(u: &mut Unstructured<'_>, usual: f32) -> Result<f32> {
    Ok(if u.ratio(15, 16)? {
        usual * f32::from(u.int_in_range(0..=16u8)?) / 16.0
    } else {
        *u.choose(&EXTREMES)?
    })
}

pub(super) fn count(u: &mut Unstructured<'_>, usual: u32) -> Result<u32> {
    if u.ratio(15, 16)? {
        u.int_in_range(0..=usual)
    } else {
        u.choose(&[10_000, u32::MAX]).copied()
    }
}

pub(super) fn vector(u: &mut Unstructured<'_>, usual: f32) -> Result<Vector> {
    Ok([number(u, 2.0 * usual)? - usual, number(u, 2.0 * usual)? - usual].into())
}

pub(super) fn one_of<T>(
    u: &mut Unstructured<'_>,
    mut items: impl Iterator<Item = T> + Clone,
) -> Result<Option<T>> {
    let last = items.clone().count().saturating_sub(1);
    Ok(items.nth(u.int_in_range(0..=last)?))
}

pub(super) fn id<I: ContentId>(u: &mut Unstructured<'_>, content: &Content) -> Result<Option<I>> {
    one_of(u, content.ids::<I>().into_iter())
}

/// An id by its name, or now and then one that the content lacks.
pub(super) fn name<I: ContentId>(u: &mut Unstructured<'_>, content: &Content) -> Result<String> {
    let known = own_name::<I>(u, content)?;
    Ok(if u.ratio(15, 16)? { known.unwrap_or_default() } else { String::new() })
}

/// A pilot or an enemy, which may just have gone.
pub(super) fn target(u: &mut Unstructured<'_>, sim: &Sim) -> Result<Option<Target>> {
    let gone = |event: &Event| match *event {
        Event::Death { enemy, .. } | Event::Removal { enemy, .. } => Some(enemy.into()),
        Event::Leave { pilot, .. } => Some(pilot.into()),
        _ => None,
    };
    match u.int_in_range(0..=7)? {
        0..=5 => one_of(u, sim.enemies().map(|enemy| enemy.id().into())),
        6 => one_of(u, sim.pilots().map(|pilot| pilot.id().into())),
        _ => one_of(u, sim.events().iter().chain(sim.pending_events()).filter_map(gone)),
    }
}

pub(super) fn entity(u: &mut Unstructured<'_>, sim: &Sim) -> Result<Option<Entity>> {
    match u.int_in_range(0..=6)? {
        3 => one_of(u, sim.drones().map(|drone| drone.id().into())),
        0 => one_of(u, sim.shots().map(|shot| shot.id().into())),
        1 => one_of(u, sim.pickups().map(|pickup| pickup.id().into())),
        2 => one_of(u, sim.zones().map(|zone| zone.id().into())),
        _ => Ok(target(u, sim)?.map(Entity::from)),
    }
}

/// As [`id`], as a file would write it.
pub(super) fn own_name<I: ContentId>(
    u: &mut Unstructured<'_>,
    content: &Content,
) -> Result<Option<String>> {
    Ok(id::<I>(u, content)?.and_then(|id| content.info(id)).map(|info| info.id.clone()))
}
