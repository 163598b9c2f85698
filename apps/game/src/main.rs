//! `bh-game`.

use std::process::ExitCode;

use bullet_heaven_game::Args;
use bullet_heaven_neon::window;
use clap::Parser;

fn main() -> ExitCode {
    window::report(Args::parse().run())
}
