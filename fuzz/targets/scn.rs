//! Any text, as a scenario file.

#![no_main]

use std::sync::LazyLock;

use bullet_heaven::{Content, fuzzing};
use bullet_heaven_dsl::{Dialect, Options};

/// Each `set` loads the content again, so a small one is many times quicker than the bundled game.
static DIALECT: LazyLock<Dialect> = LazyLock::new(|| {
    let game = include_str!("../seeds/content_bytes/everything.json");
    Dialect::new(Content::from_json(game).expect("it is valid"))
});

/// A file may ask for a million of anything, which is within its budget and only slow.
fn is_modest(text: &str) -> bool {
    let is_large =
        |word: &str| word.parse::<f64>().is_ok_and(|number| (600.0..1.1e6).contains(&number));
    let words = || text.split(|c: char| !c.is_ascii_alphanumeric());
    !words().any(is_large) && words().filter(|word| word.eq_ignore_ascii_case("repeat")).count() < 2
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(tree) = DIALECT
        .parse("fuzz.scn", text)
        .inspect_err(|mistakes| assert!(!mistakes.to_string().is_empty()))
    else {
        return;
    };
    let formatted = tree.to_string();
    let again = DIALECT.parse("fuzz.scn", &formatted).expect("formatting broke the file");
    assert_eq!(again.to_string(), formatted, "formatting is not idempotent");
    if !is_modest(text) {
        return;
    }
    let [suite, tidy] = [text, &formatted]
        .map(|text| DIALECT.compile("fuzz.scn", text).map_err(|mistakes| mistakes.to_string()));
    assert_eq!(suite.is_ok(), tidy.is_ok(), "formatting changed the meaning");
    for case in suite.iter().flat_map(|suite| suite.cases()).take(2) {
        let mut runner = case.start(Options::default());
        let has_ended = (0..30)
            .any(|_| runner.step().is_none_or(|sim| sim.enemy_count() + sim.shots().len() > 2_000));
        runner.sim().into_iter().for_each(fuzzing::assert_sound);
        if has_ended
            && runner.sim().is_none_or(|sim| sim.enemy_count() + sim.shots().len() <= 2_000)
        {
            assert!(
                runner.finish().failure().is_none_or(|failure| !failure.to_string().is_empty())
            );
        }
    }
});
