//! Cross-builds, sizes, runs, measures and tests the firmware.

mod audit;
mod case;
#[macro_use]
mod catalog;
mod checks;
mod commands;
mod driver;
mod examples;
mod firmware;
mod gnu;
mod host;
mod machine;
mod measure;
mod progress;
mod report;
mod rl78;
mod setup;
mod target;

use std::process::ExitCode;

use clap::Parser;

/// Cross-builds, sizes, runs, measures and tests the cipher16 firmware. Each command installs what it lacks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    /// Seal and open an AES-CCM packet on a simulated MSP430, beside RustCrypto and the published record.
    Demo(commands::demo::Args),
    /// Run every test: on the host, on the simulators, against the budgets and against the docs.
    Test(commands::test::Args),
    /// Measure cycles, ROM and RAM. Without a selection, rewrite the figures in the docs too.
    Bench(commands::bench::Args),
    /// Build measuring firmware or a board's examples, and print the path of each image.
    Build(commands::build::Args),
    /// Print the ROM and key state of entries, or the sizes of any firmware.
    Size(commands::size::Args),
    /// Run a firmware on a simulator until it halts, and print its UART. Works as a cargo runner.
    Run(commands::run::Args),
    /// Check an MSP430 firmware for leaks of secrets, panic code, odd accesses and CPU errata.
    Audit(audit::Args),
    /// List the algorithms that fit a board and a budget, fastest first.
    Choose(commands::choose::Args),
    /// Build an example, and write it to a board with mspdebug or avrdude.
    Flash(commands::flash::Args),
    /// Start a firmware of your own from the template.
    New(commands::new::Args),
    /// Check formatting, and run clippy on all code for every target.
    Lint,
}

fn main() -> ExitCode {
    exit_quietly_on_a_closed_pipe();
    let result = match Command::parse() {
        Command::Demo(args) => commands::demo::run(&args),
        Command::Choose(args) => commands::choose::run(&args),
        Command::Flash(args) => commands::flash::run(&args),
        Command::New(args) => commands::new::run(&args),
        Command::Lint => commands::lint::run(),
        Command::Test(args) => commands::test::run(&args),
        Command::Bench(args) => commands::bench::run(&args),
        Command::Build(args) => commands::build::run(&args),
        Command::Size(args) => commands::size::run(&args),
        Command::Run(args) => commands::run::run(&args),
        Command::Audit(args) => audit::run(&args),
    };
    if let Err(error) = &result {
        eprintln!("error: {error:#}");
    }
    ExitCode::from(u8::from(result.is_err()))
}

/// `println!` panics when its reader has gone, as in `cargo xtask bench | head`.
fn exit_quietly_on_a_closed_pipe() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if panic
            .payload_as_str()
            .is_some_and(|text| text.contains("Broken pipe"))
        {
            std::process::exit(1);
        }
        report(panic);
    }));
}
