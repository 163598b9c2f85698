//! Content that validates, played with any inputs and edits.

#![no_main]

use bullet_heaven::fuzzing::{self, Unstructured};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let u = &mut Unstructured::new(bytes);
    _ = fuzzing::content(u).and_then(|content| fuzzing::check_run(u, &content, |_| {}));
});
