//! Generating what players and hosts do to a run, and checking that it stays sound.

use arbitrary::{Result, Unstructured};

use super::edits;
use super::values::{own_name, vector};
use crate::limits::{MAX_DRONES, MAX_ENEMIES, MAX_SHOTS, MAX_ZONES};
use crate::{
    Bot, Button, Content, DifficultyId, Edit, Event, Input, Mode, RunConfig, ShipId, Sim, Spawn,
    StageId,
};

/// One use of a door.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Step {
    /// So many ticks with the same inputs.
    Ticks(Vec<Input>, u32),
    /// An edit, which may well be refused.
    Edit(Edit),
}

impl Step {
    /// The same step, a tick at a time.
    pub(super) fn split(self) -> impl Iterator<Item = Self> {
        match self {
            Self::Ticks(inputs, count) => {
                std::iter::repeat_n(Self::Ticks(inputs, 1), count as usize)
            }
            edit => std::iter::repeat_n(edit, 1),
        }
    }

    /// Takes the step.
    pub fn apply(&self, sim: &mut Sim) {
        match self {
            Self::Ticks(inputs, count) => (0..*count).for_each(|_| sim.tick(inputs)),
            Self::Edit(edit) => _ = sim.edit(edit.clone()),
        }
    }
}

/// A config that the content accepts.
pub fn config(u: &mut Unstructured<'_>, content: &Content) -> Result<RunConfig> {
    let mut modes = vec![Mode::Survival, Mode::Sandbox];
    modes.extend(content.story().ok().map(|_| Mode::Story));
    modes.extend(content.has_dungeon().then_some(Mode::Dungeon));
    let mut config = RunConfig::new(*u.choose(&modes)?, u.arbitrary()?);
    config = own_name::<ShipId>(u, content)?.into_iter().fold(config, RunConfig::ship);
    config = own_name::<StageId>(u, content)?.into_iter().fold(config, RunConfig::stage);
    config = own_name::<DifficultyId>(u, content)?.into_iter().fold(config, RunConfig::difficulty);
    Ok(config.pilots(u.int_in_range(1..=4)?).endless(u.arbitrary()?).reshuffled(u.arbitrary()?))
}

/// Anything that players or a host might do to a run as it stands: mostly sensible, and now and
/// then with a stale handle or a number that is huge, tiny or NaN.
pub fn step(u: &mut Unstructured<'_>, sim: &Sim) -> Result<Step> {
    if u.ratio(3, 5)?
        && let Some(edit) = edits::edit(u, sim)?
    {
        return Ok(Step::Edit(edit));
    }
    let inputs =
        (0..u.int_in_range(0..=5)?).map(|seat| input(u, sim, seat)).collect::<Result<_>>()?;
    Ok(Step::Ticks(inputs, *u.choose(&[1, 1, 2, 5, 20, 60])?))
}

fn input(u: &mut Unstructured<'_>, sim: &Sim, seat: usize) -> Result<Input> {
    let mut input = Input::moving(vector(u, 1.5)?).aiming(vector(u, 1.0)?);
    if u.ratio(1, 3)? {
        input = input.pressing(*u.choose(&[
            Button::Warp,
            Button::Stats,
            Button::Interact,
            Button::Drones,
            Button::Escape,
        ])?);
    }
    if let Some(line) = sim.line() {
        return Ok(input.choosing(line.dismiss()));
    }
    let Some(offer) =
        sim.pilots().find(|pilot| pilot.id().seat() == seat).and_then(|pilot| pilot.offer())
    else {
        return Ok(input);
    };
    let place = u.int_in_range(0..=3)?;
    Ok(input.choosing(*u.choose(&[
        offer.pick(0),
        offer.pick(place),
        offer.pick(place),
        offer.skip(),
        offer.reroll(),
        offer.banish(place),
    ])?))
}

/// Checks that a run's whole state is finite and consistent.
///
/// # Panics
///
/// If its snapshot does not restore to the same state, which checks every index, length and float;
/// or if a view, an event or the summary shows a number that is not finite.
pub fn assert_sound(sim: &Sim) {
    let restored = Sim::restore(sim.content(), &sim.snapshot())
        .unwrap_or_else(|error| panic!("{sim:?} does not restore: {error}"));
    assert_eq!(restored.checksum(), sim.checksum(), "a restored run has another checksum");
    let seen = sim.describe();
    assert_eq!(restored.describe(), seen, "a restored run looks different");
    let shown = format!("{seen}{:?}{:?}", sim.events(), sim.summary());
    let is_unbounded = |word: &str| matches!(word, "NaN" | "inf");
    assert!(
        !shown.split(|c: char| !c.is_alphanumeric()).any(is_unbounded),
        "a number is not finite in {shown}"
    );
}

/// Puts one of everything in play, and takes any steps, telling `watch` of each tick's events.
/// It stops early if the field fills, since that is within the limits and only slow.
///
/// # Panics
///
/// If the run passes a limit, or ends up unsound.
pub fn check_run(
    u: &mut Unstructured<'_>,
    content: &Content,
    mut watch: impl FnMut(&[Event]),
) -> Result<()> {
    let mut sim = Sim::new(content, config(u, content)?).expect("the config is the content's");
    furnish(&mut sim);
    for _ in 0..60 {
        for step in step(u, &sim)?.split() {
            if is_crowded(&sim) {
                return Ok(());
            }
            step.apply(&mut sim);
            watch(sim.events());
        }
    }
    assert_sound(&sim);
    Ok(())
}

fn furnish(sim: &mut Sim) {
    let (content, pilot, at) = (sim.content().clone(), sim.first_pilot().id(), [60.0, 20.0].into());
    let weapons = content.ids().into_iter().map(|kind| Edit::GiveWeapon { pilot, kind, level: 1 });
    let mods = content.ids().into_iter().map(|kind| Edit::GiveMod { pilot, kind });
    let drones = content.ids().into_iter().map(|kind| Edit::AddDrone { pilot, kind, position: at });
    let enemies = content.ids().into_iter().map(|kind| Spawn::new(kind, at).hp_factor(20.0).into());
    // Random flight would seldom find the way out of a hub.
    let dive = sim.dungeon().map(|it| Edit::Place { entity: pilot.into(), position: it.portal() });
    let shield = Edit::SetInvulnerable { pilot, invulnerable: true };
    weapons
        .chain(mods)
        .chain(drones)
        .chain(enemies)
        .chain([shield])
        .chain(dive)
        .for_each(|edit| _ = sim.edit(edit));
}

/// Whether going on would be slow. Nothing may be past its limit.
pub(super) fn is_crowded(sim: &Sim) -> bool {
    let counts = [sim.enemy_count(), sim.shots().len(), sim.zones().len(), sim.drones().len()];
    let limits = [MAX_ENEMIES, MAX_SHOTS, MAX_ZONES, MAX_DRONES];
    assert!(
        counts.iter().zip(limits).all(|(&count, most)| count <= most),
        "{counts:?} is past a limit"
    );
    counts.iter().sum::<usize>() + sim.pickups().len() + sim.events().len() > 5_000
}

/// Has the bot play some ticks, or until the field fills.
pub(super) fn play_briefly(sim: &mut Sim, ticks: u32) {
    let mut bot = Bot::new(sim.first_pilot().id());
    for _ in 0..ticks {
        if !is_crowded(sim) {
            sim.tick(&[bot.input(sim)]);
        }
    }
}
