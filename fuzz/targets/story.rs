//! Stories that load, flown at random and then finished by the bot.

#![no_main]

use bullet_heaven::fuzzing::{self, Unstructured};
use bullet_heaven_fuzz::CONTENT;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = fuzzing::check_story(&mut Unstructured::new(bytes), &CONTENT, |_| {});
});
