//! The score: gold, kills, and damage by source.

use std::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::base::audit::{Audit, ensure};
use crate::base::column::Column;
use crate::base::tally::Tally;
use crate::content::Defs;
use crate::content::ids::EnemyKind;
use crate::content::limits::MAX_PILOTS;
use crate::world::terms::{PilotId, Source};

/// Past these, further sources are credited to the host and further bosses are not listed.
const MAX_ACCOUNTS: usize = 100_000;
const MAX_BOSS_KILLS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Serialize, Deserialize)]
#[repr(transparent)]
pub(crate) struct AccountId(u32);

impl AccountId {
    pub(crate) const HOST: Self = Self(0);
}

/// What one source, in one pilot's hands, has done.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Account {
    pub source: Source,
    pub pilot: Option<PilotId>,
    pub dealt: f64,
    pub kills: u64,
    /// Ticks for which it was held before `held_since`.
    held: u32,
    held_since: Option<u32>,
}

impl Account {
    pub(crate) fn ticks_held(&self, now: u32) -> u32 {
        self.held.saturating_add(self.held_since.map_or(0, |since| now.saturating_sub(since)))
    }

    /// Stops counting the time for which it is held.
    pub(crate) fn close(&mut self, now: u32) {
        (self.held, self.held_since) = (self.ticks_held(now), None);
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Ledger {
    pub gold: Tally,
    /// By kind of enemy.
    pub kills: Column<u64>,
    /// By reaction.
    pub reactions: Column<u64>,
    /// Each with the time of its death.
    pub bosses: Vec<(EnemyKind, u32)>,
    /// What last took a pilot's hit points to zero.
    pub killed_by: Option<Source>,
    pub accounts: Vec<Account>,
}

impl Ledger {
    pub(super) fn new(defs: &Defs) -> Self {
        let kills = Column(vec![0; defs.enemies.len()]);
        let mut ledger = Self {
            gold: Tally::default(),
            kills,
            reactions: Column(vec![0; defs.reactions.len()]),
            bosses: Vec::new(),
            killed_by: None,
            accounts: Vec::new(),
        };
        ledger.account(Source::Host, None, 0);
        ledger
    }

    /// A source's account. A new one counts as held from now.
    pub(crate) fn account(
        &mut self,
        source: Source,
        pilot: Option<PilotId>,
        now: u32,
    ) -> AccountId {
        if let Some(index) = self
            .accounts
            .iter()
            .position(|account| account.source == source && account.pilot == pilot)
        {
            return AccountId(index as u32);
        }
        if self.accounts.len() >= MAX_ACCOUNTS {
            return AccountId::HOST;
        }
        self.accounts.push(Account {
            source,
            pilot,
            dealt: 0.0,
            kills: 0,
            held: 0,
            held_since: Some(now),
        });
        AccountId(self.accounts.len() as u32 - 1)
    }

    /// As [`Self::account`], and opens it again if it was closed.
    pub(crate) fn open(&mut self, source: Source, pilot: PilotId, now: u32) -> AccountId {
        let id = self.account(source, Some(pilot), now);
        self[id].held_since.get_or_insert(now);
        id
    }

    pub(crate) fn close_where(&mut self, now: u32, test: impl Fn(&Account) -> bool) {
        self.accounts
            .iter_mut()
            .filter(|account| test(account))
            .for_each(|account| account.close(now));
    }

    pub(crate) fn note_boss(&mut self, kind: EnemyKind, now: u32) {
        if self.bosses.len() < MAX_BOSS_KILLS {
            self.bosses.push((kind, now));
        }
    }

    pub(crate) fn total_kills(&self) -> u64 {
        self.kills.iter().fold(0, |total, &kills| total.saturating_add(kills))
    }

    pub(crate) fn has(&self, id: AccountId) -> bool {
        (id.0 as usize) < self.accounts.len()
    }

    pub(super) fn audit(&self, defs: &Defs) -> Audit {
        let is_known = |source: Source| source.is_in(defs);
        let is_sound = |account: &Account| {
            let is_seated = account.pilot.is_none_or(|pilot| pilot.seat() < MAX_PILOTS);
            is_known(account.source) && is_seated && (0.0..1e100).contains(&account.dealt)
        };
        ensure(
            self.has(AccountId::HOST) && self.accounts.iter().all(is_sound),
            "the damage table",
        )?;
        ensure(
            self.kills.len() == defs.enemies.len() && self.killed_by.is_none_or(is_known),
            "the kills",
        )?;
        ensure(self.reactions.len() == defs.reactions.len(), "the reactions")?;
        ensure(self.bosses.iter().all(|&(kind, _)| defs.enemies.has(kind)), "the bosses killed")
    }
}

impl Index<AccountId> for Ledger {
    type Output = Account;

    fn index(&self, id: AccountId) -> &Account {
        &self.accounts[id.0 as usize]
    }
}

impl IndexMut<AccountId> for Ledger {
    fn index_mut(&mut self, id: AccountId) -> &mut Account {
        &mut self.accounts[id.0 as usize]
    }
}
