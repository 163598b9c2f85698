//! What a player does.

use std::sync::Arc;

use bullet_heaven::{Bot, Button, Card, Feature, OfferView, Refusal, Vector};
use glam::Vec2;
use strum::VariantNames;

use crate::args::Args;
use crate::dialect::Dialect;
use crate::form::BadForm;
use crate::play::Run;
use crate::stop::Stop;
use crate::value::Value;

/// The first words of the statements that a player could make.
pub(crate) const INPUTS: [&str; 10] =
    ["move", "aim", "stop", "autoplay", "press", "pick", "banish", "reroll", "skip", "dismiss"];

/// The kind of slot that names a card.
pub(super) const CARD: &str = "@weapon|@mod|@element|gold|healing";

pub(super) fn add(dialect: &mut Dialect) -> Result<(), BadForm> {
    dialect.statement("move <stick:point>", |run, args| {
        run.require(Feature::Move)?;
        run.controls.hands[run.seat].movement = args.get::<Vector>("stick")?.into();
        Ok(())
    })?;
    dialect.statement("aim <stick:point>", |run, args| {
        run.require(Feature::Aim)?;
        run.controls.hands[run.seat].aim = args.get::<Vector>("stick")?.into();
        Ok(())
    })?;
    dialect.statement("stop", |run, _| {
        let hands = &mut run.controls.hands[run.seat];
        (hands.movement, hands.aim) = (Vec2::ZERO, Vec2::ZERO);
        Ok(())
    })?;
    dialect.statement("autoplay [off]", |run, args| {
        run.controls.hands[run.seat].bot = (!args.has("off")).then_some(Bot::new(run.me()?));
        Ok(())
    })?;
    dialect.statement(&format!("press <button:{}>", Button::VARIANTS.join("|")), |run, args| {
        run.press(args.choice("button")?)
    })?;
    dialect.statement(&format!("pick <card:number|{CARD}>"), |run, args| {
        run.choose(offer(run)?.pick(place(run, args)?))
    })?;
    dialect.statement(&format!("banish <card:number|{CARD}>"), |run, args| {
        run.choose(offer(run)?.banish(place(run, args)?))
    })?;
    dialect.statement("reroll", |run, _| run.choose(offer(run)?.reroll()))?;
    dialect.statement("skip", |run, _| run.choose(offer(run)?.skip()))
}

fn offer(run: &Run) -> Result<OfferView<'_>, Stop> {
    run.require(Feature::Offers)?;
    Ok(run.pilot()?.offer().ok_or(Refusal::NoOffer)?)
}

/// The place, from 0, of the card that the slot `card` numbers or names.
fn place(run: &Run, args: &Args<'_>) -> Result<usize, Stop> {
    let place = match args.get("card")? {
        Value::Number(number) => (number as usize).checked_sub(1),
        _ => find_card(run, args)?,
    };
    Ok(place.ok_or(Refusal::NoSuchCard)?)
}

pub(super) fn find_card(run: &Run, args: &Args<'_>) -> Result<Option<usize>, Stop> {
    let id: Arc<str> = args.get("card")?;
    let spare = |card: Card| if card == Card::Gold { "gold" } else { "healing" };
    let offer = run.pilot()?.offer();
    Ok(offer.and_then(|offer| {
        offer
            .cards()
            .position(|card| card.info().map_or(spare(card.card()), |info| &info.id) == &*id)
    }))
}
