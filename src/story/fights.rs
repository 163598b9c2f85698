//! Encounters.

use super::geography::holds;
use super::progress::{Fight, Scene};
use super::shuffle;
use super::telling::{CLEARANCE, Telling};
use crate::base::time::ticks;
use crate::content::defs::enemy::EnemyDef;
use crate::content::defs::stat::Stat;
use crate::content::ids::EnemyKind;
use crate::content::story::defs::{Encounter, Moment};
use crate::world::state::HIT_WORK;
use crate::world::state::pilots::Pilot;
use crate::world::state::setting::Might;
use crate::world::systems::spawning::{self, Arrival};

impl Telling<'_> {
    pub(super) fn begin_fight(&mut self, encounter: &Encounter) {
        let power = encounter.power.unwrap_or(self.plot.regions[self.room().region.id].power).0;
        (self.world.setting.might.hp, self.world.setting.contact) = (power, Some(power));
        let now = self.world.now();
        self.progress.scene =
            Scene::Fight(Fight { waves: 0, last_wave: now, last_spill: now, cued: 0 });
        self.work_gates(&self.plot.floor.rooms[self.progress.room].doors);
        self.ensure_armed();
        self.say(&encounter.opening);
    }

    pub(super) fn fight(&mut self, mut fight: Fight) {
        let Some(encounter) = &self.room().encounter else { return };
        if fight.waves as usize == encounter.waves.len() && !self.any_alive(|def| def.targeted) {
            return self.win(encounter);
        }
        self.send_waves(encounter, &mut fight);
        self.spill(encounter, &mut fight);
        self.give_cues(encounter, &mut fight);
        self.progress.scene = Scene::Fight(fight);
    }

    fn win(&mut self, encounter: &Encounter) {
        (self.world.setting.might, self.world.setting.contact) = (Might::default(), None);
        let (block, gem) = (self.plot.floor.rooms[self.progress.room].block, self.defs.gem);
        let seat = self.world.pilots.standing().next().map_or(0, |pilot| pilot.id.seat() as u16);
        let gems = self
            .world
            .pickups
            .records
            .iter_mut()
            .filter(|pickup| pickup.kind == gem && holds(block, pickup.position, 0.0));
        gems.for_each(|gem| gem.drawn_to = seat);
        self.progress.scene = Scene::Clearing;
        self.say(&encounter.closing);
    }

    /// A wave that speaks is heard out before the next comes.
    fn send_waves(&mut self, encounter: &Encounter, fight: &mut Fight) {
        while let Some(wave) = encounter.waves.get(fight.waves as usize)
            && self.world.now().saturating_sub(fight.last_wave) >= wave.delay.ticks()
            && !self.world.dialogue.is_open()
            && self.world.spend(HIT_WORK)
        {
            let (seed, place) = (self.world.random.seed, (self.progress.room, fight.waves));
            let (kind, count) = if self.progress.is_reshuffled {
                shuffle::wave(self.plot, self.defs, seed, place, wave)
            } else {
                (wave.enemy.id, wave.count.0)
            };
            self.send(kind, count, wave.hp.0);
            self.say(&wave.lines);
            (fight.waves, fight.last_wave) = (fight.waves + 1, self.world.now());
        }
    }

    fn spill(&mut self, encounter: &Encounter, fight: &mut Fight) {
        let Some(spill) = &encounter.spill else { return };
        if !self.any_alive(|def| def.boss) {
            fight.last_spill = self.world.now();
        } else if self.world.now().saturating_sub(fight.last_spill) >= spill.every.ticks() {
            let room = spill.most.0.saturating_sub(self.world.enemies.count(spill.enemy.id) as u32);
            self.send(spill.enemy.id, spill.count.0.min(room), 1.0);
            fight.last_spill = self.world.now();
        }
    }

    fn give_cues(&mut self, encounter: &Encounter, fight: &mut Fight) {
        for (place, cue) in encounter.cues.iter().enumerate() {
            if fight.cued & 1 << place == 0 && self.has_come(cue.when) {
                fight.cued |= 1 << place;
                self.say(&cue.lines);
            }
        }
    }

    fn has_come(&self, moment: Moment) -> bool {
        let (world, defs) = (&*self.world, self.defs);
        // A hit begins a spell of grace, be it in this tick or by an edit just before.
        let is_just_hit = |pilot: &Pilot| {
            let stat = |stat| world.stat(defs, pilot.id, stat);
            let hit_at = pilot.hull.grace_until.saturating_sub(ticks(stat(Stat::Grace)));
            hit_at >= world.now().saturating_sub(1) && pilot.hull.hp < stat(Stat::MaxHp)
        };
        match moment {
            Moment::Hurt => world.pilots.standing().any(is_just_hit),
            Moment::Hull { below } => world
                .pilots
                .standing()
                .any(|pilot| pilot.hull.hp < below.0 * world.stat(defs, pilot.id, Stat::MaxHp)),
            Moment::Boss { below } => world
                .enemies
                .crowd
                .bodies
                .rows()
                .map(|row| world.enemies.at(row))
                .any(|enemy| defs.enemies[enemy.kind].boss && enemy.hp < below.0 * enemy.max_hp),
        }
    }

    fn any_alive(&self, is_wanted: impl Fn(&EnemyDef) -> bool) -> bool {
        self.defs
            .enemies
            .iter()
            .any(|(kind, def)| self.world.enemies.count(kind) > 0 && is_wanted(def))
    }

    fn send(&mut self, kind: EnemyKind, count: u32, hp: f32) {
        let (def, usual) = (&self.defs.enemies[kind], self.world.setting.might);
        for _ in 0..count {
            let middle = self.plot.floor.rooms[self.progress.room].block.middle();
            let takes_the_middle = def.boss
                && !def.roams()
                && count == 1
                && self.world.clearance(middle) >= CLEARANCE / 2.0 + def.radius.0;
            let position = if takes_the_middle { middle } else { self.place_apart(def.radius.0) };
            let arrival = Arrival::new(kind, position, Might { hp: usual.hp * hp, ..usual });
            spawning::spawn_party(self.world, self.defs, &arrival);
        }
    }
}
