//! The panel that damages the save, opens it again, and shows what came back.

use std::fs;

use anyhow::{Context, Result};
use bullet_heaven::Meta;
use bullet_heaven_neon::screens::sentence;
use bullet_heaven_neon::theme::{BAD, DIM, GOLD, GOOD, TEXT};
use bullet_heaven_neon::widgets::{self, BORDER, GAP, grouped};
use bullet_heaven_neon::{Color, Font, Node, Screen, Session, Step};
use strum::IntoEnumIterator;

use crate::damage::Damage;

pub(crate) struct Workshop {
    /// What the last damage came to.
    report: Vec<(String, Color)>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Action {
    Back,
    Do(Damage),
}

impl Default for Workshop {
    fn default() -> Self {
        let advice = "Choose a harm. The save is closed, damaged on disk, and opened again as at the next launch.";
        Self { report: vec![(advice.to_owned(), DIM)] }
    }
}

impl Workshop {
    fn damage(damage: Damage, session: &mut Session) -> Result<Vec<(String, Color)>> {
        let save = session.save_path().context("no save is open")?.to_owned();
        // Each save makes the one before it the backup, so it takes two for the backup to hold everything.
        session.save();
        session.save();
        session.close_save();
        let (before, whole) = (session.meta.clone(), fs::read_to_string(&save)?);
        fs::write(&save, damage.apply(&whole))?;

        let mut report = match session.open_save(&save) {
            Ok(notes) => notes.into_iter().map(|note| (note, TEXT)).collect(),
            Err(refusal) => {
                fs::write(&save, whole)?;
                session.open_save(&save)?;
                let mended = "The store would not touch it. The demo has put the old file back.";
                vec![(sentence(refusal), TEXT), (mended.to_owned(), TEXT)]
            }
        };
        session.save();
        let (before, after) = (holdings(&before), holdings(&session.meta));
        let verdict =
            if before == after { ("Nothing was lost", GOOD) } else { ("Something was lost", BAD) };
        report.insert(0, (verdict.0.to_owned(), verdict.1));
        report.extend([(format!("Before: {before}"), GOLD), (format!("After:  {after}"), GOLD)]);
        Ok(report)
    }
}

fn holdings(meta: &Meta) -> String {
    format!(
        "gold {}, spent {}, runs {}",
        grouped(meta.gold()),
        grouped(meta.refundable()),
        meta.runs_played()
    )
}

impl Screen for Workshop {
    type Action = Action;

    fn view(&self, Session { viewport, meta, .. }: &Session) -> Node<Action> {
        let harms = Damage::iter().map(|damage| {
            let (name, about) = damage.words();
            let parts = [Node::text(name, Font::Label, TEXT), Node::text(about, Font::Body, DIM)];
            widgets::card(viewport, BAD.fade(0.5), parts).on(Action::Do(damage)).first(true)
        });
        let report = self.report.iter().map(|(text, color)| Node::text(text, Font::Body, *color));
        let report = Node::column(report).gap(6.0).padding(14.0, 14.0).panel(BORDER);
        let body =
            Node::scroll(0, Node::column([widgets::cards(viewport, harms), report]).gap(GAP));
        widgets::screen(viewport, Action::Back, "DAMAGE", Some(widgets::purse(meta.gold())), body)
    }

    fn act(&mut self, action: Action, session: &mut Session) -> Step {
        let Action::Do(damage) = action else { return Step::Pop };
        let report = Self::damage(damage, session).context("the demo could not do that");
        self.report = report.unwrap_or_else(|error| vec![(sentence(format!("{error:#}")), BAD)]);
        Step::Stay
    }

    fn back(&self) -> Option<Action> {
        Some(Action::Back)
    }
}
