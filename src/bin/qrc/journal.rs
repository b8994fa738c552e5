//! The runs of `sweep` and `figures`, kept in a journal as they finish.

use std::fs::File;
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use quantum_reservoir::data::{Dataset, Targets, Values};
use quantum_reservoir::settings::Settings;
use quantum_reservoir::sweep::{Journal, Measure, Point, Record, SweepSession};
use quantum_reservoir::train::TrainingSession;
use serde_json::Value;

use crate::report::{note, unquoted};
use crate::threads::Threads;
use crate::{files, progress};

/// A session with its journal, and the file that keeps the journal, if there is one.
pub struct JournalledSession {
    session: TrainingSession,
    pub journal: Journal,
    file: Option<File>,
}

impl JournalledSession {
    pub fn open(session: TrainingSession, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self { session, journal: Journal::default(), file: None }) };
        let data = fingerprint(session.dataset());
        let resume = || -> Result<_> {
            let mut file = lock(path)?;
            let bytes = files::read_open(&file, Journal::MAX_BYTES)?;
            if bytes.is_empty() {
                file.write_all(Journal::header(&data).as_bytes())?;
                return Ok((Journal::default(), Some(file)));
            }
            let (journal, whole) = Journal::parse(&bytes, &data)?;
            // What follows the last whole line is a run that was cut off as it was written.
            file.set_len(whole as u64)?;
            file.seek(SeekFrom::End(0))?;
            if !bytes[..whole].ends_with(b"\n") {
                writeln!(file)?;
            }
            Ok((journal, Some(file)))
        };
        let (journal, file) = resume().with_context(|| format!("cannot resume from {}", path.display()))?;
        Ok(Self { session, journal, file })
    }

    /// Does those of `runs` that the journal lacks, keeping and showing each as it finishes.
    pub fn complete(&mut self, label: &str, runs: &[Settings]) -> Result<()> {
        let pending = self.journal.pending(runs);
        let bar = progress::bar(label, pending.len());
        let mut sweep = SweepSession::new(&self.session, pending)?;
        while !sweep.is_done() {
            for record in sweep.advance(&mut self.session, &Threads)? {
                if let Some(file) = &mut self.file {
                    file.write_all(Journal::line(&record).as_bytes()).context("cannot add to the journal")?;
                }
                bar.suspend(|| note(announce(&record)));
                bar.inc(1);
                self.journal.records.push(record);
            }
            bar.tick();
        }
        Ok(())
    }
}

/// Opens or makes the file, and waits until no other command has it.
fn lock(path: &Path) -> Result<File> {
    ensure!(!path.exists() || path.is_file(), "it is not a regular file");
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    if file.try_lock().is_err() {
        note(format!("Waiting for another sweep to finish with {}.", path.display()));
        file.lock()?;
    }
    Ok(file)
}

fn announce(record: &Record) -> String {
    // An edge list is a setting too, and may be megabytes long.
    let change = |(name, value): (String, Value)| format!("{name}={:.40} ", unquoted(&value));
    let changes = record.changes().into_iter().map(change);
    format!("{}→ {}", changes.collect::<String>(), describe(&Point(vec![record]), None))
}

/// The dataset's size and checksum.
fn fingerprint(dataset: &Dataset) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(match dataset.targets() {
        Targets::Values(values) => bytemuck::cast_slice(values),
        _ => dataset.labels(),
    });
    match dataset.values() {
        Values::Bytes(bytes) => checksum.update(bytes),
        Values::Floats(floats) => checksum.update(bytemuck::cast_slice(floats)),
        Values::Sparse(rows) => checksum.update(&rows.all_bytes()),
    }
    format!("{}+{} samples, CRC-32 {:08x}", dataset.train_count(), dataset.test_count(), checksum.sum())
}

pub fn describe(point: &Point, window: Option<usize>) -> String {
    let held_out =
        if point.0.iter().any(|run| run.settings.sample.validation > 0) { "validation" } else { "test" };
    let part = |(name, measure)| {
        let of = point.summary(measure, window)?;
        if point.0.iter().any(|run| !run.r_squared.is_empty()) {
            return Some(format!("{name} R² {:.3} ± {:.3} (best {:.3})", of.mean, of.deviation, of.best));
        }
        let [mean, deviation, best] = [of.mean, of.deviation, of.best].map(|share| 100.0 * share);
        Some(format!("{name} {mean:.2} ± {deviation:.2}% (best {best:.2})"))
    };
    let diverged = point.0.iter().filter(|run| run.diverged()).count();
    let parts = [("train", Measure::Train), (held_out, Measure::Test)].into_iter().filter_map(part);
    parts.chain((diverged > 0).then(|| format!("{diverged} diverged"))).collect::<Vec<_>>().join("   ")
}
