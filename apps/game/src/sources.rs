//! Loading content, and noticing when its files change.

use std::fs;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use bullet_heaven::limits::MAX_CONTENT_BYTES;
use bullet_heaven::{
    Content, ContentId, DroneKind, ElementId, EnemyKind, ModKind, PickupKind, ShipId, ShopItemId,
    SpeakerId, WeaponKind,
};
use bullet_heaven_lab::files::{self, ContentArgs};
use bullet_heaven_neon::Silhouette;

const LOOK_EVERY: Duration = Duration::from_millis(250);

/// Loads content, and checks the part of it that the library leaves to the host.
pub(crate) fn load(files: &ContentArgs) -> Result<Content> {
    let content = files.load()?;
    let checks = [
        check::<EnemyKind>,
        check::<ShipId>,
        check::<WeaponKind>,
        check::<ModKind>,
        check::<ElementId>,
        check::<DroneKind>,
        check::<PickupKind>,
        check::<ShopItemId>,
        check::<SpeakerId>,
    ];
    checks.into_iter().try_for_each(|check| check(&content))?;
    Ok(content)
}

fn check<I: ContentId>(content: &Content) -> Result<()> {
    for info in content.ids::<I>().into_iter().filter_map(|id| content.info(id)) {
        Silhouette::authored(info)
            .with_context(|| format!("{}.{}.extra.silhouette", I::SECTION, info.id))?;
    }
    Ok(())
}

/// Gives the content anew each time that its files have changed.
pub(crate) fn watch(files: ContentArgs) -> impl FnMut() -> Option<Result<Content>> {
    let (mut tried, mut seen, mut looked) = (stamps(&files), stamps(&files), Instant::now());
    let mut in_play = texts(&files);
    move || {
        if looked.elapsed() < LOOK_EVERY {
            return None;
        }
        looked = Instant::now();
        // An editor may write in several steps, so a change counts once two looks agree on it.
        let is_settled = std::mem::replace(&mut seen, stamps(&files)) == seen;
        if !is_settled || std::mem::replace(&mut tried, seen.clone()) == seen {
            return None;
        }
        // Saving a file unchanged, or undoing a mistake, is no reason to restart.
        let now = texts(&files);
        (now != in_play).then(|| load(&files).inspect(|_| in_play = now))
    }
}

fn texts(files: &ContentArgs) -> Vec<Option<Vec<u8>>> {
    files.paths().map(|path| files::read(path, MAX_CONTENT_BYTES).ok()).collect()
}

fn stamps(files: &ContentArgs) -> Vec<Option<(SystemTime, u64)>> {
    let stamp = |path| fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok();
    files.paths().map(stamp).collect()
}
