//! Snapshots that are altered and sealed again.

#![no_main]

use bullet_heaven::fuzzing::{self, Unstructured};
use bullet_heaven_fuzz::CONTENT;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = fuzzing::check_snapshot(&mut Unstructured::new(bytes), &CONTENT);
});
