//! Edits to the field and to the run.

use std::sync::Arc;

use bullet_heaven::{
    Damage, Edit, EnemyId, Entity, Feature, OfferTiming, Outcome, Rules, Shoot, Spawn, Target,
    Vector,
};
use glam::Vec2;
use strum::{IntoEnumIterator, VariantNames};

use super::builds::held;
use crate::args::Args;
use crate::dialect::Dialect;
use crate::form::BadForm;
use crate::play::Run;
use crate::stop::Stop;

impl Dialect {
    /// Adds a statement that is one edit.
    pub(super) fn edit(
        &mut self,
        form: &str,
        edit: fn(&Run, &Args<'_>) -> Result<Edit, Stop>,
    ) -> Result<(), BadForm> {
        self.statement(form, move |run, args| run.edit(edit(run, args)?).map(drop))
    }

    fn rule(
        &mut self,
        form: &str,
        change: fn(&mut Rules, &Args<'_>) -> Result<(), Stop>,
    ) -> Result<(), BadForm> {
        self.statement(form, move |run, args| {
            let mut rules = run.sim().rules();
            change(&mut rules, args)?;
            run.edit(Edit::SetRules(rules)).map(drop)
        })
    }
}

pub(super) fn add_making(dialect: &mut Dialect) -> Result<(), BadForm> {
    const SPAWN: &str =
        "[hp <hp_factor:number>] [power <damage_factor:number>] [as <name:new_enemy>]";
    for count in ["", "<n:count> "] {
        dialect.statement(
            &format!("spawn {count}<kind:enemy> at <at:point> {SPAWN}"),
            |run, args| {
                let at: Vector = args.get("at")?;
                spawn(run, args, |_| at.into())
            },
        )?;
    }
    dialect.statement(
        &format!("spawn <n:count> <kind:enemy> ring <radius:number> {SPAWN}"),
        |run, args| {
            let (center, radius) =
                (Vec2::from(run.pilot()?.position()), args.get::<f32>("radius")?);
            spawn(run, args, |share| {
                let (sin, cos) = libm::sincos(share * std::f64::consts::TAU);
                center + Vec2::new(cos as f32, sin as f32) * radius
            })
        },
    )?;
    dialect.edit(
        "shoot [hostile] from <from:point> toward <toward:point> [speed <speed:number>] [damage <damage:number>] [radius <radius:number>] \
         [pierce <pierce:count>] [knockback <knockback:number>] [life <life:seconds>] [homing <homing:number>] [with <weapon>] [as <name:new_thing>]",
        shoot,
    )?;
    dialect.edit(
        "drop <pickup> at <at:point> [xp <xp:count>] [as <name:new_thing>]",
        |_, args| {
            let is_gem = &*args.get::<Arc<str>>("pickup")? == "gem";
            Ok(Edit::Drop {
                kind: args.id("pickup")?,
                position: args.get("at")?,
                xp: args.optional("xp")?.unwrap_or(is_gem.into()),
            })
        },
    )?;
    dialect.edit("join at <at:point> [ship <ship>] [as <name:new_pilot>]", |_, args| {
        Ok(Edit::AddPilot {
            ship: args.has("ship").then(|| args.id("ship")).transpose()?,
            position: args.get("at")?,
        })
    })
}

/// `place` is given each enemy's share of the way through the count.
fn spawn(run: &mut Run, args: &Args<'_>, place: impl Fn(f64) -> Vec2) -> Result<(), Stop> {
    let (kind, count) = (args.id("kind")?, args.optional::<u32>("n")?.unwrap_or(1));
    let (hp, damage) = (
        args.optional("hp_factor")?.unwrap_or(1.0),
        args.optional("damage_factor")?.unwrap_or(1.0),
    );
    (0..count).try_for_each(|index| {
        run.edit(
            Spawn::new(kind, place(f64::from(index) / f64::from(count)))
                .hp_factor(hp)
                .damage_factor(damage),
        )
        .map(drop)
    })
}

fn shoot(run: &Run, args: &Args<'_>) -> Result<Edit, Stop> {
    type Setter = fn(Shoot, f32) -> Shoot;
    let numbers: [(&str, Setter); 6] = [
        ("speed", Shoot::speed),
        ("damage", Shoot::damage),
        ("radius", Shoot::radius),
        ("knockback", Shoot::knockback),
        ("life", Shoot::life),
        ("homing", Shoot::homing),
    ];
    let mut shot = Shoot::new(args.get::<Vector>("from")?, args.get::<Vector>("toward")?)
        .pierce(args.optional("pierce")?.unwrap_or(0));
    for (slot, set) in numbers {
        shot = args.optional(slot)?.into_iter().fold(shot, set);
    }
    if args.has("with") {
        shot = shot.weapon(held(run, args)?.id());
    }
    Ok(if args.has("hostile") { shot.hostile() } else { shot }.into())
}

pub(super) fn add_changing(dialect: &mut Dialect) -> Result<(), BadForm> {
    dialect.edit("damage <name:target> <n:number> [with <weapon>]", |run, args| {
        let damage = Damage::new(args.get::<Target>("name")?, args.get("n")?);
        Ok(if args.has("with") { damage.weapon(held(run, args)?.id()) } else { damage }.into())
    })?;
    dialect.edit("heal <name:target> <n:number>", |_, args| {
        Ok(Edit::Heal { target: args.get("name")?, amount: args.get("n")? })
    })?;
    dialect.statement("kill all", |run, _| {
        each_enemy(run, |hp| hp > 0.0, |enemy| Edit::Kill(enemy.into()))
    })?;
    dialect.edit("kill <name:target>", |_, args| Ok(Edit::Kill(args.get("name")?)))?;
    dialect.statement("remove all", |run, _| {
        each_enemy(run, |_| true, |enemy| Edit::Remove(enemy.into()))
    })?;
    dialect.edit("remove <name>", |_, args| Ok(Edit::Remove(args.get("name")?)))?;
    dialect.edit("revive <name:pilot>", |_, args| Ok(Edit::Revive(args.get("name")?)))?;
    dialect.edit("place <name> at <at:point>", |_, args| {
        Ok(Edit::Place { entity: args.get("name")?, position: args.get("at")? })
    })?;
    dialect.edit("steer <name:foe> off", |_, args| {
        Ok(Edit::Steer { enemy: args.get("name")?, velocity: None })
    })?;
    dialect.edit("steer <name:foe> <velocity:point>", |_, args| {
        Ok(Edit::Steer { enemy: args.get("name")?, velocity: Some(args.get("velocity")?) })
    })?;
    dialect.edit("tag <name> <n:whole>", |_, args| {
        Ok(Edit::SetTag { entity: args.get::<Entity>("name")?, tag: args.get("n")? })
    })?;
    dialect.edit("give status <status> [stacks <n:count>] [to <name:target>]", |run, args| {
        Ok(Edit::GiveStatus {
            target: subject(run, args)?,
            kind: args.id("status")?,
            stacks: args.optional("n")?.unwrap_or(1),
            weapon: None,
        })
    })?;
    dialect.edit("take status <status> [from <name:target>]", |run, args| {
        Ok(Edit::TakeStatus { target: subject(run, args)?, kind: args.id("status")? })
    })?;
    dialect.edit("invulnerable [off]", |run, args| {
        Ok(Edit::SetInvulnerable { pilot: run.me()?, invulnerable: !args.has("off") })
    })
}

/// The one named, or else the pilot.
fn subject(run: &Run, args: &Args<'_>) -> Result<Target, Stop> {
    args.optional("name")?.map_or_else(|| run.me().map(Target::from), Ok)
}

fn each_enemy(
    run: &mut Run,
    hp_test: fn(f32) -> bool,
    edit: fn(EnemyId) -> Edit,
) -> Result<(), Stop> {
    let enemies: Vec<EnemyId> =
        run.sim().enemies().filter(|enemy| hp_test(enemy.hp())).map(|enemy| enemy.id()).collect();
    enemies.into_iter().try_for_each(|enemy| run.edit(edit(enemy)).map(drop))
}

/// The first word of the statement that begins another run.
pub(crate) const RESTARTS: &str = "new";

pub(super) fn add_directing(dialect: &mut Dialect) -> Result<(), BadForm> {
    for (verb, edit) in [("lock", Edit::Lock as fn(Feature) -> Edit), ("unlock", Edit::Unlock)] {
        dialect.statement(
            &format!("{verb} <feature:{}|all>", Feature::VARIANTS.join("|")),
            move |run, args| {
                let named = args.choice::<Feature>("feature").ok();
                Feature::iter()
                    .filter(|&feature| named.is_none_or(|named| named == feature))
                    .try_for_each(|feature| run.edit(edit(feature)).map(drop))
            },
        )?;
    }
    dialect.rule("rule arena off", |rules, _| {
        rules.arena_half_size = None;
        Ok(())
    })?;
    dialect.rule("rule arena <edge:point>", |rules, args| {
        args.get("edge").map(|edge| rules.arena_half_size = Some(edge))
    })?;
    dialect.rule("rule sight <n:number>", |rules, args| {
        args.get("n").map(|sight| rules.sight = sight)
    })?;
    dialect.rule("rule variation <n:number>", |rules, args| {
        args.get("n").map(|share| rules.variation = share)
    })?;
    dialect.rule("rule gold <n:number>", |rules, args| {
        args.get("n").map(|factor| rules.gold_factor = factor)
    })?;
    dialect.rule("rule offers <timing:hold|wait>", |rules, args| {
        args.get::<Arc<str>>("timing").map(|timing| {
            rules.offers = if &*timing == "hold" { OfferTiming::Hold } else { OfferTiming::Queue }
        })
    })?;
    dialect.rule("rule weapons <how:offered|found>", |rules, args| {
        args.get::<Arc<str>>("how").map(|how| rules.new_weapons = &*how == "offered")
    })?;
    dialect.edit("store <text>", |_, args| {
        Ok(Edit::SetHostState(args.get::<Arc<str>>("text")?.as_bytes().to_vec()))
    })?;
    dialect.edit("draw <below:count>", |_, args| Ok(Edit::Draw { below: args.get("below")? }))?;
    dialect.edit("end run [defeat]", |_, args| {
        Ok(Edit::EndRun(if args.has("defeat") { Outcome::Defeat } else { Outcome::Victory }))
    })?;
    dialect.statement(&format!("{RESTARTS} run"), |run, _| run.restart())?;
    dialect.statement("reload", |run, _| run.reload())
}
