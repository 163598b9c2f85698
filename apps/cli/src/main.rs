//! `bh`, the command line of bullet_heaven.

mod advice;
mod check;
mod format;
mod junit;
mod map;
mod output;
mod progress;
mod replay;
mod report;
mod results;
mod run;
mod save;
mod scenarios;
mod standings;
mod sweep;
mod test;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;

/// Plays and checks runs of a survivors-like, with no window.
#[derive(Parser)]
#[command(name = "bh", version)]
enum Command {
    Run(run::Run),
    Replay(replay::Verify),
    Test(test::Test),
    Check(check::Check),
    Fmt(format::Format),
    Map(map::Map),
    #[command(subcommand)]
    Save(save::Save),
    Sweep(sweep::Sweep),
    Report(report::Report),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Run(command) => command.execute(),
        Command::Replay(command) => command.execute(),
        Command::Test(command) => command.execute(),
        Command::Check(command) => command.execute(),
        Command::Fmt(command) => command.execute(),
        Command::Map(command) => command.execute(),
        Command::Save(command) => command.execute(),
        Command::Sweep(command) => command.execute(),
        Command::Report(command) => command.execute(),
    };
    result.unwrap_or_else(|error| {
        // Whoever was reading, such as `head`, has seen enough.
        if error
            .downcast_ref::<io::Error>()
            .is_none_or(|error| error.kind() != ErrorKind::BrokenPipe)
        {
            eprintln!("error: {}", bullet_heaven::text::printable(&format!("{error:#}")));
        }
        ExitCode::from(output::UNUSABLE)
    })
}
