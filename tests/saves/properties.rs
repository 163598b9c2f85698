//! The fuzz targets' assertions, on the same few cases every time.

use arbtest::arbitrary::{Result, Unstructured};
use bullet_heaven::{Content, SaveFormat, fuzzing};

use crate::support::{bytes, full};

fn for_cases(
    cases: u64,
    check: impl Fn(&mut Unstructured<'_>, &SaveFormat, &Content) -> Result<()>,
) {
    let (format, content) = (SaveFormat::with_host(1, |_, _, _| Ok(())), Content::bundled());
    let factor = std::env::var("MORE_CASES").map_or(1, |factor| factor.parse().unwrap());
    for case in 1..=cases * factor {
        arbtest::arbtest(|u| check(u, &format, &content))
            .seed(case.wrapping_mul(0x9e37_79b9) << 32 | 1_500)
            .run();
    }
}

#[test]
fn gold_is_conserved_whatever_is_bought_reset_or_banked() {
    for_cases(20, |u, _, content| fuzzing::check_shop(u, content));
}

#[test]
fn any_save_survives_its_bytes_and_one_spoiled_field() {
    for_cases(100, fuzzing::check_save);
}

#[test]
fn a_store_loses_nothing_whatever_its_files_and_faults() {
    for_cases(200, fuzzing::check_store);
}

#[test]
fn a_save_with_any_byte_changed_is_refused_or_usable() {
    let good = bytes(&full(&Content::bundled()));
    for_cases(200, |u, format, content| {
        let mut altered = good.clone();
        altered[u.int_in_range(0..=1_500)?] = *u.choose(b"09-e\"a{[,")?;
        fuzzing::check_save_bytes(&altered, format, content);
        Ok(())
    });
}

#[test]
fn a_forged_replay_is_refused_or_plays_soundly() {
    for_cases(100, |u, _, content| fuzzing::check_replay(u, content));
}
