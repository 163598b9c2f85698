//! Drones, the bay and the meter.

use bullet_heaven::Edit;

use super::values::inside;
use crate::dialect::Dialect;
use crate::form::BadForm;
use crate::value::Type::Number;

pub(super) fn add_statements(dialect: &mut Dialect) -> Result<(), BadForm> {
    dialect.edit("launch <drone> [at <at:point>] [as <name:new_thing>]", |run, args| {
        let position = args.optional("at")?.unwrap_or(run.pilot()?.position());
        Ok(Edit::AddDrone { pilot: run.me()?, kind: args.id("drone")?, position })
    })?;
    dialect
        .edit("bay empty", |run, _| Ok(Edit::SetBay { pilot: run.me()?, drones: Vec::new() }))?;
    dialect.edit("bay add <drone>", |run, args| {
        Ok(Edit::SetBay {
            pilot: run.me()?,
            drones: [run.pilot()?.bay(), &[args.id("drone")?]].concat(),
        })
    })?;
    dialect.edit("meter <share:number>", |run, args| {
        Ok(Edit::SetDroneMeter { pilot: run.me()?, share: args.get("share")? })
    })
}

pub(super) fn add_values(dialect: &mut Dialect) -> Result<(), BadForm> {
    dialect.of_run("drones", Number, |sim| sim.drones().len())?;
    dialect.value("drones(<kind:drone>)", Number, |run, args| {
        let kind = args.id("kind")?;
        Ok(run.sim().drones().filter(|drone| drone.kind() == kind).count().into())
    })?;
    dialect.value("drones in(<area>)", Number, |run, args| {
        inside(args, run.sim().drones().map(|drone| drone.position()))
    })?;
    dialect.of_pilot("meter", Number, |pilot| pilot.drone_meter())?;
    dialect.of_pilot("bay", Number, |pilot| pilot.bay().len())
}
