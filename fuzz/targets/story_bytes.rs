//! Any bytes, as a story.

#![no_main]

use bullet_heaven::fuzzing;
use bullet_heaven_fuzz::CONTENT;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzing::check_story_bytes(bytes, &CONTENT));
