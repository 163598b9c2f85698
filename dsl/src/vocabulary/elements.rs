//! Elements, crystals and evolutions.

use std::sync::Arc;

use bullet_heaven::{Edit, Entity, ModKind, WeaponKind};

use super::builds::held;
use super::values::{pilot, present};
use crate::dialect::Dialect;
use crate::form::BadForm;
use crate::stop::Stop;
use crate::value::Type::{Condition, Number};

pub(super) fn add_statements(dialect: &mut Dialect) -> Result<(), BadForm> {
    dialect.edit("give crystals <element> <n:count>", |run, args| {
        Ok(Edit::GiveCrystals {
            pilot: run.me()?,
            element: args.id("element")?,
            count: args.get("n")?,
        })
    })?;
    dialect.edit("take crystals <element> <n:count>", |run, args| {
        Ok(Edit::TakeCrystals {
            pilot: run.me()?,
            element: args.id("element")?,
            count: args.get("n")?,
        })
    })?;
    dialect.edit("evolve <weapon> into <evolution:weapon>", |run, args| {
        Ok(Edit::Evolve { weapon: held(run, args)?.id(), into: args.id("evolution")? })
    })
}

pub(super) fn add_values(dialect: &mut Dialect) -> Result<(), BadForm> {
    dialect.value("<pilot>.crystals", Number, |run, args| {
        let (pilot, elements) = (pilot(run, args)?, args.content.ids().into_iter());
        Ok(elements.map(|element| u64::from(pilot.crystals(element))).sum::<u64>().into())
    })?;
    dialect.value("<pilot>.crystals(<element>)", Number, |run, args| {
        Ok(pilot(run, args)?.crystals(args.id("element")?).into())
    })?;
    dialect.value("reactions(<reaction>)", Number, |run, args| {
        let reaction: Arc<str> = args.get("reaction")?;
        Ok(run.sim().summary().reactions.get(&*reaction).copied().unwrap_or(0).into())
    })?;
    dialect.value("<name>.is(<element>)", Condition, |run, args| {
        let element = present(match args.get("name")? {
            Entity::Enemy(id) => run.sim().enemy(id).map(|enemy| enemy.aura()),
            Entity::Shot(id) => run.sim().shot(id).map(|shot| shot.element()),
            other => run.position(other).map(|_| None),
        })?;
        Ok((element == Some(args.id("element")?)).into())
    })?;
    dialect.value("weapon.is(<weapon>, <element>)", Condition, |run, args| {
        Ok((held(run, args)?.element() == Some(args.id("element")?)).into())
    })?;
    dialect.value("weapon.crossed(<weapon>, <mod>)", Condition, |run, args| {
        let (kind, mut thresholds): (ModKind, _) = (args.id("mod")?, held(run, args)?.thresholds());
        Ok(thresholds.any(|threshold| threshold.kind == kind && threshold.need.is_met()).into())
    })?;
    dialect.value("weapon.lacks(<weapon>, <evolution:weapon>)", Number, |run, args| {
        let into: WeaponKind = args.id("evolution")?;
        let recipe = held(run, args)?.recipes().find(|recipe| recipe.into == into);
        let recipe = recipe.ok_or_else(|| {
            Stop::Failed("the one weapon does not evolve into the other".to_owned())
        })?;
        Ok(recipe
            .needs
            .iter()
            .map(|need| need.needed.saturating_sub(need.held))
            .sum::<u32>()
            .into())
    })
}
