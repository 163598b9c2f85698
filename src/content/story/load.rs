//! From a document to a checked story.

use serde_json::Value;

use super::defs::{Campaign, Moment, SETTINGS};
use super::floor::Floor;
use super::plot::Plot;
use super::ways;
use crate::content::check::{Check, Checker};
use crate::content::compiled::Defs;
use crate::content::directory::Directory;
use crate::content::document::Document;
use crate::content::ids::{CONTENT_SECTIONS, ContentId, LineId, NpcId, RoomId, SECTIONS};
use crate::content::json::Source;
use crate::content::load::{capped, check_size, locate};
use crate::content::problem::{ContentError, Faults};
use crate::content::read::Reader;
use crate::content::refs::Ref;

/// The only layout of a story file so far.
pub(in crate::content) const SCHEMA_VERSION: u32 = 1;

pub(super) fn load(
    document: &Document,
    content: &Directory,
    defs: &Defs,
) -> Result<Plot, ContentError> {
    let only = |problem| ContentError(vec![problem]);
    check_size(std::slice::from_ref(document)).map_err(only)?;
    let (sources, mut problems) = ([Source::new(document).map_err(only)?], Vec::new());
    let Some(Value::Object(root)) = sources[0].parse("`rooms` and `doors`", &mut 0, &mut problems)
    else {
        return Err(capped(problems));
    };
    let mut faults = Faults::default();
    let plot = read(Reader::new(root, content.clone(), &mut faults), defs);
    problems.extend(faults.found.into_iter().map(|fault| locate(&sources, fault)));
    plot.filter(|_| problems.is_empty()).ok_or_else(|| capped(problems))
}

/// Each stage is tried only if those before it found nothing wrong.
fn read(mut reader: Reader<'_>, defs: &Defs) -> Option<Plot> {
    check_version(&mut reader)?;
    reader.check_keys(&SECTIONS[CONTENT_SECTIONS..], &SETTINGS);
    let (name, extra) = (reader.setting("name"), reader.root.remove("extra").unwrap_or_default());
    let mut campaign = Campaign {
        start: room(&mut reader, "start"),
        end: room(&mut reader, "end"),
        regions: reader.section(),
        rooms: reader.section(),
        doors: reader.section(),
        npcs: reader.section(),
        lines: reader.section(),
        speakers: reader.section(),
    };
    let (names, faults) = reader.finish(|directory, faults| {
        campaign.check(&mut Checker { directory, faults, stat_ranges: Vec::new() });
        for line in directory.section::<LineId>().iter().filter(|line| line.text.trim().is_empty())
        {
            faults.add(&[LineId::SECTION, &line.id], || "a line needs a `text`");
        }
    });
    faults.found.is_empty().then_some(())?;
    let floor = Floor::plan(&campaign, &names, faults)?;
    check_all_can_play(&campaign, defs, &names, faults);
    let onward = ways::onward(&campaign, &floor, &names, faults);
    Some(Plot::new(name, extra, names, campaign, floor, onward))
}

/// Finds what is written and could never happen.
fn check_all_can_play(story: &Campaign, defs: &Defs, names: &Directory, faults: &mut Faults) {
    for (id, _) in story.npcs.iter().filter(|(_, npc)| npc.room.id == story.end.id) {
        let message = || "the run is won before it could speak; give the end room `lines` instead";
        faults.add(&[NpcId::SECTION, &names.info(id).id, "room"], message);
    }
    for (id, fight) in
        story.rooms.iter().filter_map(|(id, room)| Some((id, room.encounter.as_ref()?)))
    {
        let awaits_a_boss = fight.spill.is_some()
            || fight.cues.iter().any(|cue| matches!(cue.when, Moment::Boss { .. }));
        if awaits_a_boss && !fight.waves.iter().any(|wave| defs.enemies[wave.enemy.id].boss) {
            let message = || "a `spill` and a `boss` cue need a wave whose enemy is a boss";
            faults.add(&[RoomId::SECTION, &names.info(id).id, "encounter"], message);
        }
    }
}

fn check_version(reader: &mut Reader<'_>) -> Option<()> {
    let message = match reader.root.get("schema_version").map(Value::as_f64) {
        Some(Some(version)) if version == f64::from(SCHEMA_VERSION) => return Some(()),
        Some(Some(version)) => {
            format!("this release reads version {SCHEMA_VERSION} of stories, not {version}")
        }
        _ => format!(
            "a story needs `\"schema_version\": {SCHEMA_VERSION}`, with no quotes round the number"
        ),
    };
    reader.faults.add(&["schema_version"], || message);
    None
}

fn room(reader: &mut Reader<'_>, key: &str) -> Ref<RoomId> {
    let (is_given, faults) = (reader.root.contains_key(key), reader.faults.found.len());
    if !is_given {
        reader.faults.add(&[], || format!("a story needs `{key}`: the id of a room"));
    }
    let room = reader.setting(key);
    if reader.faults.found.len() > faults {
        reader.unread.push(vec![key.to_owned()]);
    }
    room
}
