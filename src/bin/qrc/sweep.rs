use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use quantum_reservoir::data::{Dataset, Values};
use quantum_reservoir::experiment::sweep::{Axis, Journal, Measure, Point, Record, Runner, Sweep, Table};
use quantum_reservoir::experiment::{Lab, Settings};
use serde_json::json;

use crate::crew::Cores;
use crate::data::DataArgs;
use crate::flags::{Everything, Flags};
use crate::report::Report;
use crate::{files, progress};

/// Train over a grid of settings, and report the mean, deviation and best accuracy of each point.
#[derive(clap::Args)]
pub struct Args {
    /// A setting and its values, such as epsilon=0,0.01,0.03 or qubits=7..11. Repeat it for a grid.
    #[arg(long, value_name = "NAME=VALUES")]
    vary: Vec<Axis>,
    /// Runs of each point, with seeds counting up from --seed.
    #[arg(long, value_name = "COUNT", default_value_t = 1)]
    seeds: u32,
    /// How many of the last epochs are averaged [default: the last third]
    #[arg(long, value_name = "EPOCHS")]
    window: Option<std::num::NonZeroUsize>,
    /// Add each finished run to this file, and skip the runs already in it.
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// Save a row for each point, with all its settings.
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Give a row for each epoch of each run instead, in --csv and --json.
    #[arg(long)]
    by_epoch: bool,
    #[command(flatten)]
    data: DataArgs,
    #[command(flatten)]
    flags: Flags<Everything>,
}

pub fn run(args: Args) -> Result<Report> {
    let sweep = Sweep { base: args.flags.settings()?.values(), axes: args.vary, seeds: args.seeds };
    let (runs, window) = (sweep.runs()?, args.window.map(usize::from));
    args.csv.as_deref().map(files::check_writable).transpose()?;
    let mut notebook = Notebook::open(args.data.lab()?, args.journal.as_deref())?;
    notebook.complete("sweep", &runs)?;

    let journal = &notebook.journal;
    let table = if args.by_epoch {
        Table::of_epochs(&[&sweep], journal)
    } else {
        Table::of_points(&[&sweep], journal, window)
    }?;
    if let Some(csv) = &args.csv {
        files::replace(csv, |file| Ok(file.write_all(table.to_csv().as_bytes())?))?;
    }
    let line = |point: &Settings| {
        let values = point.values();
        let place: String = sweep
            .axes
            .iter()
            .map(|axis| format!("{}={:<8} ", axis.name, values[&axis.name].to_string().replace('"', "")))
            .collect();
        format!("{place}{}\n", describe(&journal.point(&sweep, point), window))
    };
    Ok(Report { text: sweep.points()?.iter().map(line).collect(), json: json!({ "rows": table.to_json() }) })
}

fn describe(point: &Point, window: Option<usize>) -> String {
    let held_out =
        if point.0.iter().any(|run| run.settings.sample.validation > 0) { "validation" } else { "test" };
    let part = |(name, measure)| {
        let of = point.summary(measure, window)?;
        let [mean, deviation, best] = [of.mean, of.deviation, of.best].map(|share| 100.0 * share);
        Some(format!("{name} {mean:.2} ± {deviation:.2}% (best {best:.2})"))
    };
    let diverged = point.0.iter().filter(|run| run.diverged()).count();
    let parts = [("train", Measure::Train), (held_out, Measure::Test)].into_iter().filter_map(part);
    parts.chain((diverged > 0).then(|| format!("{diverged} diverged"))).collect::<Vec<_>>().join("   ")
}

/// A lab with its journal, and the file that keeps the journal, if there is one.
pub struct Notebook {
    lab: Lab,
    pub journal: Journal,
    file: Option<File>,
}

impl Notebook {
    pub fn open(lab: Lab, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self { lab, journal: Journal::default(), file: None }) };
        let data = fingerprint(lab.dataset());
        if path.metadata().map_or(true, |file| file.len() == 0) {
            files::replace(path, |file| Ok(file.write_all(Journal::header(&data).as_bytes())?))?;
        }
        let resume = || -> Result<_> {
            let file = File::options().append(true).open(path)?;
            file.try_lock().context("another sweep is using it")?;
            let (journal, whole) = Journal::parse(&String::from_utf8(files::read(path)?)?, &data)?;
            // What follows the last whole line is a run that was cut off as it was written.
            file.set_len(whole as u64)?;
            Ok((journal, Some(file)))
        };
        let (journal, file) = resume().with_context(|| format!("cannot resume from {}", path.display()))?;
        Ok(Self { lab, journal, file })
    }

    /// Does those of `runs` that the journal lacks, keeping and showing each as it finishes.
    pub fn complete(&mut self, label: &str, runs: &[Settings]) -> Result<()> {
        let pending = self.journal.pending(runs);
        let bar = progress::bar(label, pending.len());
        let mut runner = Runner::new(&mut self.lab, pending)?;
        while !runner.is_done() {
            for record in runner.advance(&Cores)? {
                if let Some(file) = &mut self.file {
                    file.write_all(Journal::line(&record).as_bytes()).context("cannot add to the journal")?;
                }
                bar.suspend(|| eprintln!("{}", announce(&record)));
                bar.inc(1);
                self.journal.records.push(record);
            }
            bar.tick();
        }
        Ok(())
    }
}

fn announce(record: &Record) -> String {
    let changes =
        record.changes().into_iter().map(|(name, value)| format!("{name}={value} ").replace('"', ""));
    format!("{}→ {}", changes.collect::<String>(), describe(&Point(vec![record]), None))
}

/// The dataset's size and checksum.
fn fingerprint(dataset: &Dataset) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(dataset.labels());
    checksum.update(match dataset.values() {
        Values::Bytes(bytes) => bytes,
        Values::Floats(floats) => bytemuck::cast_slice(floats),
    });
    format!("{}+{} samples, CRC-32 {:08x}", dataset.train_count(), dataset.test_count(), checksum.sum())
}
