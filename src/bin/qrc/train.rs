use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::builder::BoolishValueParser;
use quantum_reservoir::data::Shape;
use quantum_reservoir::readout::{Metric, ReadoutKind};
use quantum_reservoir::settings::{Purpose, Settings};
use quantum_reservoir::train::{self, Assessment, Stage, TrainingSession};
use serde_json::json;

use crate::data::DataArgs;
use crate::flags::{Everything, Flags};
use crate::report::{Report, note, scores};
use crate::threads::Threads;
use crate::{assessment, files, progress};

/// Train a model, and report its score beside those of its controls.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    data: DataArgs,
    /// Score by stratified cross-validation in this many folds, and train the model itself on every row.
    #[arg(long, value_name = "K", conflicts_with = "test_share")]
    folds: Option<usize>,
    /// Whether to train a linear model and a classical random map as well [default: yes for tables]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    controls: Option<bool>,
    /// Save the model here.
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags<Everything>,
}

pub fn run(mut args: Args) -> Result<Report> {
    let began = Instant::now();
    args.flags.settings()?;
    args.out.as_deref().map(files::check_writable).transpose()?;
    args.data.in_folds = args.folds.is_some();
    let mut session = args.data.session()?;
    args.flags.suit(session.dataset());
    let settings = args.flags.settings()?;
    args.flags.check_used(Purpose::Training(session.dataset()), &settings)?;
    let is_table = matches!(session.dataset().shape(), Shape::Table { .. });
    let with_controls = args.controls.unwrap_or(is_table);

    let in_folds = args.folds.map(|folds| Assessment::of_folds(&session, &settings, folds, with_controls));
    let in_folds = in_folds.transpose()?;
    if in_folds.is_some() {
        session.hold_out(None);
    }
    let scored_on = if settings.sample.validation > 0 { "validation" } else { "test" };
    train(&mut session, &settings, scored_on)?;
    if let Some(out) = &args.out {
        files::save(out, session.model()?.to_bytes())?;
    }
    let in_folds = in_folds.map(assess).transpose()?;
    let held_out = Assessment::of_run(&Threads, &session, with_controls)?.map(assess).transpose()?;

    let seconds = began.elapsed().as_secs_f64();
    let mut report = summary(&session, scored_on, seconds)?;
    let metric = Metric::of_classes(session.dataset().classes().len());
    if let (Some(in_folds), Some(folds)) = (&in_folds, args.folds) {
        report.text += &assessment::describe(in_folds, metric, &format!("{folds}-fold cross-validation"));
        report.json["folds"] = folds.into();
        report.json["cross_validation"] = assessment::keys(in_folds, metric, "test").into();
    }
    if let Some(held_out) = held_out.as_ref().filter(|_| with_controls) {
        report.text += &assessment::describe(held_out, metric, &format!("the {scored_on} samples"));
    }
    for (key, value) in
        held_out.or(in_folds).iter().flat_map(|main| assessment::keys(main, metric, scored_on))
    {
        report.json[key] = value;
    }
    Ok(report)
}

/// Does the whole run, with a bar for each stage.
fn train(session: &mut TrainingSession, settings: &Settings, scored_on: &str) -> Result<()> {
    let metric = Metric::of_classes(session.dataset().classes().len());
    let mut progress = session.start(settings)?;
    if let remade @ 1.. = session.estimate(settings)?.remade_count {
        note(format!(
            "The features of {remade} samples do not fit in memory, so they are made again in each epoch."
        ));
    }
    while progress.stage != Stage::Done {
        let stage = progress.stage;
        let bar = progress::bar(progress.stage.name(), progress.total);
        while progress.stage == stage {
            bar.set_position(progress.done as u64);
            bar.set_message(
                session.history().last().map(|last| scores(last, metric, scored_on)).unwrap_or_default(),
            );
            progress = session.advance(&Threads)?;
        }
    }
    Ok(())
}

fn assess(mut assessment: Assessment) -> Result<train::Report> {
    let bar = progress::bar("folds and controls", assessment.progress().1);
    while !assessment.is_done() {
        assessment.advance(&Threads)?;
        bar.set_position(assessment.progress().0 as u64);
    }
    assessment.report().context("no sample was scored")
}

/// What the finished run chose and reached.
fn summary(session: &TrainingSession, scored_on: &str, seconds: f64) -> Result<Report> {
    let (settings, last) = session.settings().zip(session.history().last()).context("no epoch ran")?;
    let metric = Metric::of_classes(session.dataset().classes().len());
    let method = match settings.readout.readout {
        ReadoutKind::Ridge => {
            let (qubits, spread, penalty) =
                (settings.encode.qubits, settings.encode.spread, settings.readout.penalty);
            format!("with {qubits} qubits, spread {spread} and penalty {penalty:.1e}")
        }
        _ => format!("after {} epochs", session.history().len()),
    };
    let key = metric.key();
    Ok(Report {
        text: format!("{} {method}, in {seconds:.1} s\n", scores(last, metric, scored_on)),
        json: json!({
            "label": session.dataset().target_name(),
            "task": if metric == Metric::Accuracy { "classify" } else { "regress" },
            format!("train_{key}"): last.train,
            format!("{scored_on}_{key}"): last.test,
            "history": session.history(),
            "settings": settings,
            "candidates": session.candidates(),
            "seconds": seconds,
        }),
    })
}
