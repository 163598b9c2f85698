//! The pinned run on this target. `.ci/determinism` builds it for the others.

use bullet_heaven::{Document, VectorLevel};
use bullet_heaven_golden::{PINNED, play};

#[test]
fn every_vector_level_ends_on_the_pinned_checksum() {
    let has_host_features = serde_json::from_str::<serde_json::Value>("1e999").is_ok();
    assert_eq!(has_host_features, cfg!(feature = "host-features"));
    let build = match (cfg!(debug_assertions), has_host_features) {
        (_, true) => {
            "with serde_json's preserve_order and arbitrary_precision, and glam's libm and scalar-math"
        }
        (true, _) => "debug",
        (false, _) => "release",
    };
    for (name, level) in VectorLevel::available() {
        let ending = play(level, Vec::new());
        println!(
            "{} {} {name}, {build}: {} kills, level {}",
            ending.checksum,
            std::env::consts::ARCH,
            ending.kills,
            ending.level
        );
        assert_eq!(ending, PINNED);
    }
}

#[test]
fn the_least_change_of_rules_is_detected() {
    let patch = format!(r#"{{ "enemies": {{ "swarmer": {{ "speed": {} }} }} }}"#, 85f32.next_up());
    assert_ne!(
        play(VectorLevel::default(), vec![Document::new("patch", patch)]).checksum,
        PINNED.checksum
    );
}
