//! `qrc`: the command line. Each command parses its flags, calls the core and reports.

#![deny(clippy::print_stdout, clippy::print_stderr)]

mod assessment;
mod classify;
mod counts;
mod data;
mod evaluate;
mod evolve;
mod features;
mod figures;
mod files;
mod flags;
mod forecast;
mod journal;
mod models;
mod network;
mod output_kind;
mod outputs;
mod predict;
mod progress;
mod qasm;
mod report;
mod samples;
mod series;
mod sweep;
mod tally;
mod train;

use std::process::ExitCode;

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};
use quantum_reservoir::native::{memory, threads};

/// Quantum reservoir computing with a simulated time crystal.
#[derive(Parser)]
#[command(version, name = "qrc")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print the result as one JSON object.
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Train(train::Args),
    Data(data::show::Args),
    Classify(classify::Args),
    Predict(predict::Args),
    Evaluate(evaluate::Args),
    Evolve(evolve::Args),
    Features(features::Args),
    Forecast(forecast::Args),
    Network(network::Args),
    Sweep(sweep::Args),
    Series(series::Args),
    Figures(figures::Args),
    Qasm(qasm::Args),
    Counts(counts::Args),
}

fn main() -> ExitCode {
    memory::keep_freed_buffers();
    match run(&Cli::command().get_matches()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report::note(format!("qrc: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &ArgMatches) -> anyhow::Result<()> {
    let cli = Cli::from_arg_matches(arguments)?;
    arguments.subcommand().map(|(command, arguments)| outputs::check(command, arguments)).transpose()?;
    let report = match cli.command {
        Command::Train(args) => train::run(args),
        Command::Data(args) => data::show::run(args),
        Command::Classify(args) => return classify::run(args, cli.json),
        Command::Predict(args) => predict::run(args),
        Command::Evaluate(args) => evaluate::run(args),
        Command::Evolve(args) => evolve::run(args),
        Command::Features(args) => features::run(args),
        Command::Forecast(args) => forecast::run(args),
        Command::Network(args) => network::run(args),
        Command::Sweep(args) => sweep::run(args),
        Command::Series(args) => series::run(args),
        Command::Figures(args) => figures::run(args),
        Command::Qasm(args) => qasm::run(args),
        Command::Counts(args) => counts::run(args),
    };
    report?.print(cli.json)
}
