//! The save, between runs.

use std::sync::Arc;

use bullet_heaven::{BuyError, Content, EnemyKind, EquipError, Meta};
use strum::VariantNames;

use crate::args::Args;
use crate::dialect::Dialect;
use crate::form::BadForm;
use crate::stop::Stop;
use crate::value::Type::{Condition, Number, Seconds};
use crate::value::{Type, Value};

/// The first words of the statements that need no run, and how the values that need none begin.
pub(crate) const BETWEEN_RUNS: [&str; 5] = ["bank", "buy", "reset", "grant", "choose"];
pub(crate) const OF_THE_SAVE: &str = "meta.";

impl Dialect {
    fn errand(
        &mut self,
        form: &str,
        change: fn(&mut Meta, &Content, &Args<'_>) -> Result<(), Stop>,
    ) -> Result<(), BadForm> {
        self.statement(form, move |run, args| {
            run.change_meta(|meta| change(meta, args.content, args))
        })
    }

    fn of_save<T: Into<Value> + 'static>(
        &mut self,
        form: &str,
        result: Type,
        read: fn(&Meta, &Content, &Args<'_>) -> Result<T, Stop>,
    ) -> Result<(), BadForm> {
        self.value(&format!("{OF_THE_SAVE}{form}"), result, move |run, args| {
            Ok(read(run.meta(), args.content, args)?.into())
        })
    }
}

fn word(args: &Args<'_>, slot: &str) -> Result<Arc<str>, Stop> {
    args.get(slot)
}

pub(super) fn add_statements(dialect: &mut Dialect) -> Result<(), BadForm> {
    for reason in BuyError::VARIANTS.iter().chain(EquipError::VARIANTS) {
        dialect.reason(reason);
    }
    dialect
        .errand("bank <n:whole>", |meta, _, args| args.get("n").map(|gold| meta.deposit(gold)))?;
    dialect.errand("buy <item:shop_item>", |meta, content, args| {
        Ok(meta.buy(content, &word(args, "item")?).map(drop)?)
    })?;
    dialect.errand("reset shop", |meta, _, _| Ok(_ = meta.reset_shop()))?;
    dialect.errand("grant <skin>", |meta, content, args| {
        Ok(meta.grant_skin(content, &word(args, "skin")?).map(drop)?)
    })?;
    dialect.errand("choose skin <skin:@skin|none>", |meta, content, args| {
        let skin = word(args, "skin")?;
        Ok(meta.equip_skin(content, Some(&*skin).filter(|&skin| skin != "none"))?)
    })?;
    dialect.errand("choose drone <drone> [too]", |meta, content, args| {
        let kept = meta
            .bay(content)
            .into_iter()
            .filter(|_| args.has("too"))
            .filter_map(|drone| content.info(drone));
        let drone = word(args, "drone")?;
        Ok(meta.set_bay(content, kept.map(|info| info.id.as_str()).chain([&*drone]))?)
    })
}

pub(super) fn add_values(dialect: &mut Dialect) -> Result<(), BadForm> {
    dialect.of_save("gold", Number, |meta, _, _| Ok(meta.gold()))?;
    dialect.of_save("level(<item:shop_item>)", Number, |meta, content, args| {
        Ok(meta.level(content, &word(args, "item")?))
    })?;
    dialect.of_save("cost(<item:shop_item>)", Number, |meta, content, args| {
        meta.cost(content, &word(args, "item")?)
            .ok_or_else(|| Stop::Failed("it is at its top level, so it has no price".to_owned()))
    })?;
    dialect.of_save("runs", Number, |meta, _, _| Ok(meta.runs_played()))?;
    dialect.of_save("tutorial_done", Condition, |meta, _, _| Ok(meta.tutorial_done))?;
    dialect.of_save("wins", Number, |meta, _, _| Ok(meta.runs_won()))?;
    dialect.of_save("depth_cleared", Number, |meta, _, _| Ok(meta.expedition().cleared()))?;
    dialect.of_save("bosses", Number, |meta, _, _| Ok(meta.bosses_killed()))?;
    dialect.of_save("best(<difficulty>)", Seconds, |meta, _, args| {
        Ok(meta.best_time(Some(&word(args, "difficulty")?)).unwrap_or(0.0))
    })?;
    dialect.of_save("owns(<id:@ship|@drone|@skin>)", Condition, |meta, content, args| {
        let ship = args.id("id").map(|ship| meta.owns_ship(content, ship));
        let drone = ship.or_else(|_| args.id("id").map(|drone| meta.owns_drone(content, drone)));
        drone.or_else(|_| args.id("id").map(|skin| meta.owns_skin(content, skin)))
    })?;
    dialect.of_save("wears(<skin>)", Condition, |meta, content, args| {
        Ok(meta.skin(content) == Some(args.id("skin")?))
    })?;
    dialect.of_save("met(<enemy>)", Condition, |meta, content, args| {
        Ok(meta.has_met::<EnemyKind>(content, args.id("enemy")?))
    })
}
