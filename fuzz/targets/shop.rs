//! Any sequence of purchases, resets and runs.

#![no_main]

use bullet_heaven::fuzzing::{self, Unstructured};
use bullet_heaven_fuzz::CONTENT;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = fuzzing::check_shop(&mut Unstructured::new(bytes), &CONTENT);
});
