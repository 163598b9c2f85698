//! A store's files in any state, on a disk that fails.

#![no_main]

use bullet_heaven::fuzzing::{self, Unstructured};
use bullet_heaven_fuzz::{CONTENT, FORMAT};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = fuzzing::check_store(&mut Unstructured::new(bytes), &FORMAT, &CONTENT);
});
