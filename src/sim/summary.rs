//! Summing up a run.

use std::collections::{BTreeMap, BTreeSet};

use super::director::Director;
use crate::base::checksum::Checksum;
use crate::base::time::exact_seconds;
use crate::content::Content;
use crate::content::ids::ContentId;
use crate::run::{BossKill, DamageRow, Outcome, RunSummary};
use crate::world::state::World;
use crate::world::state::ledger::Account;
use crate::world::terms::{PilotId, Source};

pub(super) fn summarize(
    world: &World,
    director: &Director,
    content: &Content,
    checksum: Checksum,
) -> RunSummary {
    let (defs, ledger, survival) = (content.defs(), &world.ledger, director.survival());
    let kills = defs.enemies.iter().zip(ledger.kills.iter()).filter(|&(_, &kills)| kills > 0);
    let reactions =
        defs.reactions.iter().zip(ledger.reactions.iter()).filter(|&(_, &count)| count > 0);
    let killed_by = ledger.killed_by.filter(|_| world.clock.outcome == Some(Outcome::Defeat));
    let mut damage: Vec<DamageRow> =
        ledger.accounts.iter().filter_map(|account| row(content, account, world.now())).collect();
    damage.sort_by(|a, b| b.damage.total_cmp(&a.damage));
    let dungeon = director.dungeon();
    let deepest = director.progress().map(|progress| progress.deepest);
    RunSummary {
        mode: director.mode(),
        seed: world.random.seed,
        stage: survival.map(|survival| content.own_key(survival.stage)),
        difficulty: survival.and_then(|survival| survival.difficulty).map(|id| content.own_key(id)),
        region: deepest.map(|region| content.own_key(region)),
        depth: deepest
            .and_then(|region| Some(content.story().ok()?.0.depth(region)))
            .or(dungeon.map(|dungeon| dungeon.depth))
            .unwrap_or(0),
        ships: world.pilots.iter().map(|pilot| content.own_key(pilot.build.ship)).collect(),
        outcome: world.clock.outcome,
        time: exact_seconds(world.now()),
        ticks: world.clock.ticks,
        level: world.pilots.iter().map(|pilot| pilot.level(defs)).max().unwrap_or(1),
        gold: ledger.gold.whole(),
        kills: ledger.total_kills(),
        kills_by_kind: kills.map(|((kind, _), &kills)| (content.own_key(kind), kills)).collect(),
        reactions: reactions.map(|((id, _), &count)| (content.own_key(id), count)).collect(),
        bosses: ledger
            .bosses
            .iter()
            .map(|&(kind, time)| BossKill { id: content.own_key(kind), time: exact_seconds(time) })
            .collect(),
        killed_by: killed_by.map(|source| place(content, source).1),
        damage,
        met: met(world, content),
        expedition: dungeon.map(|dungeon| dungeon.expedition(world, content)),
        ticket: None,
        checksum: Some(checksum),
    }
}

/// Whatever has been held, has struck, has been killed or is on the field.
fn met(world: &World, content: &Content) -> BTreeMap<String, BTreeSet<String>> {
    let kinds = content.defs().enemies.iter().map(|(kind, _)| kind);
    let enemies =
        kinds.filter(|&kind| world.enemies.count(kind) > 0 || world.ledger.kills[kind.index()] > 0);
    let sources = world
        .ledger
        .accounts
        .iter()
        .map(|account| account.source)
        .filter(|&source| source != Source::Host);
    let mut met = BTreeMap::<String, BTreeSet<String>>::new();
    for (section, id) in
        sources.chain(enemies.map(Source::Enemy)).map(|source| place(content, source))
    {
        met.entry(section.to_owned()).or_default().insert(id);
    }
    met
}

/// An account's line, if it is a weapon's or has hurt an enemy.
fn row(content: &Content, account: &Account, now: u32) -> Option<DamageRow> {
    let weapon = match account.source {
        Source::Weapon { id, .. } => Some(id),
        _ if account.dealt > 0.0 => None,
        _ => return None,
    };
    let ((section, id), held) =
        (place(content, account.source), exact_seconds(account.ticks_held(now)));
    let (seat, damage, dps) = (
        account.pilot.map(PilotId::seat),
        account.dealt,
        if held > 0.0 { account.dealt / held } else { 0.0 },
    );
    Some(DamageRow {
        id,
        section: section.to_owned(),
        seat,
        weapon,
        damage,
        kills: account.kills,
        held,
        dps,
    })
}

/// The section and the id of a source's definition.
fn place(content: &Content, source: Source) -> (&'static str, String) {
    fn of<I: ContentId>(content: &Content, id: I) -> (&'static str, String) {
        (I::SECTION, content.own_key(id))
    }
    match source {
        Source::Host => ("", "host".to_owned()),
        Source::Weapon { kind, .. } => of(content, kind),
        Source::Mod(kind) => of(content, kind),
        Source::Status(kind) => of(content, kind),
        Source::Pickup(kind) => of(content, kind),
        Source::Enemy(kind) => of(content, kind),
        Source::Reaction(id) => of(content, id),
        Source::Drone(kind) => of(content, kind),
    }
}
