//! Laying terrain, and asking about it.

use bullet_heaven::{Edit, Passage, Tile, Vector};
use strum::{IntoEnumIterator, VariantNames};

use crate::args::Args;
use crate::dialect::Dialect;
use crate::form::BadForm;
use crate::play::Run;
use crate::stop::Stop;
use crate::value::Type;

pub(super) fn add_statements(dialect: &mut Dialect) -> Result<(), BadForm> {
    for (name, tile) in [("wall", Tile::WALL), ("pit", Tile::PIT), ("barricade", Tile::BARRICADE)] {
        dialect.statement(&format!("{name} <area>"), move |run, args| lay(run, args, tile))?;
    }
    dialect.statement("tiles <area> [movement] [shots] [sight]", |run, args| {
        let blocked = Passage::iter().filter(|&passage| args.has(passage.into()));
        lay(run, args, blocked.fold(Tile::OPEN, Tile::blocking))
    })
}

fn lay(run: &mut Run, args: &Args<'_>, tile: Tile) -> Result<(), Stop> {
    let (corner, size) = args.get("area")?;
    run.edit(Edit::SetTerrain { corner, size, tile }).map(drop)
}

pub(super) fn add_values(dialect: &mut Dialect) -> Result<(), BadForm> {
    let passage = format!("<passage:{}>", Passage::VARIANTS.join("|"));
    dialect.value(&format!("blocks(<at:point>, {passage})"), Type::Condition, |run, args| {
        let tile = run.sim().terrain().tile_at(args.get::<Vector>("at")?);
        Ok(tile.blocks(args.choice("passage")?).into())
    })?;
    dialect.value(
        &format!("clear(<a:point>, <b:point>, {passage})"),
        Type::Condition,
        |run, args| {
            let (a, b) = (args.get::<Vector>("a")?, args.get::<Vector>("b")?);
            Ok(run.sim().terrain().is_clear(a, b, args.choice("passage")?).into())
        },
    )?;
    dialect.value("tiles", Type::Number, |run, _| Ok(run.sim().terrain().tiles().count().into()))
}
