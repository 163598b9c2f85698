//! Enemies: a body, a way to move, and actions taken in turn. A boss is one with phases.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::action::Action;
use super::attack::{Attack, Delivery, Effects, Hook};
use super::delivery::check_choice;
use crate::base::text::advice;
use crate::content::check::{Check, Checker, always_valid, check_fields};
use crate::content::ids::{DropTableId, EnemyKind};
use crate::content::numbers::{
    Amount, Count, Distance, Factor, Fraction, Health, Mass, Period, Radius, Speed,
};
use crate::content::refs::{Keyed, Ref};

/// A kind of enemy.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct EnemyDef {
    /// Hit points, before a wave's factor and the team's stats.
    pub hp: Health,
    /// Taken off each hit.
    pub armour: Amount,
    /// The size of its body.
    pub radius: Radius,
    /// Divides knockback. The lighter of two enemies gives way more.
    pub mass: Mass,
    /// Units a second.
    pub speed: Speed,
    /// What a pilot takes on touching it.
    pub contact_damage: Amount,
    /// How much of a wave it fills. With 0 it cannot be listed in one.
    pub biomass: Count<0, 10_000>,
    /// The XP for its death. If it is left out, as much as its biomass.
    pub xp: Option<Count<0, 1_000_000>>,
    /// What the team earns by its death.
    pub gold: Count<0, 1_000_000>,
    /// The drop table that is rolled at its death.
    pub drops: Option<Ref<DropTableId>>,
    /// Whether it takes the boss stats and no variation, and the summary lists its death.
    pub boss: bool,
    /// Whether it is proof against knockback and the push of the crowd.
    pub anchored: bool,
    /// Whether weapons and homing shots choose it. It can be hit either way.
    pub targeted: bool,
    /// Whether its death counts as a kill, and sets off `on_kill`.
    pub counted: bool,
    /// Who comes with it when a director spawns it.
    pub escort: Keyed<EnemyKind, Count<1, 1000>>,
    /// How it moves between actions.
    pub movement: Movement,
    /// What it does, by any names. Without phases, it goes round them in the order of the names.
    // Boxed, since each node of the map has room for eleven.
    pub actions: BTreeMap<String, Box<Action>>,
    /// How it changes as it loses HP, by any names.
    pub phases: BTreeMap<String, Phase>,
    /// What killing it sets off.
    pub on_death: Option<Effects>,
    #[serde(skip)]
    pub script: Script,
}

check_fields!(EnemyDef {
    hp, armour, radius, mass, speed, contact_damage, biomass, xp, gold, drops, boss, anchored, targeted, counted,
    escort, movement, actions, phases, on_death, script,
} then check_whole);

impl Default for EnemyDef {
    fn default() -> Self {
        Self {
            hp: Health(10.0),
            armour: Amount(0.0),
            radius: Radius(12.0),
            mass: Mass(1.0),
            speed: Speed(60.0),
            contact_damage: Amount(5.0),
            biomass: Count(1),
            xp: None,
            gold: Count(0),
            drops: None,
            boss: false,
            anchored: false,
            targeted: true,
            counted: true,
            escort: Keyed::default(),
            movement: Movement::Chase,
            actions: BTreeMap::new(),
            phases: BTreeMap::new(),
            on_death: None,
            script: Script::default(),
        }
    }
}

impl EnemyDef {
    pub(crate) fn xp(&self) -> u32 {
        self.xp.map_or(self.biomass.0, |xp| xp.0)
    }

    /// Whether it goes after pilots of its own accord.
    pub(crate) fn roams(&self) -> bool {
        self.speed.0 > 0.0 && !matches!(self.movement, Movement::Still | Movement::External)
    }

    /// Whether there is more to it than chasing, which the crowd does for all at once.
    pub(crate) fn needs_brain(&self) -> bool {
        !self.actions.is_empty()
            || !self.phases.is_empty()
            || matches!(self.movement, Movement::Orbit { .. } | Movement::Weave { .. })
    }

    pub(crate) fn visit(&mut self, visit: &mut dyn FnMut(&mut Attack)) {
        self.actions
            .values_mut()
            .flat_map(|action| &mut action.attack)
            .for_each(|attack| attack.visit(visit));
        self.on_death.iter_mut().for_each(|effects| effects.visit(visit));
    }

    /// Every kind of enemy that this one can bring about.
    pub(crate) fn offspring(&self) -> Vec<EnemyKind> {
        let mut kinds = Vec::new();
        for action in self.actions.values() {
            kinds.extend(action.spawn.iter().map(|(kind, _)| kind));
            action
                .attack
                .iter()
                .flat_map(|attack| &attack.striking().on_hit)
                .for_each(|effects| effects.spawns(&mut kinds));
        }
        self.on_death.iter().for_each(|effects| effects.spawns(&mut kinds));
        kinds
    }

    fn check_whole(&mut self, cx: &mut Checker<'_>) {
        self.visit(&mut |attack| {
            let is_chain = matches!(attack.delivery, Delivery::Chain { .. });
            cx.require(
                !is_chain,
                &[],
                "no pilot could dodge a `chain`, so an enemy cannot have one",
            );
        });
        Effects::check_hook(self.on_death.as_ref(), &["on_death"], Hook::Death, cx);
        for (name, phase) in &self.phases {
            for action in phase.actions.iter().filter(|&action| !self.actions.contains_key(action))
            {
                let known = self.actions.keys().map(String::as_str);
                let message =
                    || format!("this enemy has no action `{action}`; {}", advice(action, known));
                cx.faults.add(&["phases", name, "actions"], message);
            }
            let twin =
                self.phases.iter().find(|(other, twin)| *other < name && twin.below == phase.below);
            if let Some((twin, _)) = twin {
                cx.require(
                    false,
                    &["phases", name],
                    format_args!("phase `{twin}` has the same `below`"),
                );
            }
        }
        let opens =
            self.phases.is_empty() || self.phases.values().any(|phase| phase.below.0 == 1.0);
        cx.require(opens, &["phases"], "one phase must be the first: leave out its `below`");
    }

    /// Lays out the phases in order. Attacks must have their ids by now.
    pub(crate) fn write_script(&mut self) {
        let only = Phase { actions: self.actions.keys().cloned().collect(), ..Phase::default() };
        let mut phases: Vec<&Phase> =
            if self.phases.is_empty() { vec![&only] } else { self.phases.values().collect() };
        phases.sort_by(|a, b| b.below.0.total_cmp(&a.below.0));
        let names: Vec<&String> = self.actions.keys().collect();
        let act = |phase: &Phase| Act {
            below: phase.below.0,
            movement: phase.movement.unwrap_or(self.movement),
            speed: phase.speed.0,
            cooldown: phase.cooldown.0,
            turns: phase
                .actions
                .iter()
                .filter_map(|name| names.binary_search(&name).ok())
                .collect(),
        };
        self.script = Script {
            acts: phases.into_iter().map(act).collect(),
            actions: self.actions.values().map(|action| Action::clone(action)).collect(),
        };
    }
}

/// How an enemy moves between actions.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Movement {
    /// Heads for the nearest standing pilot, round any terrain.
    Chase,
    /// Stays where it is.
    Still,
    /// Keeps its distance from the nearest pilot, going sideways at a share of its speed.
    Orbit {
        /// How far off it keeps.
        distance: Distance,
        /// The share of its speed at which it circles.
        #[serde(default)]
        sideways: Fraction,
    },
    /// Chases, swinging from side to side at a share of its speed.
    Weave {
        /// The share of its speed at which it swings.
        #[serde(default)]
        sideways: Factor,
        /// The time of a swing there and back.
        #[serde(default)]
        period: Period,
    },
    /// Goes only where edits steer it.
    External,
}

impl Check for Movement {
    fn check(&mut self, cx: &mut Checker<'_>) {
        match self {
            Self::Orbit { distance, sideways } => check_choice!(cx, "orbit", distance, sideways),
            Self::Weave { sideways, period } => check_choice!(cx, "weave", sideways, period),
            Self::Chase | Self::Still | Self::External => {}
        }
    }
}

/// A part of a fight. Healing never brings an earlier one back.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Phase {
    /// The share of maximum HP at which it begins.
    pub below: Fraction,
    /// The names of the actions that it goes round, in order. With none, the enemy only moves.
    pub actions: Vec<String>,
    /// In place of the enemy's own.
    pub movement: Option<Movement>,
    /// The factor on the enemy's speed.
    pub speed: Factor,
    /// The factor on its actions' cooldowns.
    pub cooldown: Factor,
}

check_fields!(Phase { below, actions, movement, speed, cooldown });

/// An enemy's actions and phases by index.
#[derive(Default)]
pub(crate) struct Script {
    /// At least one, from full HP down.
    pub acts: Vec<Act>,
    pub actions: Vec<Action>,
}

always_valid!(Script);

/// A phase with nothing left to look up.
pub(crate) struct Act {
    pub below: f32,
    pub movement: Movement,
    pub speed: f32,
    pub cooldown: f32,
    /// The actions that it goes through, over and over.
    pub turns: Vec<usize>,
}
