//! Each page of the manual as documentation, so that `cargo test` runs its Rust examples.

macro_rules! pages {
    ($($module:ident: $file:literal,)+) => {
        $(
            #[cfg(doctest)]
            #[doc = include_str!(concat!("src/", $file))]
            mod $module {}
        )+

        /// Each page's file name and text.
        pub const PAGES: &[(&str, &str)] = &[$(($file, include_str!(concat!("src/", $file)))),+];
    };
}

pages! {
    playing: "playing.md",
    first_game: "first-game.md",
    game_loop: "game-loop.md",
    rules: "rules.md",
    terrain: "terrain.md",
    elements: "elements.md",
    drones: "drones.md",
    story: "story.md",
    dungeon: "dungeon.md",
    progression: "progression.md",
    saves: "saves.md",
    bundled_game: "bundled-game.md",
    content: "content.md",
    content_reference: "content-reference.md",
    own_mechanics: "own-mechanics.md",
    another_game: "another-game.md",
    scenarios: "scenarios.md",
    scenario_reference: "scenario-reference.md",
    tutorials: "tutorials.md",
    balancing: "balancing.md",
    fuzzing: "fuzzing.md",
    determinism: "determinism.md",
    rollback: "rollback.md",
    apps: "apps.md",
    command_line: "command-line.md",
    limits: "limits.md",
    performance: "performance.md",
    architecture: "architecture.md",
}

/// Every fenced block of a page: what follows its opening fence, and its text.
pub fn blocks(page: &str) -> Vec<(&str, &str)> {
    page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')).collect()
}
