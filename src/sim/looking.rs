//! `Sim`'s views and look-ups.

use super::game::Sim;
use super::views::{
    self, DroneView, DungeonView, EnemyView, LineView, PickupView, PilotView, Scene, ShotView,
    StoryView, Telegraph, TerrainView, WeaponView, ZoneView,
};
use crate::base::time::exact_seconds;
use crate::content::Content;
use crate::content::ids::EnemyKind;
use crate::run::{Mode, Outcome, WeaponId};
use crate::world::terms::{DroneId, EnemyId, Feature, PickupId, PilotId, Rules, ShotId, ZoneId};

/// The run as a whole.
impl Sim {
    /// The content that it plays by.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// Who directs it.
    pub fn mode(&self) -> Mode {
        self.director.mode()
    }

    /// The settings of its world.
    pub fn rules(&self) -> Rules {
        self.world.setting.rules
    }

    /// Its tiles, and how things move and see among them.
    pub fn terrain(&self) -> TerrainView<'_> {
        TerrainView(self.world.ground())
    }

    /// How many times [`tick`](Self::tick) has been called.
    pub fn ticks(&self) -> u64 {
        self.world.clock.ticks
    }

    /// The world's time in seconds, which stands while an offer or a line holds it.
    pub fn time(&self) -> f64 {
        exact_seconds(self.world.now())
    }

    /// How long the stage's timeline is, in seconds, if there is a stage.
    pub fn stage_length(&self) -> Option<f64> {
        Some(exact_seconds(
            self.content.defs().stages[self.director.survival()?.stage].length.ticks(),
        ))
    }

    /// Whether it is a run of Survival that [goes on](crate::RunConfig::endless) after its last boss.
    pub fn is_endless(&self) -> bool {
        self.director.survival().is_some_and(|survival| survival.endless)
    }

    /// How far its story has come, if it plays one.
    pub fn story(&self) -> Option<StoryView<'_>> {
        let progress = self.director.progress()?;
        Some(StoryView { scene: self.scene(), story: self.content.story().ok()?, progress })
    }

    /// Its dungeon, if it is in one.
    pub fn dungeon(&self) -> Option<DungeonView<'_>> {
        Some(DungeonView { scene: self.scene(), dungeon: self.director.dungeon()? })
    }

    /// The line that is being said, which holds the world until it is dismissed.
    pub fn line(&self) -> Option<LineView<'_>> {
        self.world.dialogue.lines.front().map(|line| LineView { scene: self.scene(), line })
    }

    /// What the player has been told to do, by an edit or else by the story.
    pub fn objective(&self) -> Option<&str> {
        self.world.dialogue.objective.as_deref().or_else(|| self.story()?.objective())
    }

    /// Whether a line or an open offer stops the world. Edits still act.
    pub fn is_held(&self) -> bool {
        self.world.is_held()
    }

    /// How the run ended; `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.world.clock.outcome
    }

    /// Whole gold in the pilots' wallet. The fraction is carried.
    pub fn gold(&self) -> u64 {
        self.world.ledger.gold.whole()
    }

    /// Enemies killed, props aside.
    pub fn kills(&self) -> u64 {
        self.world.ledger.total_kills()
    }

    /// Whether an edit has switched a feature off.
    pub fn is_locked(&self, feature: Feature) -> bool {
        self.world.setting.is_locked(feature)
    }

    /// The bytes that [`Edit::SetHostState`](crate::Edit::SetHostState) last stored.
    pub fn host_state(&self) -> &[u8] {
        &self.world.setting.host_state
    }

    /// What the views show of all that moves, as text: for comparing two runs, or for a look at one. Its layout may change.
    pub fn describe(&self) -> String {
        let pilots: Vec<_> = self
            .pilots()
            .map(|pilot| {
                let changes: Vec<_> = pilot
                    .offer()
                    .iter()
                    .flat_map(|offer| offer.cards())
                    .map(|card| card.changes())
                    .collect();
                (pilot, pilot.weapons().collect::<Vec<_>>(), changes)
            })
            .collect();
        let things: (Vec<_>, Vec<_>, Vec<_>) =
            (self.enemies().collect(), self.shots().collect(), self.pickups().collect());
        let areas: (Vec<_>, Vec<_>) = (self.zones().collect(), self.telegraphs().collect());
        let told = (self.story(), self.line().map(|line| line.id()), self.objective().is_some());
        format!("{pilots:?}{things:?}{areas:?}{:?}{told:?}", self.drones().collect::<Vec<_>>())
    }

    fn scene(&self) -> Scene<'_> {
        Scene { world: &self.world, content: &self.content }
    }
}

/// What is in it. Pilots come by seat. The order of the rest is the same on every machine, but
/// changes from tick to tick.
impl Sim {
    /// Every pilot, the fallen included.
    pub fn pilots(&self) -> impl Iterator<Item = PilotView<'_>> + Clone {
        self.world.pilots.iter().map(|pilot| PilotView { scene: self.scene(), pilot })
    }

    /// The pilot in the lowest seat. There is always one.
    pub fn first_pilot(&self) -> PilotView<'_> {
        PilotView { scene: self.scene(), pilot: self.world.pilots.first() }
    }

    /// Every enemy.
    pub fn enemies(&self) -> impl Iterator<Item = EnemyView<'_>> + Clone {
        self.world.enemies.crowd.bodies.rows().map(|row| self.enemy_at(row))
    }

    /// How many enemies there are, without walking them.
    pub fn enemy_count(&self) -> usize {
        self.world.enemies.len()
    }

    /// How many enemies of one kind there are, without walking them.
    pub fn enemy_count_of(&self, kind: EnemyKind) -> usize {
        self.world.enemies.count(kind)
    }

    /// Every shot, of both sides.
    pub fn shots(&self) -> impl ExactSizeIterator<Item = ShotView<'_>> + Clone {
        (0..self.world.shots.len()).map(|row| ShotView { scene: self.scene(), row })
    }

    /// Every gem and other pickup.
    pub fn pickups(&self) -> impl ExactSizeIterator<Item = PickupView<'_>> + Clone {
        (0..self.world.pickups.records.len()).map(|row| PickupView { scene: self.scene(), row })
    }

    /// Every zone and post, of both sides.
    pub fn zones(&self) -> impl ExactSizeIterator<Item = ZoneView<'_>> + Clone {
        (0..self.world.attacks.zones.len()).map(|row| ZoneView { scene: self.scene(), row })
    }

    /// Every drone in flight.
    pub fn drones(&self) -> impl ExactSizeIterator<Item = DroneView<'_>> + Clone {
        (0..self.world.drones.records.len()).map(|row| DroneView { scene: self.scene(), row })
    }

    /// Every area that an enemy is winding up to threaten.
    pub fn telegraphs(&self) -> impl Iterator<Item = Telegraph> {
        views::telegraphs(self.scene())
    }

    /// A pilot, unless it has left.
    pub fn pilot(&self, id: PilotId) -> Option<PilotView<'_>> {
        self.world.pilots.get(id).map(|pilot| PilotView { scene: self.scene(), pilot })
    }

    /// A weapon, if it is still held.
    pub fn weapon(&self, id: WeaponId) -> Option<WeaponView<'_>> {
        self.world.pilots.weapon(id).map(|(pilot, weapon)| WeaponView {
            scene: self.scene(),
            pilot: pilot.id,
            weapon,
        })
    }

    /// An enemy, if it is still there.
    pub fn enemy(&self, id: EnemyId) -> Option<EnemyView<'_>> {
        self.world.enemies.row(id).map(|row| self.enemy_at(row))
    }

    /// A shot, if it is still there.
    pub fn shot(&self, id: ShotId) -> Option<ShotView<'_>> {
        self.world.shots.roster.row(id.0).map(|row| ShotView { scene: self.scene(), row })
    }

    /// A pickup, if it is still there.
    pub fn pickup(&self, id: PickupId) -> Option<PickupView<'_>> {
        self.world.pickups.roster.row(id.0).map(|row| PickupView { scene: self.scene(), row })
    }

    /// A zone, if it is still there.
    pub fn zone(&self, id: ZoneId) -> Option<ZoneView<'_>> {
        self.world.attacks.zone_roster.row(id.0).map(|row| ZoneView { scene: self.scene(), row })
    }

    /// A drone, if it is still there.
    pub fn drone(&self, id: DroneId) -> Option<DroneView<'_>> {
        self.world.drones.roster.row(id.0).map(|row| DroneView { scene: self.scene(), row })
    }

    #[inline]
    pub(super) fn enemy_at(&self, row: usize) -> EnemyView<'_> {
        EnemyView { scene: self.scene(), row }
    }
}
