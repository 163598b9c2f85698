//! Any bytes, as a save.

#![no_main]

use bullet_heaven::fuzzing;
use bullet_heaven_fuzz::{CONTENT, FORMAT};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    fuzzing::check_save_bytes(bytes, &FORMAT, &CONTENT);
});
