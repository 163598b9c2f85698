//! `bh-bench` measures bullet_heaven against its targets and its peers. Build it with `--release`.

mod horde;
mod measure;
mod targets;

use clap::Parser;

/// Measures bullet_heaven, on one thread.
#[derive(Parser)]
#[command(name = "bh-bench", version)]
enum Command {
    Horde(horde::Command),
    Targets(targets::Command),
}

fn main() -> anyhow::Result<()> {
    if cfg!(debug_assertions) {
        eprintln!("warning: this is a debug build, so its times mean nothing; use --release");
    }
    match Command::parse() {
        Command::Horde(command) => command.execute(),
        Command::Targets(command) => command.execute(),
    }
}
