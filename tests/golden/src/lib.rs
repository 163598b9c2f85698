//! One whole bot run on frozen content, which must end on the same bits wherever it is built.
//!
//! A change of rules changes the pinned values. Re-pin them only for a change that was meant, and
//! raise the rules version with them.

use bullet_heaven::{
    Bot, Checksum, Content, Document, Input, Loadout, Outcome, RunConfig, RunSummary, Sim,
    VectorLevel,
};

/// How the run ends: its checksum, beside facts that show how far off a wrong one is.
pub const PINNED: Ending = Ending {
    checksum: Checksum(0xe85a_1e09_4737_b38d),
    outcome: Some(Outcome::Victory),
    kills: 48_858,
    level: 86,
};

/// What is pinned of a run.
#[derive(Debug, PartialEq)]
#[expect(missing_docs, reason = "these are the summary's own fields")]
pub struct Ending {
    pub checksum: Checksum,
    pub outcome: Option<Outcome>,
    pub kills: u64,
    pub level: u32,
}

/// Plays the run with two bots, at a vector level and with any patches.
pub fn play(level: VectorLevel, patches: Vec<Document>) -> Ending {
    let content =
        Content::load(Document::new("content.json", include_str!("../content.json")), patches);
    let config = RunConfig::survival(2).pilots(2).ship_of(1, "shepherd").difficulty("normal");
    let bay =
        Loadout::default().bay(["sentinel", "bomber", "interceptor", "disruptor", "logistics"]);
    let config = config.stage("foundry").loadout(bay);
    let mut sim =
        Sim::new(&content.expect("the frozen content loads"), config).expect("it has these ids");
    sim.set_vector_level(level);
    let mut bots: Vec<Bot> = sim.pilots().map(|pilot| Bot::new(pilot.id())).collect();
    while sim.outcome().is_none() {
        let inputs: Vec<Input> = bots.iter_mut().map(|bot| bot.input(&sim)).collect();
        sim.tick(&inputs);
    }
    let RunSummary { outcome, kills, level, .. } = sim.summary();
    Ending { checksum: sim.checksum(), outcome, kills, level }
}

/// The checksum that this build reaches, and the pinned one, for a WebAssembly host to compare.
#[cfg(target_arch = "wasm32")]
#[expect(unsafe_code, reason = "a WebAssembly export needs an unmangled name")]
mod exports {
    #[unsafe(no_mangle)]
    extern "C" fn played() -> u64 {
        super::play(super::VectorLevel::default(), Vec::new()).checksum.0
    }

    #[unsafe(no_mangle)]
    extern "C" fn pinned() -> u64 {
        super::PINNED.checksum.0
    }
}
