//! What holds of saves, whatever their bytes.

use arbitrary::{Result, Unstructured};
use serde_json::value::RawValue;

use super::progress::meta;
use super::runs::{assert_sound, play_briefly};
use crate::limits::MAX_SAVE_FIELD_BYTES;
use crate::{Content, Edit, Meta, Outcome, RunConfig, SaveFormat, SaveFormatError, Sim};

/// Values that are wrong for most fields.
const JUNK: [&str; 12] = [
    "1e999",
    "-1",
    "0.5",
    "\"7\"",
    "null",
    "[]",
    "{}",
    "[[1e999]]",
    r#"{"a":{"b":-1}}"#,
    "true",
    "18446744073709551616",
    r#""\ud800""#,
];

/// Loads any bytes as a save. This is a whole fuzz target:
///
/// ```
/// # use bullet_heaven::{Content, SaveFormat, fuzzing};
/// # let (content, format, bytes) = (Content::bundled(), SaveFormat::default(), br#"{"schema_version":1}"#);
/// fuzzing::check_save_bytes(bytes, &format, &content);
/// ```
///
/// # Panics
///
/// If what loads does not save and load again the same, cannot start, play and bank a run, or holds
/// a suspended run that restores but is unsound.
pub fn check_save_bytes(bytes: &[u8], format: &SaveFormat, content: &Content) {
    let Ok(loaded) = format.decode(bytes) else { return };
    let saved = match format.encode(&loaded.meta) {
        // Indenting can take a field that was near its limit past it.
        Err(SaveFormatError::TooLarge) if bytes.len() > MAX_SAVE_FIELD_BYTES / 100 => return,
        saved => saved.expect("what loaded does not save"),
    };
    let again = format.decode(&saved).expect("what was saved does not load");
    assert_eq!(
        stamped(loaded.meta, &again.meta),
        again.meta,
        "a save changed on its way through bytes"
    );
    assert_eq!(format.encode(&again.meta).as_ref(), Ok(&saved), "saving twice gave other bytes");
    use_fully(again.meta, format, content);
}

/// Saves a generated [`meta`], and spoils one field of it.
///
/// # Panics
///
/// If it does not load the same; if any other field is lost; or if a backup does not bring back a
/// field that was dropped.
pub fn check_save(u: &mut Unstructured<'_>, format: &SaveFormat, content: &Content) -> Result<()> {
    let meta = meta(u, content)?;
    let saved = format.encode(&meta).expect("a save that play led to does not save");
    let loaded = format.decode(&saved).expect("what was saved does not load");
    assert_eq!(stamped(meta, &loaded.meta), loaded.meta, "a save changed on its way through bytes");

    let mut fields = fields_of(&saved);
    let place = u.choose_index(fields.len())?;
    let (key, _) = fields[place].clone();
    fields[place].1 = u.choose(&JUNK)?.to_string();
    let members: Vec<String> =
        fields.iter().map(|(key, value)| format!("\"{key}\":{value}")).collect();
    let spoiled = format!("{{{}}}", members.join(",")).into_bytes();
    let Ok(salvaged) = format.recover(&spoiled, || Some(saved.clone())) else {
        assert!(key.ends_with("_version"), "a bad `{key}` cost the whole save");
        return Ok(());
    };
    let is_made_good =
        matches!(&salvaged.dropped[..], [dropped] if dropped.field == key && dropped.is_restored);
    let others = |bytes: &[u8]| {
        let is_bystander = |field: &str| is_made_good || (field != key && field != "open_tickets");
        fields_of(bytes).into_iter().filter(|(field, _)| is_bystander(field)).collect::<Vec<_>>()
    };
    let resaved = format.encode(&salvaged.meta).expect("what was salvaged does not save");
    assert_eq!(others(&resaved), others(&saved), "a bad `{key}` cost more than itself");
    check_save_bytes(&spoiled, format, content);
    Ok(())
}

fn fields_of(save: &[u8]) -> Vec<(String, String)> {
    let fields: std::collections::BTreeMap<String, &RawValue> =
        serde_json::from_slice(save).expect("a save is an object");
    fields.into_iter().map(|(key, value)| (key, value.get().to_owned())).collect()
}

/// Saving gives the host's fields a version, if they had none.
pub(super) fn stamped(mut meta: Meta, saved: &Meta) -> Meta {
    meta.host_version()
        .or(saved.host_version())
        .into_iter()
        .for_each(|version| meta.set_host_version(version));
    meta
}

/// Does all that a game would with a save.
fn use_fully(mut meta: Meta, format: &SaveFormat, content: &Content) {
    if let Some(mut sim) =
        meta.suspended().and_then(|run| Sim::restore(content, run.snapshot()).ok())
    {
        play_briefly(&mut sim, 5);
        assert_sound(&sim);
    }
    assert_eq!(
        meta.suspended().is_some(),
        meta.bank_suspended().is_ok(),
        "a suspended run cannot be banked"
    );
    let shop = meta.shop(content);
    for card in
        shop.tabs.iter().flat_map(|tab| &tab.sections).flat_map(|section| section.cards.first())
    {
        assert!(card.level <= card.max_level);
        _ = meta.buy(content, &card.info.id);
    }
    let ship = content.info(meta.ship(content)).expect("the chosen ship is the content's");
    let config = RunConfig::survival(meta.gold()).ship(&ship.id).loadout(meta.begin_run(content));
    let mut sim = Sim::new(content, config).expect("a save's loadout always starts a run");
    play_briefly(&mut sim, 5);
    _ = sim.edit(Edit::EndRun(Outcome::Defeat));
    assert!(
        meta.bank(&sim.summary()).is_ok() && meta.bank(&sim.summary()).is_err(),
        "a run must pay once"
    );
    meta.grant_earned_skins(content);
    meta.reset_shop();
    assert!(
        matches!(format.encode(&meta), Ok(_) | Err(SaveFormatError::TooLarge)),
        "play made a save that does not load"
    );
}
