//! Buying, the shop model, card text and skins.

use std::assert_matches;

use bullet_heaven::{
    BuyError, Content, Document, DroneKind, EquipError, Meta, ShopCardState, ShopItemId,
};
use serde_json::{Value, json};

use crate::support::{begin, finish, load, patched, with_gold};

#[test]
fn a_price_is_its_growth_rounded_and_a_refusal_changes_nothing() {
    let item = json!({ "tab": "pilot", "base_cost": 10, "cost_growth": 1.15, "max_level": 4 });
    let (content, mut meta) = (patched(json!({ "shop": { "thing": item } })), with_gold(60));
    let prices: Vec<u64> = std::iter::from_fn(|| meta.buy(&content, "Thing").ok()).collect();
    assert_eq!((prices, meta.gold()), (vec![10, 12, 13, 15], 10));

    let before = meta.clone();
    let refusals = ["thing", "reroll", "rerol", "bomber_blast"]
        .map(|item| meta.buy(&content, item).unwrap_err().to_string());
    let expected = [
        "it is at its top level",
        "it costs 150 gold, and there is only 10",
        "there is no shop item `rerol`; did you mean `reroll`?",
        "`unlock_bomber` must be bought first",
    ];
    assert_eq!((refusals, meta), (expected.map(String::from), before));
}

#[test]
fn gold_neither_overflows_nor_buys_what_costs_more_than_there_can_be() {
    let item = json!({ "tab": "pilot", "base_cost": 1e9, "cost_growth": 1000, "max_level": 1000 });
    let (content, mut meta) = (patched(json!({ "shop": { "thing": item } })), with_gold(u64::MAX));
    meta.deposit(5);
    assert_eq!(std::iter::from_fn(|| meta.buy(&content, "thing").ok()).count(), 4);
    assert_matches!(meta.buy(&content, "thing"), Err(BuyError::Gold { cost: u64::MAX, .. }));
    meta.deposit(u64::MAX);
    meta.reset_shop();
    assert_eq!(meta.gold(), u64::MAX);
}

#[test]
fn a_reset_refunds_what_was_paid_and_leaves_what_was_not() {
    let content = Content::bundled();
    let mut meta = load(
        r#"{ "schema_version": 1, "banked_gold": 9000, "levels": { "Greed": 1, "magnet": 2 } }"#,
    );
    for item in ["greed", "reroll", "unlock_talon"] {
        meta.buy(&content, item).unwrap();
    }
    meta.set_ship(&content, "talon").unwrap();
    meta.grant_skin(&content, "beta").unwrap();
    let summary = finish(begin(&mut meta, &content, 0));
    meta.bank(&summary).unwrap();

    let later = patched(json!({ "shop": { "reroll": null, "greed": { "base_cost": 1 } } }));
    meta.reset_shop();
    assert_eq!((meta.gold(), meta.refundable(), meta.runs_won()), (9000, 0, 1));
    assert_eq!(["greed", "magnet", "reroll"].map(|item| meta.level(&content, item)), [1, 2, 0]);
    assert_eq!(
        (meta.ship(&later), meta.skin(&later)),
        (later.id("wisp").unwrap(), later.id("beta").ok())
    );
}

#[test]
fn the_model_sorts_cards_counts_what_is_affordable_and_hides_an_empty_tab() {
    let content = patched(json!({ "shop_tabs": { "hats": {} } }));
    let mut meta = with_gold(1_050 + 500);
    (0..3).for_each(|_| _ = meta.buy(&content, "reroll").unwrap());
    let shop = meta.shop(&content);
    let tabs: Vec<_> =
        shop.tabs.iter().map(|tab| (tab.info.name.as_str(), tab.affordable())).collect();
    // Drones has five affordable cards, under two headings.
    assert_eq!(tabs, [("Pilot", 2), ("Weapons", 3), ("Ships", 0), ("Drones", 2), ("Utility", 1)]);

    let last = shop.tabs[4].sections[0].cards.last().unwrap();
    assert_eq!(
        (last.info.id.as_str(), last.level, last.price, last.state),
        ("reroll", 3, None, ShopCardState::Maxed)
    );
    let bomber = &shop.tabs[3].sections[2];
    assert_eq!(bomber.info.unwrap().text, "Breaks the heavies.");
    assert_eq!(
        [bomber.cards[0].state, bomber.cards[1].state],
        [ShopCardState::TooDear, ShopCardState::Requires(bomber.cards[0].info)]
    );
    let cards = shop.tabs.iter().flat_map(|tab| &tab.sections).flat_map(|section| &section.cards);
    assert!(
        cards.filter(|card| !card.info.tags.is_empty() && !card.info.text.is_empty()).count() >= 30
    );
}

#[test]
fn card_text_follows_the_definition_in_force() {
    let text = |item: Value| {
        let content = Content::bundled()
            .patched([Document::new("p", json!({ "shop": { "greed": item } }).to_string())]);
        content.map(|content| {
            content.info(content.id::<ShopItemId>("greed").unwrap()).unwrap().text.clone()
        })
    };
    assert_eq!(text(json!({})).unwrap(), "Runs pay 8% more gold.");
    let all = json!({ "text": "{mag} {pct} {PCT_less} {mag_pct} {{x}", "bonuses": { "gold_gain": { "mul": 1.125 } } });
    assert_eq!(text(all).unwrap(), "1.125 12.5 -12.5 112.5 {x}");
    let two =
        |text: &str| json!({ "text": text, "bonuses": { "armour": { "flat": 2, "add": 0.1 } } });
    assert_eq!(text(two("{pct:gold_gain}, {mag:armour.flat}")).unwrap(), "8, 2");
    let off =
        json!({ "text": "{pct} {mag:gold_gain.mul}", "bonuses": { "gold_gain": { "mul": 1 } } });
    assert_eq!(text(off).unwrap(), "0 0");
    for (wrong, message) in [
        ("{pcnt}", "unknown token `{pcnt}`; did you mean `pct`?"),
        (
            "{mag:armour}",
            "`{mag:armour}` could be any of several numbers; name one, as in `{mag:armour.flat}`",
        ),
        (
            "{mag:armour.mul}",
            "`{mag:armour.mul}` has no bonus to take its number from; did you mean `armour.add`?",
        ),
        ("{mag", "a `{` is never closed; write `{{` for a brace"),
    ] {
        assert_eq!(
            text(two(wrong)).unwrap_err().to_string(),
            format!("p:1: shop.greed.text: {message}")
        );
    }
}

#[test]
fn no_bundled_text_spells_out_a_number() {
    fn check(value: &Value) {
        let words = value["text"]
            .as_str()
            .unwrap_or_default()
            .split(|c: char| !c.is_alphanumeric())
            .map(str::to_lowercase);
        for word in words {
            let is_number = word.contains(char::is_numeric)
                || ["two", "three", "twice", "half", "double"].contains(&word.as_str());
            assert!(!is_number, "{}", value["text"]);
        }
        value.as_object().into_iter().flat_map(|object| object.values()).for_each(check);
    }
    check(&serde_json::from_str(bullet_heaven::BUNDLED_CONTENT).unwrap());
}

#[test]
fn skins_are_granted_once_and_only_an_owned_one_is_worn() {
    let (content, mut meta) = (Content::bundled(), Meta::default());
    assert_eq!(meta.equip_skin(&content, Some("beta")), Err(EquipError::NotOwned("beta".into())));
    assert!(meta.grant_skin(&content, "gamma").is_err() && meta.buy(&content, "beta").is_err());
    assert_eq!(
        [meta.grant_skin(&content, "Beta"), meta.grant_skin(&content, "beta")],
        [Ok(true), Ok(false)]
    );
    assert_eq!(meta.loadout(&content), Meta::default().loadout(&content));

    let summary = finish(begin(&mut meta, &content, 0));
    meta.bank(&summary).unwrap();
    assert_eq!(meta.grant_earned_skins(&content), [content.id("laurel").unwrap()]);
    assert_eq!(
        (meta.grant_earned_skins(&content), meta.skin(&content)),
        (vec![], content.id("beta").ok())
    );
    meta.equip_skin(&content, None).unwrap();
    assert_eq!(meta.skin(&content), None);
}

#[test]
fn the_bay_holds_only_what_is_owned_and_fits() {
    let (content, mut meta) = (Content::bundled(), with_gold(100_000));
    let ids = |names: &[&str]| {
        names.iter().map(|name| content.id(name).unwrap()).collect::<Vec<DroneKind>>()
    };
    assert_eq!(meta.set_bay(&content, ["bomber"]), Err(EquipError::NotOwned("bomber".into())));
    assert_eq!(meta.set_bay(&content, ["sentinel", "sentinel"]), Err(EquipError::BayFull(1)));
    for item in ["drone_bay", "unlock_bomber", "unlock_logistics"] {
        meta.buy(&content, item).unwrap();
    }
    assert_eq!(meta.bay(&content), ids(&["sentinel", "bomber"]));
    meta.set_bay(&content, ["logistics", "bomber"]).unwrap();
    meta.reset_shop();
    assert_eq!(meta.bay(&content), ids(&["sentinel"]));
}
