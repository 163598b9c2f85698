//! A player's whole life: play, bank, buy, and again until the shop is empty.

use bullet_heaven::{Content, Meta, RunSummary, ShopCard, ShopCardState};

use crate::record::CareerStep;

/// A career that has not bought everything by then is given up.
const MOST_RUNS: u32 = 500;

pub(crate) struct Career<'a> {
    content: &'a Content,
    pub meta: Meta,
    seed: u64,
    run: u32,
}

impl<'a> Career<'a> {
    pub(crate) fn new(content: &'a Content, seed: u64) -> Self {
        Self { content, meta: Meta::default(), seed, run: 0 }
    }

    /// The seed of the next run, unless the career is over.
    pub(crate) fn next_seed(&self) -> Option<u64> {
        let CareerStep { bought, levels, run, .. } = self.step();
        (run == 0 || bought < levels && run < MOST_RUNS)
            .then(|| self.seed.wrapping_mul(1_000).wrapping_add(run.into()))
    }

    /// Banks a run, even one that was stopped, and buys the cheapest thing for as long as the gold lasts.
    pub(crate) fn settle(&mut self, summary: &RunSummary) -> CareerStep {
        if self.meta.suspend(summary.clone(), Vec::new()).is_ok() {
            _ = self.meta.bank_suspended();
        }
        while self.cheapest().is_some_and(|item| self.meta.buy(self.content, &item).is_ok()) {}
        self.run += 1;
        self.step()
    }

    fn cards(&self) -> impl Iterator<Item = ShopCard<'_>> {
        let tabs = self.meta.shop(self.content).tabs.into_iter();
        tabs.flat_map(|tab| tab.sections).flat_map(|section| section.cards)
    }

    fn cheapest(&self) -> Option<String> {
        let affordable = self.cards().filter(|card| card.state == ShopCardState::Affordable);
        affordable.min_by_key(|card| card.price).map(|card| card.info.id.clone())
    }

    fn step(&self) -> CareerStep {
        let (bought, levels) = self.cards().fold((0, 0), |sum: (u32, u32), card| {
            (sum.0.saturating_add(card.level), sum.1.saturating_add(card.max_level))
        });
        CareerStep { seed: self.seed, run: self.run, bought, levels }
    }
}
