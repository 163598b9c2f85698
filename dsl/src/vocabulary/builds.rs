//! Edits to what a pilot holds.

use bullet_heaven::{Bonus, Edit, Refusal, WeaponKind, WeaponView};

use crate::args::Args;
use crate::dialect::Dialect;
use crate::form::BadForm;
use crate::play::Run;
use crate::stop::Stop;

pub(super) fn add(dialect: &mut Dialect) -> Result<(), BadForm> {
    const BONUS: &str = "bonus <stat> [flat <flat:number>] [add <add:number>] [mul <mul:number>]";
    dialect.statement("give weapon <weapon> [level <n:count>]", give_weapon)?;
    dialect.edit("give mod <mod>", |run, args| {
        Ok(Edit::GiveMod { pilot: run.me()?, kind: args.id("mod")? })
    })?;
    dialect.edit(&format!("give {BONUS}"), |run, args| {
        Ok(Edit::GiveBonus { pilot: run.me()?, stat: args.id("stat")?, bonus: bonus(args)? })
    })?;
    dialect.edit("give xp <n:whole>", |run, args| {
        Ok(Edit::GiveXp { pilot: run.me()?, amount: args.get("n")? })
    })?;
    dialect.edit("give levels <n:count>", |run, args| {
        Ok(Edit::GiveLevels { pilot: run.me()?, levels: args.get("n")? })
    })?;
    dialect.edit("give gold <n:whole>", |_, args| Ok(Edit::GiveGold(args.get("n")?)))?;
    dialect
        .edit("take weapon <weapon>", |run, args| Ok(Edit::TakeWeapon(held(run, args)?.id())))?;
    dialect.edit("take mod <mod>", |run, args| {
        Ok(Edit::TakeMod { pilot: run.me()?, kind: args.id("mod")? })
    })?;
    dialect.edit(&format!("take {BONUS}"), |run, args| {
        Ok(Edit::TakeBonus { pilot: run.me()?, stat: args.id("stat")?, bonus: bonus(args)? })
    })?;
    dialect.edit("take xp <n:whole>", |run, args| {
        Ok(Edit::TakeXp { pilot: run.me()?, amount: args.get("n")? })
    })?;
    dialect.edit("take gold <n:whole>", |_, args| Ok(Edit::TakeGold(args.get("n")?)))?;
    dialect.edit("offer <pool>", |run, args| {
        Ok(Edit::OpenOffer { pilot: run.me()?, pool: args.id("pool")? })
    })
}

/// The pilot's newest copy of the weapon in the slot `weapon`.
pub(super) fn held<'a>(run: &'a Run, args: &Args<'_>) -> Result<WeaponView<'a>, Stop> {
    let kind: WeaponKind = args.id("weapon")?;
    Ok(run
        .pilot()?
        .weapons()
        .filter(|weapon| weapon.kind() == kind)
        .last()
        .ok_or(Refusal::NotHeld)?)
}

/// With a level, a weapon of which no more copies may be held is set to that level instead.
fn give_weapon(run: &mut Run, args: &Args<'_>) -> Result<(), Stop> {
    let level = args.optional("n")?;
    let given = run.edit(Edit::GiveWeapon {
        pilot: run.me()?,
        kind: args.id("weapon")?,
        level: level.unwrap_or(1),
    });
    match (given, level, held(run, args).map(|weapon| weapon.id())) {
        (Err(stop), Some(level), Ok(weapon)) if stop == Refusal::Maxed.into() => {
            run.edit(Edit::SetWeaponLevel { weapon, level }).map(drop)
        }
        (given, ..) => given.map(drop),
    }
}

fn bonus(args: &Args<'_>) -> Result<Bonus, Stop> {
    let (flat, add) = (args.optional("flat")?.unwrap_or(0.0), args.optional("add")?.unwrap_or(0.0));
    Ok(Bonus { flat, add, mul: args.optional("mul")?.unwrap_or(1.0) })
}
