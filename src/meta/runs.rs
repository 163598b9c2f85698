//! Handing out runs and taking them back, so that each pays exactly once.

use super::state::{Meta, Suspended};
use crate::content::Content;
use crate::content::defs::bonus::Bonus;
use crate::content::ids::ContentId;
use crate::content::limits::{MAX_OPEN_TICKETS, MAX_SUSPENDED_BYTES};
use crate::run::{Expedition, Loadout, Mode, RunSummary, Ticket};

/// Why a run cannot be banked or suspended. Nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BankError {
    /// It did not get its loadout from [`Meta::begin_run`]: it is a demo, a replay or a tutorial.
    #[error("the run has no ticket, so it pays nothing")]
    NoTicket,
    /// Its ticket is not open in this save: it has been banked or abandoned already.
    #[error("the run has been banked or abandoned already")]
    Closed,
    /// It is still going on.
    #[error("the run has not ended")]
    Unfinished,
    /// Another run is suspended. Bank or abandon that one first.
    #[error("another run is suspended")]
    AnotherSuspended,
    /// Its snapshot is over [`MAX_SUSPENDED_BYTES`].
    #[error("the run is too large to suspend: the limit is {} MiB", MAX_SUSPENDED_BYTES >> 20)]
    TooLarge,
    /// No run is suspended.
    #[error("no run is suspended")]
    NotSuspended,
}

/// What a run came to, once banked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Banked {
    /// The gold that it paid.
    pub gold: u64,
    /// Whether its time is a new best for its difficulty.
    pub is_new_best: bool,
}

/// Runs.
impl Meta {
    /// What the pilots would bring to a run, with no ticket: for a run that is not to count.
    pub fn loadout(&self, content: &Content) -> Loadout {
        let defs = content.defs();
        let mut loadout = Loadout {
            knows_the_story: self.story_runs > 0,
            expedition: self.expedition.clone(),
            ..Loadout::default()
        }
        .bay(self.bay(content).into_iter().map(|drone| &content.own_info(drone).id));
        let mut sums = vec![Bonus::default(); defs.stats.len()];
        for (item, def) in defs.shop.iter() {
            let level = self.level_of(content, item);
            def.bonuses.iter().for_each(|(stat, &bonus)| sums[stat.index()].stack(bonus, level));
            let weapons = def.weapons.iter().filter(|_| level > 0);
            loadout = weapons
                .fold(loadout, |loadout, weapon| loadout.unlock(&content.own_info(weapon.id).id));
        }
        let bonuses = defs.stats.iter().zip(sums).filter(|(_, bonus)| *bonus != Bonus::default());
        bonuses.fold(loadout, |loadout, ((stat, _), bonus)| {
            loadout.bonus(&content.own_info(stat).id, bonus)
        })
    }

    /// The loadout of a run that counts, with a ticket that [`bank`](Self::bank) will honour once.
    ///
    /// Beyond [`MAX_OPEN_TICKETS`], the oldest run that is not suspended is taken to be abandoned.
    pub fn begin_run(&mut self, content: &Content) -> Loadout {
        while self.open_tickets.contains(&Ticket(self.next_ticket)) {
            self.next_ticket = self.next_ticket.wrapping_add(1);
        }
        let (ticket, suspended) = (Ticket(self.next_ticket), self.suspended_ticket());
        self.next_ticket = self.next_ticket.wrapping_add(1);
        let mut surplus = (self.open_tickets.len() + 1).saturating_sub(MAX_OPEN_TICKETS);
        self.open_tickets.retain(|&open| {
            let is_stale = surplus > 0 && Some(open) != suspended;
            surplus -= usize::from(is_stale);
            !is_stale
        });
        self.open_tickets.push(ticket);
        Loadout { ticket: Some(ticket), ..self.loadout(content) }
    }

    /// Pays a finished run's gold and adds it to the records. If it was suspended, it no longer is.
    pub fn bank(&mut self, summary: &RunSummary) -> Result<Banked, BankError> {
        self.open_ticket(summary)?;
        summary.outcome.ok_or(BankError::Unfinished)?;
        self.pay(summary)
    }

    /// Gives a run up. It banks nothing, now or later. If it was suspended, it no longer is.
    pub fn abandon(&mut self, summary: &RunSummary) -> Result<(), BankError> {
        let ticket = self.open_ticket(summary)?;
        self.note_progress(summary);
        self.open_tickets.retain(|&open| open != ticket);
        self.suspended.take_if(|run| run.summary.ticket == Some(ticket));
        Ok(())
    }

    /// Keeps a run in the save, in place of any earlier state of it: `suspend(sim.summary(), sim.snapshot())`.
    ///
    /// It stays there while it is continued, until it is banked or abandoned, so a crash loses only
    /// the play since.
    pub fn suspend(&mut self, summary: RunSummary, snapshot: Vec<u8>) -> Result<(), BankError> {
        let ticket = self.open_ticket(&summary)?;
        if self.suspended().is_some_and(|run| run.summary.ticket != Some(ticket)) {
            return Err(BankError::AnotherSuspended);
        }
        if snapshot.len() > MAX_SUSPENDED_BYTES {
            return Err(BankError::TooLarge);
        }
        self.note_progress(&summary);
        self.suspended = Some(Suspended { summary, snapshot, unknown: Default::default() });
        Ok(())
    }

    /// The run that is waiting to be continued.
    pub fn suspended(&self) -> Option<&Suspended> {
        self.suspended.as_ref()
    }

    /// Banks the suspended run as it stood: for one that cannot continue, since the rules have changed.
    pub fn bank_suspended(&mut self) -> Result<Banked, BankError> {
        self.pay(&self.suspended().ok_or(BankError::NotSuspended)?.summary.clone())
    }

    fn pay(&mut self, summary: &RunSummary) -> Result<Banked, BankError> {
        self.abandon(summary)?;
        self.deposit(summary.gold);
        Ok(Banked { gold: summary.gold, is_new_best: self.record(summary) })
    }

    /// How far the dungeon has been cleared, and the builds that the next dive begins with.
    pub fn expedition(&self) -> &Expedition {
        &self.expedition
    }

    /// Keeps a dive's builds and open offers as they now are. Suspending, banking and abandoning do so too.
    ///
    /// Call one of them, and save, after each `LevelUp`, `Offer` and `Upgrade`, so that a crash neither
    /// costs a pick nor deals other cards.
    pub fn keep_expedition(&mut self, summary: &RunSummary) -> Result<(), BankError> {
        self.open_ticket(summary).map(|_| self.note_progress(summary))
    }

    /// Forgets the dungeon's builds and depth, so that the next dive is a first one.
    pub fn reset_expedition(&mut self) {
        self.expedition = Expedition::default();
    }

    /// What a run changes even if it never pays.
    fn note_progress(&mut self, summary: &RunSummary) {
        // One who has reached a story's second region has no need of the tutorial.
        self.tutorial_done |= summary.mode != Mode::Dungeon && summary.depth >= 2;
        // A dive that another has since gone deeper than must not undo that.
        if let Some(expedition) = &summary.expedition
            && expedition.cleared >= self.expedition.cleared
        {
            self.expedition.clone_from(expedition);
        }
    }

    fn open_ticket(&self, summary: &RunSummary) -> Result<Ticket, BankError> {
        let ticket = summary.ticket.ok_or(BankError::NoTicket)?;
        self.open_tickets.contains(&ticket).then_some(ticket).ok_or(BankError::Closed)
    }

    fn suspended_ticket(&self) -> Option<Ticket> {
        self.suspended.as_ref()?.summary.ticket
    }
}
