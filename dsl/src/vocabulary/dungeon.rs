//! The hub, the fog and the sleepers of a dungeon.

use bullet_heaven::{DungeonView, Vector};

use crate::args::Args;
use crate::dialect::Dialect;
use crate::form::BadForm;
use crate::stop::Stop;
use crate::value::Type::{Condition, Number, Point};
use crate::value::{Type, Value};

impl Dialect {
    fn of_dungeon<T: Into<Value> + 'static>(
        &mut self,
        form: &str,
        result: Type,
        read: fn(DungeonView<'_>, &Args<'_>) -> Result<T, Stop>,
    ) -> Result<(), BadForm> {
        self.value(&format!("dungeon.{form}"), result, move |run, args| {
            let none = || Stop::Failed("this run has no dungeon; add `mode dungeon`".to_owned());
            Ok(read(run.sim().dungeon().ok_or_else(none)?, args)?.into())
        })
    }
}

pub(super) fn add_values(dialect: &mut Dialect) -> Result<(), BadForm> {
    dialect.of_dungeon("depth", Number, |it, _| Ok(it.depth()))?;
    dialect.of_dungeon("in_hub", Condition, |it, _| Ok(it.is_in_hub()))?;
    dialect.of_dungeon("quartermaster", Point, |it, _| Ok(it.quartermaster()))?;
    dialect.of_dungeon("portal", Point, |it, _| Ok(it.portal()))?;
    dialect.of_dungeon("entrance", Point, |it, _| Ok(it.entrance()))?;
    dialect.of_dungeon("arena", Point, |it, _| Ok(it.arena()))?;
    dialect.of_dungeon("boss_awake", Condition, |it, _| Ok(it.boss().is_some()))?;
    dialect.of_dungeon("sleepers", Number, |it, _| Ok(it.sleepers().count()))?;
    dialect
        .of_dungeon("seen", Number, |it, _| Ok(it.areas().filter(|area| area.is_seen).count()))?;
    dialect.of_dungeon("escaping", Condition, |it, _| Ok(it.escape().is_some()))?;
    dialect.of_dungeon("visible(<place:point>)", Condition, |it, args| {
        Ok(it.is_visible(args.get::<Vector>("place")?))
    })
}
