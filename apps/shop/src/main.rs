//! `bh-shop`.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use bullet_heaven_neon::screens::default_save_folder;
use bullet_heaven_neon::window;
use clap::Parser;

/// A demo of the shop and of saves that recover, on a scratch save of its own
#[derive(Parser)]
#[command(name = "bh-shop", version)]
struct Args {
    /// The folder of the scratch save [default: the platform's folder for data]
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
}

fn run(args: Args) -> Result<()> {
    let folder = args.save_dir.map_or_else(default_save_folder, Ok)?;
    window::run("Bullet Heaven shop", bullet_heaven_shop::app(&folder))
}

fn main() -> ExitCode {
    window::report(run(Args::parse()))
}
