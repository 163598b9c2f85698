//! Saves that play could lead to, each with one field spoiled.

#![no_main]

use bullet_heaven::fuzzing::{self, Unstructured};
use bullet_heaven_fuzz::{CONTENT, FORMAT};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = fuzzing::check_save(&mut Unstructured::new(bytes), &FORMAT, &CONTENT);
});
