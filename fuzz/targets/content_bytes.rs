//! Any bytes, as a content file or a patch.

#![no_main]

use std::sync::LazyLock;

use bullet_heaven::{Content, fuzzing};

/// A patch loads its base again, so a small one is many times quicker than the bundled game.
static BASE: LazyLock<Content> = LazyLock::new(|| {
    Content::from_json(include_str!("../seeds/content_bytes/least.json")).expect("it is valid")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzing::check_content_bytes(bytes, &BASE));
