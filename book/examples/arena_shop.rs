//! Another game on the same library: timed waves in a small arena, and a shop between them.

use anyhow::{Context, Result, ensure};
use bullet_heaven::{
    Content, Edit, EnemyKind, Event, Input, ModKind, Outcome, Refusal, RunConfig, Sim, Spawn,
    TICKS_PER_SECOND, WeaponId, WeaponKind,
};
use glam::Vec2;
use serde::{Deserialize, Serialize};

const WAVES: u32 = 8;
const WAVE_TICKS: u32 = 20 * TICKS_PER_SECOND;
const ARENA: Vec2 = Vec2::new(400.0, 300.0);
const SHELVES: usize = 4;

// ANCHOR: state
#[derive(Default, Serialize, Deserialize)]
struct Progress {
    wave: u32,
    stock: Vec<Ware>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Ware {
    Weapon(WeaponKind),
    Item(ModKind),
}

impl Progress {
    fn of(sim: &Sim) -> Result<Self> {
        Ok(postcard::from_bytes(sim.host_state())?)
    }

    fn store(&self, sim: &mut Sim) -> Result<()> {
        sim.edit(Edit::SetHostState(postcard::to_vec(self)?))?;
        Ok(())
    }
}

fn draw<T: Copy>(sim: &mut Sim, options: &[T]) -> Result<T> {
    let drawn = sim.edit(Edit::Draw { below: options.len() as u32 })?;
    Ok(options[drawn.number().context("a draw makes a number")? as usize])
}
// ANCHOR_END: state

// ANCHOR: begin
fn begin(content: &Content) -> Result<Sim> {
    let mut sim = Sim::new(content, RunConfig::sandbox(1))?;
    let mut rules = sim.rules();
    rules.arena_half_size = Some(ARENA.into());
    sim.edit(Edit::SetRules(rules))?;
    let (pilot, kind) = (sim.first_pilot().id(), content.id("slingshot")?);
    sim.edit(Edit::GiveWeapon { pilot, kind, level: 1 })?;
    Progress::default().store(&mut sim)?;
    Ok(sim)
}
// ANCHOR_END: begin

// ANCHOR: waves
fn fight_wave(sim: &mut Sim, tally: &mut Tally) -> Result<()> {
    let wave = Progress::of(sim)?.wave + 1;
    for tick in 0..WAVE_TICKS {
        if tick % (TICKS_PER_SECOND / wave) == 0 {
            spawn_in_a_corner(sim, wave)?;
        }
        sim.tick(&[run_laps(sim)]);
        tally.count_events(sim)?;
        if sim.outcome().is_some() {
            return Ok(());
        }
    }
    end_wave(sim, wave)
}

fn spawn_in_a_corner(sim: &mut Sim, wave: u32) -> Result<()> {
    let kind = draw(sim, &sim.content().ids::<EnemyKind>())?;
    let corner = draw(sim, &[ARENA, -ARENA, ARENA.with_x(-ARENA.x), ARENA.with_y(-ARENA.y)])?;
    sim.edit(Spawn::new(kind, corner).hp_factor(0.9 + 0.1 * wave as f32))?;
    Ok(())
}

fn end_wave(sim: &mut Sim, wave: u32) -> Result<()> {
    let survivors: Vec<_> = sim.enemies().map(|enemy| enemy.id()).collect();
    for enemy in survivors {
        sim.edit(Edit::Remove(enemy.into()))?;
    }
    Progress { wave, stock: draw_stock(sim)? }.store(sim)?;
    if wave == WAVES {
        sim.edit(Edit::EndRun(Outcome::Victory))?;
    }
    Ok(())
}
// ANCHOR_END: waves

// ANCHOR: shop
fn draw_stock(sim: &mut Sim) -> Result<Vec<Ware>> {
    let weapons = sim.content().ids().into_iter().map(Ware::Weapon);
    let items = sim.content().ids().into_iter().map(Ware::Item);
    let wares: Vec<Ware> = weapons.chain(items).collect();
    (0..SHELVES).map(|_| draw(sim, &wares)).collect()
}

fn price(sim: &Sim, ware: Ware) -> Result<u64> {
    let info = match ware {
        Ware::Weapon(kind) => sim.content().info(kind),
        Ware::Item(kind) => sim.content().info(kind),
    };
    info.and_then(|info| info.extra["price"].as_u64()).context("every ware needs a price")
}

fn buy(sim: &mut Sim, shelf: usize) -> Result<()> {
    let mut progress = Progress::of(sim)?;
    ensure!(shelf < progress.stock.len(), "that shelf is empty");
    let ware = progress.stock.remove(shelf);
    let (pilot, price) = (sim.first_pilot().id(), price(sim, ware)?);
    ensure!(sim.gold() >= price, Refusal::NotEnough);
    // The ware goes first, so that one which is refused costs nothing.
    sim.edit(match ware {
        Ware::Weapon(kind) => Edit::GiveWeapon { pilot, kind, level: 1 },
        Ware::Item(kind) => Edit::GiveMod { pilot, kind },
    })?;
    sim.edit(Edit::TakeGold(price))?;
    progress.store(sim)
}

fn sell(sim: &mut Sim, weapon: WeaponId) -> Result<()> {
    let kind = sim.weapon(weapon).ok_or(Refusal::NotHeld)?.kind();
    let refund = price(sim, Ware::Weapon(kind))? / 2;
    sim.edit(Edit::TakeWeapon(weapon))?;
    sim.edit(Edit::GiveGold(refund))?;
    Ok(())
}
// ANCHOR_END: shop

fn run_laps(sim: &Sim) -> Input {
    let here = Vec2::from(sim.first_pilot().position());
    let outward = here.normalize_or(Vec2::X);
    Input::moving(outward * 150.0 - here + outward.perp() * 50.0)
}

/// Buys whatever it can, and sells its oldest weapon when the slots are full.
fn go_shopping(sim: &mut Sim, tally: &mut Tally) -> Result<()> {
    if sim.first_pilot().free_slots(sim.content().id("weapons")?) == Some(0) {
        let (held, gold) = (weapons(sim), sim.gold());
        let (oldest, kind) = held[0];
        sell(sim, oldest)?;
        assert_eq!(weapons(sim), held[1..], "only the copy that was named is sold");
        assert_eq!(sim.gold(), gold + price(sim, Ware::Weapon(kind))? / 2);
        tally.duplicates_sold += u32::from(held[1..].iter().any(|&(_, other)| other == kind));
    }
    for (shelf, ware) in Progress::of(sim)?.stock.into_iter().enumerate().rev() {
        let gold = sim.gold();
        let is_bought = buy(sim, shelf).is_ok();
        assert_eq!(gold - sim.gold(), if is_bought { price(sim, ware)? } else { 0 });
        tally.purchases += u32::from(is_bought);
    }
    Ok(())
}

fn weapons(sim: &Sim) -> Vec<(WeaponId, WeaponKind)> {
    sim.first_pilot().weapons().map(|weapon| (weapon.id(), weapon.kind())).collect()
}

#[derive(Debug, Default)]
struct Tally {
    crits: u32,
    dodges: u32,
    life_stolen: f32,
    purchases: u32,
    duplicates_sold: u32,
}

impl Tally {
    // ANCHOR: rolls
    fn count_events(&mut self, sim: &Sim) -> Result<()> {
        let (critical, dodge) = (sim.content().id("critical")?, sim.content().id("dodge")?);
        for event in sim.events() {
            match *event {
                Event::Hit { rolls, .. } if rolls.contains(critical) => self.crits += 1,
                Event::Hurt { rolls, damage: 0.0, .. } if rolls.contains(dodge) => self.dodges += 1,
                // Nothing but the fangs heals in this game.
                Event::Heal { amount, .. } => self.life_stolen += amount,
                _ => {}
            }
        }
        Ok(())
    }
    // ANCHOR_END: rolls
}

// ANCHOR: play
fn play(content: &Content, at_the_shop: fn(Sim) -> Result<Sim>) -> Result<(Sim, Tally)> {
    let (mut sim, mut tally) = (begin(content)?, Tally::default());
    fight_wave(&mut sim, &mut tally)?;
    while sim.outcome().is_none() {
        sim = at_the_shop(sim)?;
        go_shopping(&mut sim, &mut tally)?;
        fight_wave(&mut sim, &mut tally)?;
    }
    Ok((sim, tally))
}

fn save_and_load(sim: Sim) -> Result<Sim> {
    Ok(Sim::restore(sim.content(), &sim.snapshot())?)
}
// ANCHOR_END: play

fn main() -> Result<()> {
    let content = Content::from_json(include_str!("arena_shop.json"))?;
    let (sim, tally) = play(&content, Ok)?;
    println!("{} kills in {} waves: {tally:#?}", sim.kills(), Progress::of(&sim)?.wave);

    assert_eq!(sim.outcome(), Some(Outcome::Victory));
    assert!(tally.crits > 0 && tally.dodges > 0 && tally.life_stolen > 0.0);
    assert!(tally.purchases > 0 && tally.duplicates_sold > 0);

    let (resumed, _) = play(&content, save_and_load)?;
    assert_eq!(resumed.checksum(), sim.checksum());
    Ok(())
}

#[test]
fn it_plays() -> Result<()> {
    main()
}
