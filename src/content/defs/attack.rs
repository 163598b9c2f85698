//! Attacks, which weapons and enemies share, and effects. Each can hold the other.

use std::collections::BTreeMap;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::delivery::{Field, Flight, Origin, Pattern, Targeting, check_choice};
use super::stat::{Stat, StatRule, check_attack_stats};
use crate::content::check::{Check, Checker, always_valid, check_fields};
use crate::content::ids::{ContentId, ElementId, EnemyKind, StatId, StatusKind};
use crate::content::limits::MAX_STACKS;
use crate::content::numbers::{
    Amount, Arc, Count, Degrees, Distance, Factor, Fraction, Number, Period, Radius, Rank, Weight,
    check_range,
};
use crate::content::refs::{Keyed, Ref};

/// An attack's place in the list of all attacks, wherever they are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub(crate) struct AttackId(pub u32);

always_valid!(AttackId);

impl AttackId {
    /// The default attack, which has no effects.
    pub(crate) const PLAIN: Self = Self(0);
}

/// One firing: `volleys` volleys, each of `count` things.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Attack {
    #[serde(skip)]
    pub id: AttackId,
    /// What it aims at. An enemy's action ignores this, and aims at the nearest pilot.
    pub target: Targeting,
    /// Where its pattern is centred.
    pub origin: Origin,
    /// How each volley is laid out.
    pub pattern: Pattern,
    /// How far out from the origin each thing of the pattern appears.
    pub offset: Distance,
    /// The time between volleys.
    pub interval: Period,
    /// What each thing of a volley is.
    pub delivery: Delivery,
    /// The element whose aura its hits give.
    pub element: Option<Ref<ElementId>>,
    /// Whether its knockback draws targets in, and does not throw them back.
    pub pulls: bool,
    /// Its own values of attack stats, such as `damage`, `count` and `size`, before bonuses.
    pub stats: Keyed<StatId, Number>,
    /// Stats that no bonus changes.
    pub fixed: Vec<Ref<StatId>>,
    /// What follows each hit.
    pub on_hit: Option<Effects>,
}

check_fields!(Attack {
    id, target, origin, pattern, offset, interval, delivery, element, pulls, stats, fixed, on_hit,
} then check_whole);

impl Default for Attack {
    fn default() -> Self {
        Self {
            id: AttackId::PLAIN,
            target: Targeting::default(),
            origin: Origin::default(),
            pattern: Pattern::default(),
            offset: Distance(0.0),
            interval: Period(0.1),
            delivery: Delivery::default(),
            element: None,
            pulls: false,
            stats: Keyed::default(),
            fixed: Vec::new(),
            on_hit: None,
        }
    }
}

impl Attack {
    fn check_whole(&self, cx: &mut Checker<'_>) {
        check_attack_stats(&self.stats, &["stats"], cx);
        for (stat, value) in self.stats.0.iter().filter(|(_, value)| value.0.abs() <= 1e9) {
            if let Some(range) = cx.stat_ranges.get(stat.id.index()).cloned() {
                check_range(cx, &["stats", &stat.name], "a number", value.0, &range);
            }
        }
        let is_shot = matches!(self.delivery, Delivery::Shot(_) | Delivery::External);
        let splits = self.on_hit.as_ref().is_some_and(|effects| effects.split.is_some());
        cx.require(is_shot || !splits, &["on_hit", "split"], "only a shot can split");
        if let Delivery::Post(_) = self.delivery {
            let stated =
                |wanted: Stat| self.stats.0.iter().any(|(stat, _)| stat.name.parse() == Ok(wanted));
            let strikes = self.on_hit.is_some()
                || self.element.is_some()
                || self.pulls
                || stated(Stat::Damage);
            let message = "a post strikes nothing itself; put `damage`, `element`, `pulls` and `on_hit` in its own `attack`";
            cx.require(!strikes, &["delivery"], message);
        }
    }

    /// Reports a cooldown in an attack at `key`, which something other than a weapon fires.
    pub(super) fn check_no_cooldown(attack: Option<&Self>, key: &str, cx: &mut Checker<'_>) {
        let has_cooldown = attack
            .iter()
            .flat_map(|attack| &attack.stats.0)
            .any(|(stat, _)| stat.name.parse() == Ok(Stat::Cooldown));
        let message = "only a weapon's or a drone's own attack has this stat; an enemy's `cooldown` goes in its action";
        cx.require(!has_cooldown, &[key, "stats", "cooldown"], message);
    }

    /// The attack that does the hitting: this one, or what its post fires.
    pub(crate) fn striking(&self) -> &Self {
        if let Delivery::Post(post) = &self.delivery { &post.attack } else { self }
    }

    pub(super) fn keys_to_striking(&self) -> &'static [&'static str] {
        if let Delivery::Post(_) = self.delivery { &["delivery", "post", "attack"] } else { &[] }
    }

    /// The attack whose value of a stat a player would call this one's.
    pub(crate) fn showing(&self, stat: StatId, rule: &StatRule) -> &Self {
        let is_own = matches!(rule.built_in, Some(Stat::Cooldown | Stat::Duration))
            || (self.stats.get(stat).is_some() && !self.is_fixed(stat));
        if is_own { self } else { self.striking() }
    }

    pub(crate) fn is_fixed(&self, stat: StatId) -> bool {
        self.fixed.iter().any(|fixed| fixed.id == stat)
    }

    pub(crate) fn is_zone(&self) -> bool {
        matches!(self.delivery, Delivery::Zone(_))
    }

    pub(crate) fn flight(&self) -> Option<&Flight> {
        if let Delivery::Shot(flight) = &self.delivery { Some(flight) } else { None }
    }

    /// Whether a stat can make any difference to this attack, if it has an element or if not.
    pub(crate) fn uses(&self, rule: &StatRule, is_elemental: bool) -> bool {
        let is_shot = matches!(self.delivery, Delivery::Shot(_) | Delivery::External);
        let is_chain = matches!(self.delivery, Delivery::Chain { .. });
        match rule.built_in {
            Some(Stat::ShotSpeed | Stat::Homing) => is_shot,
            Some(Stat::Pierce) => is_shot || is_chain,
            Some(Stat::Size) => !is_chain,
            Some(Stat::Erase) => !is_chain && !self.is_zone(),
            Some(Stat::Duration) => {
                is_shot || matches!(self.delivery, Delivery::Zone(_) | Delivery::Post(_))
            }
            Some(Stat::AuraStacks | Stat::AuraTime | Stat::ReactionDamage) => is_elemental,
            Some(stat) => stat.is_of_attacks(),
            None => true,
        }
    }

    /// Visits the attacks that this one sets off, and then this one.
    pub(crate) fn visit(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        if let Delivery::Post(post) = &mut self.delivery {
            post.attack.visit(visit);
        }
        self.on_hit.iter_mut().for_each(|effects| effects.visit(visit));
        visit(self);
    }
}

/// What an attack strikes with.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Delivery {
    /// A circle that flies.
    Shot(Flight),
    /// A disc, or a slice of one, struck at once.
    Burst {
        /// The width of the slice.
        #[serde(default)]
        arc: Arc,
    },
    /// A line as long as the attack's range, struck at once.
    Beam,
    /// A disc that lasts, and strikes at intervals.
    Zone(Field),
    /// A bolt that strikes its target, and leaps on to `pierce` more. Only pilots have it.
    Chain {
        /// How far it can leap.
        leap: Distance,
    },
    /// Something that stands for the attack's duration, and fires an attack of its own.
    Post(Box<Post>),
    /// The host delivers it, on hearing the firing announced.
    External,
}

impl Default for Delivery {
    fn default() -> Self {
        Self::Shot(Flight::default())
    }
}

impl Check for Delivery {
    fn check(&mut self, cx: &mut Checker<'_>) {
        match self {
            Self::Shot(flight) => cx.field("shot", flight),
            Self::Burst { arc } => check_choice!(cx, "burst", arc),
            Self::Zone(field) => cx.field("zone", field),
            Self::Chain { leap } => check_choice!(cx, "chain", leap),
            Self::Post(post) => cx.field("post", post),
            Self::Beam | Self::External => {}
        }
    }
}

/// A turret or a mine.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Post {
    /// What it fires, when that has a target in range.
    pub attack: Attack,
    /// How often it looks for one.
    #[serde(default)]
    pub interval: Period,
    /// Whether it is gone after firing once.
    #[serde(default)]
    pub once: bool,
    /// How large it is shown.
    #[serde(default)]
    pub radius: Radius,
}

check_fields!(Post { attack, interval, once, radius } then check_attack);

impl Post {
    fn check_attack(&self, cx: &mut Checker<'_>) {
        Attack::check_no_cooldown(Some(&self.attack), "attack", cx);
        let is_nested = matches!(self.attack.delivery, Delivery::Post(_));
        cx.require(!is_nested, &["attack", "delivery"], "a post cannot set up posts");
    }
}

/// What happens on a hit, a kill, a collection or the like.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Effects {
    /// The chance that any of it happens.
    pub chance: Fraction,
    /// Damage to whomever it happened to, and to nobody else.
    pub damage: Amount,
    /// Stacks of each status, for whom it happened to.
    pub status: Keyed<StatusKind, Count<1, MAX_STACKS>>,
    /// Hit points for the pilot.
    pub heal: Amount,
    /// The share of the damage that is healed.
    pub leech: Option<Factor>,
    /// Gold for the team.
    pub gold: Count<0, 1_000_000>,
    /// XP for every pilot.
    pub xp: Count<0, 1_000_000>,
    /// Crystals of each element for the pilot.
    pub crystals: Keyed<ElementId, Count<1, 1000>>,
    /// Whether every gem is drawn to the pilot.
    pub vacuum: bool,
    /// A chest for the pilot: the weight of each number of upgrades.
    pub upgrades: BTreeMap<Rank, Weight>,
    /// How many enemies of each kind appear round the place.
    pub spawn: Keyed<EnemyKind, Count<1, 1000>>,
    /// An attack from the place, which goes off with the next volleys.
    pub fire: Option<Box<Attack>>,
    /// The angle to either side at which a shot splits.
    pub split: Option<Degrees>,
}

check_fields!(Effects {
    chance,
    damage,
    status,
    heal,
    leech,
    gold,
    xp,
    crystals,
    vacuum,
    upgrades,
    spawn,
    fire,
    split
} then check_fire);

impl Effects {
    pub(crate) fn visit(&mut self, visit: &mut dyn FnMut(&mut Attack)) {
        self.fire.iter_mut().for_each(|attack| attack.visit(visit));
    }

    /// Every kind of enemy that these effects can lead to.
    pub(crate) fn spawns(&self, kinds: &mut Vec<EnemyKind>) {
        kinds.extend(self.spawn.iter().map(|(kind, _)| kind));
        self.fire
            .iter()
            .flat_map(|attack| &attack.striking().on_hit)
            .for_each(|effects| effects.spawns(kinds));
    }

    fn check_fire(&self, cx: &mut Checker<'_>) {
        Attack::check_no_cooldown(self.fire.as_deref(), "fire", cx);
    }

    /// Reports each effect that could do nothing in a hook at `keys`.
    pub(super) fn check_hook(
        effects: Option<&Self>,
        keys: &[&str],
        hook: Hook,
        cx: &mut Checker<'_>,
    ) {
        let Some(effects) = effects else { return };
        let needs_hit = (hook != Hook::HostileHit, "works only in `on_hit`");
        let needs_subject = (hook == Hook::Death, "has no one to go to after a death");
        let needs_pilot =
            (hook == Hook::HostileHit, "is for pilots, and this is an enemy's attack");
        let uses = [
            ("split", effects.split.is_some(), needs_hit),
            ("leech", effects.leech.is_some(), if needs_pilot.0 { needs_pilot } else { needs_hit }),
            ("status", !effects.status.is_empty(), needs_subject),
            ("damage", effects.damage.0 > 0.0, needs_subject),
            ("heal", effects.heal.0 > 0.0, needs_pilot),
            ("vacuum", effects.vacuum, needs_pilot),
            ("crystals", !effects.crystals.is_empty(), needs_pilot),
            ("upgrades", !effects.upgrades.is_empty(), needs_pilot),
        ];
        for (key, is_used, (is_idle, why)) in uses {
            cx.require(
                !(is_used && is_idle),
                &[keys, &[key]].concat(),
                format_args!("`{key}` {why}"),
            );
        }
    }
}

/// The occasions on which some effects make no sense. All make sense when a pilot's attack hits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hook {
    HostileHit,
    Death,
    Reaction,
    /// Something that happens to a pilot.
    Pilot,
}
