//! Lines, objectives, gates and the progress of a story.

use bullet_heaven::{
    Button, Content, ContentId, Edit, LineId, Refusal, RegionId, RoomId, StoryView, WeaponKind,
};
use strum::VariantNames;

use crate::args::Args;
use crate::dialect::Dialect;
use crate::form::BadForm;
use crate::stop::Stop;
use crate::value::Type::{Condition, Id, Number, Text};
use crate::value::{Type, Value};

/// The first word of the statements that a tutorial waits on.
pub(crate) const SAY: &str = "say";

/// What an id is read as when there is nothing for it to name.
pub(crate) const NO_ID: &str = "none";

impl Dialect {
    fn of_story<T: Into<Value> + 'static>(
        &mut self,
        form: &str,
        result: Type,
        read: fn(StoryView<'_>, &Args<'_>) -> Result<T, Stop>,
    ) -> Result<(), BadForm> {
        self.value(&format!("story.{form}"), result, move |run, args| {
            let untold = || Stop::Failed("this run has no story; add `mode story`".to_owned());
            Ok(read(run.sim().story().ok_or_else(untold)?, args)?.into())
        })
    }
}

fn text(args: &Args<'_>, slot: &str) -> Result<String, Stop> {
    Ok(args.optional(slot)?.unwrap_or_default())
}

fn name(content: &Content, id: Option<impl ContentId>) -> String {
    id.and_then(|id| content.key(id)).unwrap_or(NO_ID).to_owned()
}

pub(super) fn add_statements(dialect: &mut Dialect) -> Result<(), BadForm> {
    for form in ["<speaker> <text>", "<text>"] {
        dialect.edit(&format!("{SAY} {form}"), |_, args| {
            Ok(Edit::Say { speaker: text(args, "speaker")?, text: text(args, "text")? })
        })?;
    }
    dialect.statement("dismiss", |run, _| {
        run.choose(run.sim().line().ok_or(Refusal::NoLine)?.dismiss())
    })?;
    dialect.edit("objective off", |_, _| Ok(Edit::SetObjective(None)))?;
    dialect
        .edit("objective <text>", |_, args| Ok(Edit::SetObjective(Some(text(args, "text")?))))?;
    dialect.edit("seal <gate:door>", |_, args| {
        Ok(Edit::SetGate { door: args.id("gate")?, sealed: true })
    })?;
    dialect.edit("open <gate:door>", |_, args| {
        Ok(Edit::SetGate { door: args.id("gate")?, sealed: false })
    })?;
    dialect.edit("drop weapon <weapon> at <at:point> [as <name:new_thing>]", |_, args| {
        Ok(Edit::DropWeapon { kind: args.id("weapon")?, position: args.get("at")? })
    })
}

pub(super) fn add_values(dialect: &mut Dialect) -> Result<(), BadForm> {
    dialect.of_run("room", Id(RoomId::SECTION), |sim| {
        name(sim.content(), sim.story().map(|story| story.room()))
    })?;
    dialect.of_story("region", Id(RegionId::SECTION), |story, args| {
        Ok(name(args.content, Some(story.region())))
    })?;
    dialect.of_story("reshuffled", Condition, |story, _| Ok(story.is_reshuffled()))?;
    dialect.of_story("fighting", Condition, |story, _| Ok(story.is_fighting()))?;
    dialect.of_story("waves", Number, |story, _| Ok(story.waves_left()))?;
    dialect.of_story("secrets", Number, |story, _| Ok(story.secrets_found()))?;
    dialect.of_story("visited(<room>)", Condition, |story, args| {
        Ok(story.is_visited(args.id("room")?))
    })?;
    dialect.of_story("cleared(<room>)", Condition, |story, args| {
        Ok(story.is_cleared(args.id("room")?))
    })?;
    dialect.of_story("sealed(<gate:door>)", Condition, |story, args| {
        Ok(story.is_sealed(args.id("gate")?))
    })?;
    dialect.of_story("met(<npc>)", Condition, |story, args| Ok(story.has_met(args.id("npc")?)))?;
    dialect
        .of_story("read(<line>)", Condition, |story, args| Ok(story.has_read(args.id("line")?)))?;
    dialect.of_run("line.open", Condition, |sim| sim.line().is_some())?;
    dialect.of_run("line.id", Id(LineId::SECTION), |sim| {
        name(sim.content(), sim.line().and_then(|line| line.id()))
    })?;
    dialect.of_run("line.speaker", Text, |sim| {
        sim.line().map_or("", |line| line.speaker()).to_owned()
    })?;
    dialect
        .of_run("line.text", Text, |sim| sim.line().map_or("", |line| line.text()).to_owned())?;
    dialect.of_run("objective.text", Text, |sim| sim.objective().unwrap_or_default().to_owned())?;
    dialect.value("pickups.weapon(<weapon>)", Number, |run, args| {
        let kind: WeaponKind = args.id("weapon")?;
        Ok(run.sim().pickups().filter(|pickup| pickup.weapon() == Some(kind)).count().into())
    })?;
    dialect.value(
        &format!("presses(<button:{}>)", Button::VARIANTS.join("|")),
        Number,
        |run, args| Ok(run.tally.pressed(args.choice("button")?).into()),
    )
}
