//! The game that the targets play.

use std::sync::LazyLock;

use bullet_heaven::{Content, SaveFormat};

/// The bundled game.
pub static CONTENT: LazyLock<Content> = LazyLock::new(Content::bundled);

/// The format of a host with one field of its own, so that its validator is fuzzed too.
pub static FORMAT: LazyLock<SaveFormat> = LazyLock::new(|| {
    SaveFormat::with_host(2, |_, key, value| match key {
        "volume" if !value.is_number() => Err("expected a number".to_owned()),
        _ => Ok(()),
    })
});
