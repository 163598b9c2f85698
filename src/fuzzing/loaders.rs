//! What holds of content, snapshots and replays, whatever their bytes.

use arbitrary::{Result, Unstructured};

use super::runs::Step;
use super::runs::{assert_sound, config, is_crowded, play_briefly, step};
use super::saves::check_save_bytes;
use crate::base::checksum::Checksum;
use crate::{
    Content, ContentError, Document, Recorder, Replay, RunConfig, SaveFormat, Sim, saved_summary,
};

/// How many steps make the run that is then tampered with, and how many ticks of a replay are played.
const STEPS: usize = 12;
const REPLAY_TICKS: usize = 200;

/// Loads any bytes as a content file or, failing that, as a patch on `base`.
///
/// # Panics
///
/// If a refusal names no problem; or if what loads has other rules when it is loaded again, does not
/// play soundly, or has a shop that a new save cannot use.
pub fn check_content_bytes(bytes: &[u8], base: &Content) {
    let load =
        || Content::from_json(bytes).or_else(|_| base.patched([Document::new("patch", bytes)]));
    match load() {
        Ok(content) => {
            assert_eq!(load().map(|again| again.rules_hash()), Ok(content.rules_hash()));
            let mut sim = Sim::new(&content, RunConfig::survival(1))
                .expect("content that validates starts a run");
            play_briefly(&mut sim, 30);
            assert_sound(&sim);
            let rich = br#"{"schema_version": 1, "banked_gold": 1e15}"#;
            check_save_bytes(rich, &SaveFormat::default(), &content);
        }
        Err(error) => assert_explained(&error),
    }
}

pub(super) fn assert_explained(error: &ContentError) {
    assert!(error.problems().iter().any(|problem| problem.line > 0 && !problem.message.is_empty()));
}

/// Plays a little, alters the snapshot, and puts its checksum right so that the alteration is read.
///
/// # Panics
///
/// If what restores is unsound, then or after some ticks.
pub fn check_snapshot(u: &mut Unstructured<'_>, content: &Content) -> Result<()> {
    let mut sim = Sim::new(content, config(u, content)?).expect("the config is the content's");
    for _ in 0..u.int_in_range(0..=STEPS)? {
        step(u, &sim)?
            .split()
            .for_each(|step| _ = (!is_crowded(&sim)).then(|| step.apply(&mut sim)));
    }
    let forged = forge(u, sim.snapshot())?;
    if let Ok(mut restored) = Sim::restore(content, &forged) {
        assert_sound(&restored);
        play_briefly(&mut restored, 20);
        assert_sound(&restored);
    }
    Ok(())
}

/// As [`check_snapshot`], for a replay.
///
/// # Panics
///
/// If one that was not altered does not verify; or if one that opens does not round-trip, or plays unsoundly.
pub fn check_replay(u: &mut Unstructured<'_>, content: &Content) -> Result<()> {
    let mut sim = Sim::new(content, config(u, content)?).expect("the config is the content's");
    let mut recorder = Recorder::new(&sim);
    for _ in 0..u.int_in_range(0..=STEPS)? {
        for step in step(u, &sim)?.split() {
            match step {
                _ if is_crowded(&sim) => {}
                Step::Ticks(inputs, _) => recorder.tick(&mut sim, &inputs),
                Step::Edit(edit) => _ = recorder.edit(&mut sim, edit),
            }
        }
    }
    let bytes = recorder.replay(&sim).to_bytes();
    let forged = forge(u, bytes.clone())?;
    let Ok(replay) = Replay::from_bytes(&forged) else {
        assert_ne!(forged, bytes, "a replay does not open");
        return Ok(());
    };
    assert_eq!(
        Replay::from_bytes(&replay.to_bytes()).map(|again| again.ticks()),
        Ok(replay.ticks())
    );
    let Ok(mut playback) = replay.play(content) else { return Ok(()) };
    let mut steps = std::iter::from_fn(|| (!is_crowded(playback.sim())).then(|| playback.step()))
        .take(REPLAY_TICKS);
    let divergence = steps.find(|step| *step != Ok(true)).and_then(Result::err);
    assert!(divergence.is_none() || forged != bytes, "{divergence:?}");
    assert_sound(playback.sim());
    Ok(())
}

/// Changes a few bytes, mostly of the payload, and seals the result.
fn forge(u: &mut Unstructured<'_>, mut bytes: Vec<u8>) -> Result<Vec<u8>> {
    let payload = bytes.iter().position(|&byte| byte == b'\n').unwrap_or(0);
    bytes.truncate(bytes.len() - size_of::<u64>());
    for _ in 0..u.int_in_range(0..=3)? {
        let first = if u.ratio(1, 16)? { 0 } else { payload };
        let place = u.int_in_range(first.min(bytes.len() - 1)..=bytes.len() - 1)?;
        match u.int_in_range(0..=7)? {
            0 => bytes.insert(place, u.arbitrary()?),
            1 => _ = bytes.remove(place),
            2 => bytes[place..]
                .iter_mut()
                .zip(u.arbitrary::<[u8; 4]>()?)
                .for_each(|(byte, new)| *byte = new),
            _ => bytes[place] = u.arbitrary()?,
        }
    }
    bytes.extend(Checksum::of_bytes(&bytes).0.to_le_bytes());
    _ = saved_summary(&bytes);
    Ok(bytes)
}
