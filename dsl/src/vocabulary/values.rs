//! What can be read.

use std::sync::Arc;

use bullet_heaven::{
    EnemyView, Entity, Event, Feature, ModKind, PilotView, ShotEnd, Side, Sim, StatusKind, Target,
    Vector,
};
use glam::Vec2;
use strum::VariantNames;

use super::builds::held;
use super::inputs::{CARD, find_card};
use crate::args::Args;
use crate::dialect::Dialect;
use crate::form::BadForm;
use crate::play::Run;
use crate::stop::Stop;
use crate::value::{Type, Value};

impl Dialect {
    pub(super) fn of_run<T: Into<Value> + 'static>(
        &mut self,
        name: &str,
        result: Type,
        read: fn(&Sim) -> T,
    ) -> Result<(), BadForm> {
        self.value(name, result, move |run, _| Ok(read(run.sim()).into()))
    }

    pub(super) fn of_pilot<T: Into<Value> + 'static>(
        &mut self,
        field: &str,
        result: Type,
        read: fn(PilotView<'_>) -> T,
    ) -> Result<(), BadForm> {
        self.value(&format!("<pilot>.{field}"), result, move |run, args| {
            Ok(read(pilot(run, args)?).into())
        })
    }

    fn of_enemy<T: Into<Value> + 'static>(
        &mut self,
        field: &str,
        result: Type,
        read: fn(EnemyView<'_>) -> T,
    ) -> Result<(), BadForm> {
        self.value(&format!("<enemy:foe>.{field}"), result, move |run, args| {
            Ok(read(present(run.sim().enemy(args.get("enemy")?))?).into())
        })
    }

    /// A number that both pilots and enemies have.
    fn of_target(
        &mut self,
        field: &str,
        of_pilot: fn(&PilotView<'_>) -> f32,
        of_enemy: fn(&EnemyView<'_>) -> f32,
    ) -> Result<(), BadForm> {
        self.value(&format!("<name:target>.{field}"), Type::Number, move |run, args| {
            either(run, args, |pilot| of_pilot(&pilot).into(), |enemy| of_enemy(&enemy).into())
        })
    }
}

pub(super) fn present<T>(view: Option<T>) -> Result<T, Stop> {
    view.ok_or_else(|| {
        Stop::Failed("this is dead or gone, so only its `.alive` can be read".to_owned())
    })
}

pub(super) fn pilot<'a>(run: &'a Run, args: &Args<'_>) -> Result<PilotView<'a>, Stop> {
    present(run.sim().pilot(args.get("pilot")?))
}

fn either(
    run: &Run,
    args: &Args<'_>,
    of_pilot: impl Fn(PilotView<'_>) -> Value,
    of_enemy: impl Fn(EnemyView<'_>) -> Value,
) -> Result<Value, Stop> {
    present(match args.get("name")? {
        Target::Pilot(id) => run.sim().pilot(id).map(of_pilot),
        Target::Enemy(id) => run.sim().enemy(id).map(of_enemy),
        _ => None,
    })
}

pub(super) fn add_of_the_run(dialect: &mut Dialect) -> Result<(), BadForm> {
    use Type::{Checksum, Choice, Condition, Number, Seconds, Text};
    dialect.of_run("tick", Number, Sim::ticks)?;
    dialect.of_run("time", Seconds, Sim::time)?;
    dialect.of_run("kills", Number, Sim::kills)?;
    dialect.of_run("gold", Number, Sim::gold)?;
    dialect.of_run("checksum", Checksum, Sim::checksum)?;
    dialect.of_run("held", Condition, Sim::is_held)?;
    dialect.of_run("stored", Text, |sim| String::from_utf8_lossy(sim.host_state()).into_owned())?;
    dialect.of_run("outcome", Choice(&["none", "victory", "defeat"]), |sim| {
        sim.outcome().map_or("none".to_owned(), |outcome| outcome.to_string())
    })?;
    dialect.of_run("pilots", Number, |sim| sim.pilots().count())?;
    dialect.of_run("enemies", Number, Sim::enemy_count)?;
    dialect.of_run("shots", Number, |sim| sim.shots().len())?;
    dialect.of_run("shots.hostile", Number, |sim| {
        sim.shots().filter(|shot| shot.side() == Side::Hostile).count()
    })?;
    dialect.of_run("zones", Number, |sim| sim.zones().len())?;
    dialect.of_run("telegraphs", Number, |sim| sim.telegraphs().count())?;
    dialect.of_run("pickups", Number, |sim| sim.pickups().len())?;
    dialect.of_run("gems", Number, |sim| sim.pickups().filter(|pickup| pickup.is_gem()).count())?;
    dialect.of_run("gems.xp", Number, |sim| {
        sim.pickups().filter(|pickup| pickup.is_gem()).map(|gem| gem.xp() as f64).sum::<f64>()
    })?;
    dialect.of_run("biomass", Number, |sim| {
        sim.enemies().map(|enemy| u64::from(enemy.biomass())).sum::<u64>()
    })
}

/// The values that take an argument.
pub(super) fn add_questions(dialect: &mut Dialect) -> Result<(), BadForm> {
    use Type::{Condition, Number};
    dialect.value("enemies(<kind:enemy>)", Number, |run, args| {
        Ok(run.sim().enemy_count_of(args.id("kind")?).into())
    })?;
    dialect.value("kills(<kind:enemy>)", Number, |run, args| {
        Ok(run
            .sim()
            .summary()
            .kills_by_kind
            .get(&*args.get::<Arc<str>>("kind")?)
            .copied()
            .unwrap_or(0)
            .into())
    })?;
    dialect.value("pickups(<kind:pickup>)", Number, |run, args| {
        let kind = args.id("kind")?;
        Ok(run.sim().pickups().filter(|pickup| pickup.kind() == kind).count().into())
    })?;
    // `enemies in (x, y, w, h)` is read as these.
    dialect.value("enemies in(<area>)", Number, |run, args| {
        inside(args, run.sim().enemies().map(|enemy| enemy.position()))
    })?;
    dialect.value("shots in(<area>)", Number, |run, args| {
        inside(args, run.sim().shots().map(|shot| shot.position()))
    })?;
    dialect.value("pickups in(<area>)", Number, |run, args| {
        inside(args, run.sim().pickups().map(|pickup| pickup.position()))
    })?;
    dialect.value("zones in(<area>)", Number, |run, args| {
        inside(args, run.sim().zones().map(|zone| zone.position()))
    })?;
    dialect.value(
        &format!("shots.ended(<reason:{}>)", ShotEnd::VARIANTS.join("|")),
        Number,
        |run, args| Ok(run.tally.ended(args.choice("reason")?).into()),
    )?;
    dialect.value(
        &format!("events(<kind:{}>)", Event::VARIANTS.join("|")),
        Number,
        |run, args| Ok(run.tally.count(&args.get::<Arc<str>>("kind")?).into()),
    )?;
    dialect.value(
        "dealt(<source:@weapon|@mod|@status|@reaction|@drone|@pickup|host>)",
        Number,
        |run, args| {
            let source: Arc<str> = args.get("source")?;
            Ok(run
                .sim()
                .summary()
                .damage
                .iter()
                .filter(|row| row.id == *source)
                .map(|row| row.damage)
                .sum::<f64>()
                .into())
        },
    )?;
    dialect.value(
        &format!("locked(<feature:{}>)", Feature::VARIANTS.join("|")),
        Condition,
        |run, args| Ok(run.sim().is_locked(args.choice("feature")?).into()),
    )?;
    dialect.value("distance(<a:point>, <b:point>)", Number, |_, args| {
        Ok(Vec2::from(args.get::<Vector>("a")?).distance(args.get::<Vector>("b")?.into()).into())
    })?;
    dialect.value("abs(<n:number>)", Number, |_, args| Ok(args.get::<f64>("n")?.abs().into()))
}

/// How many of some points are in a rectangle, its edges included.
pub(super) fn inside(args: &Args<'_>, points: impl Iterator<Item = Vector>) -> Result<Value, Stop> {
    let (corner, size): (Vector, Vector) = args.get("area")?;
    if size.x < 0.0 || size.y < 0.0 {
        return Err(Stop::Failed(
            "a rectangle is its least corner and its size, which cannot be less than zero"
                .to_owned(),
        ));
    }
    Ok(points
        .filter(|point| {
            (corner.x..=corner.x + size.x).contains(&point.x)
                && (corner.y..=corner.y + size.y).contains(&point.y)
        })
        .count()
        .into())
}

pub(super) fn add_of_names(dialect: &mut Dialect) -> Result<(), BadForm> {
    use Type::{Condition, Number, Point};
    let position = |run: &Run, args: &Args<'_>| present(run.position(args.get("name")?));
    dialect.value("<name>.alive", Condition, |run, args| {
        Ok(match args.get("name")? {
            Entity::Pilot(id) => run.sim().pilot(id).is_some_and(|pilot| !pilot.is_down()),
            other => run.position(other).is_some(),
        }
        .into())
    })?;
    dialect.value("<name>.position", Point, move |run, args| Ok(position(run, args)?.into()))?;
    dialect.value("<name>.x", Number, move |run, args| Ok(position(run, args)?.x.into()))?;
    dialect.value("<name>.y", Number, move |run, args| Ok(position(run, args)?.y.into()))?;
    dialect.value("<at:point>.x", Number, |_, args| Ok(args.get::<Vector>("at")?.x.into()))?;
    dialect.value("<at:point>.y", Number, |_, args| Ok(args.get::<Vector>("at")?.y.into()))?;
    dialect.value("<name>.radius", Number, |run, args| Ok(measures(run, args)?.0.into()))?;
    dialect.value("<name>.speed", Number, |run, args| Ok(measures(run, args)?.1.into()))?;
    dialect.value("<name>.tag", Number, |run, args| Ok(measures(run, args)?.2.into()))?;
    dialect.of_target("hp", |pilot| pilot.hp(), |enemy| enemy.hp())?;
    dialect.of_target("max_hp", |pilot| pilot.max_hp(), |enemy| enemy.max_hp())?;
    dialect.value("<name:target>.stacks(<status:@status|@element>)", Number, |run, args| {
        let status = status(run, args)?;
        either(run, args, |pilot| pilot.stacks(status).into(), |enemy| enemy.stacks(status).into())
    })?;
    dialect.value(
        "<enemy:foe>.time_left(<status:@status|@element>)",
        Type::Seconds,
        |run, args| {
            Ok(present(run.sim().enemy(args.get("enemy")?))?
                .status_time_left(status(run, args)?)
                .into())
        },
    )?;
    dialect.of_enemy("phase", Number, |enemy| enemy.phase() + 1)?;
    dialect.of_enemy("touch_damage", Number, |enemy| enemy.touch_damage())?;
    dialect.of_enemy("boss", Condition, |enemy| enemy.is_boss())?;
    dialect.of_enemy("elite", Condition, |enemy| enemy.is_elite())
}

/// The status that the slot `status` names, or else that is the aura of the element that it names.
fn status(run: &Run, args: &Args<'_>) -> Result<StatusKind, Stop> {
    let aura = || run.sim().content().aura(args.id("status").ok()?);
    args.id("status").or_else(|unknown| aura().ok_or(unknown))
}

/// The radius, the speed over the last tick, and the tag of anything.
fn measures(run: &Run, args: &Args<'_>) -> Result<(f32, f32, u64), Stop> {
    macro_rules! of {
        ($view:expr) => {
            $view.map(|it| {
                (
                    it.radius(),
                    Vec2::from(it.position()).distance(it.previous().into())
                        * bullet_heaven::TICKS_PER_SECOND as f32,
                    it.tag(),
                )
            })
        };
    }
    present(match args.get("name")? {
        Entity::Pilot(id) => of!(run.sim().pilot(id)),
        Entity::Enemy(id) => of!(run.sim().enemy(id)),
        Entity::Shot(id) => of!(run.sim().shot(id)),
        Entity::Pickup(id) => of!(run.sim().pickup(id)),
        Entity::Drone(id) => of!(run.sim().drone(id)),
        _ => None,
    })
}

pub(super) fn add_of_pilots(dialect: &mut Dialect) -> Result<(), BadForm> {
    use Type::{Condition, Number, Pilot, Seconds};
    dialect.value("pilot", Pilot, |run, _| Ok(run.me()?.into()))?;
    dialect.value("pilot(<n:count>)", Pilot, |run, args| {
        let seat = args
            .get::<u32>("n")?
            .checked_sub(1)
            .ok_or_else(|| Stop::Failed("pilots are counted from 1".to_owned()))?;
        Ok(run.pilot_in(seat as usize)?.id().into())
    })?;
    dialect.of_pilot("level", Number, |pilot| pilot.level())?;
    dialect.of_pilot("xp", Number, |pilot| pilot.xp())?;
    dialect.of_pilot("choices", Number, |pilot| pilot.choices_owed())?;
    dialect.of_pilot("rerolls", Number, |pilot| pilot.rerolls())?;
    dialect.of_pilot("banishes", Number, |pilot| pilot.banishes())?;
    dialect.of_pilot("weapons", Number, |pilot| pilot.weapons().count())?;
    dialect.of_pilot("grace", Seconds, |pilot| pilot.grace())?;
    dialect.of_pilot("warping", Condition, |pilot| pilot.is_warping())?;
    dialect.of_pilot("warp_ready_in", Seconds, |pilot| pilot.warp_ready_in())?;
    dialect.of_pilot("revival", Number, |pilot| pilot.revival())?;
    dialect.of_pilot("invulnerable", Condition, |pilot| pilot.is_invulnerable())?;
    dialect.value("<pilot>.stat(<stat>)", Number, |run, args| {
        Ok(pilot(run, args)?.stat(args.id("stat")?).into())
    })?;
    dialect.value("<pilot>.copies(<mod>)", Number, |run, args| {
        let kind: ModKind = args.id("mod")?;
        Ok(pilot(run, args)?
            .mods()
            .find(|&(held, _)| held == kind)
            .map_or(0, |(_, copies)| copies)
            .into())
    })?;
    dialect.value("weapon.level(<weapon>)", Number, |run, args| {
        Ok(held(run, args).map_or(0, |weapon| weapon.level()).into())
    })?;
    dialect.value("weapon.stat(<weapon>, <stat>)", Number, |run, args| {
        Ok(held(run, args)?.stat(args.id("stat")?).into())
    })?;
    dialect.value("weapon.ready_in(<weapon>)", Seconds, |run, args| {
        Ok(held(run, args)?.ready_in().into())
    })?;
    dialect.value("offer.cards", Number, |run, _| {
        Ok(run.pilot()?.offer().map_or(0, |offer| offer.cards().len()).into())
    })?;
    dialect.value(&format!("offer.has(<card:{CARD}>)"), Condition, |run, args| {
        Ok(find_card(run, args)?.is_some().into())
    })
}
