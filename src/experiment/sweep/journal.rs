//! Finished runs, one JSON line each. Lines are only ever added, so an interruption loses at most the last.

use serde::{Deserialize, Serialize};

use super::{Point, Record, Sweep};
use crate::experiment::{FeatureMap, Settings};
use crate::{Error, Result};

const FORMAT: &str = "quantum-reservoir runs";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    data: String,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Journal {
    pub records: Vec<Record>,
}

impl Journal {
    /// The first line. `data` identifies the dataset, so that runs on different data never mix.
    pub fn header(data: &str) -> String {
        json_line(&Header { format: FORMAT.into(), version: VERSION, data: data.into() })
    }

    pub fn line(record: &Record) -> String {
        json_line(record)
    }

    /// The journal in `text`, and how many of its bytes are whole lines.
    pub fn parse(text: &str, data: &str) -> Result<(Self, usize)> {
        let refuse = |cause: String| Err(Error::Data(cause));
        let whole = &text[..text.rfind('\n').map_or(0, |end| end + 1)];
        let mut lines = (1..)
            .zip(whole.trim_start_matches('\u{feff}').lines())
            .filter(|(_, line)| !line.trim().is_empty());
        match lines.next().map(|(_, line)| serde_json::from_str::<Header>(line)) {
            Some(Ok(header)) if header.format == FORMAT && header.version != VERSION => {
                return refuse(format!(
                    "it has version {}, and this program reads version {VERSION}",
                    header.version
                ));
            }
            Some(Ok(header)) if header.format == FORMAT && header.data != data => {
                return refuse("its runs were made on other data".into());
            }
            Some(Ok(header)) if header.format == FORMAT => {}
            _ => return refuse("it is not a journal of runs".into()),
        }
        let mut journal = Self::default();
        for (number, line) in lines {
            match serde_json::from_str::<Record>(line) {
                Ok(record) if is_consistent(&record) => journal.records.push(record),
                Ok(_) => return refuse(format!("the counts on line {number} do not add up")),
                Err(error) => return refuse(format!("line {number} is not a run: {error}")),
            }
        }
        Ok((journal, whole.len()))
    }

    pub fn find(&self, settings: &Settings) -> Option<&Record> {
        self.records.iter().find(|record| record.settings == *settings)
    }

    /// The finished runs of one of a sweep's points.
    pub fn point(&self, sweep: &Sweep, point: &Settings) -> Point<'_> {
        Point(sweep.seeded(point).filter_map(|run| self.find(&run)).collect())
    }

    /// Those of `runs` that are still to do, each once. Runs that share a stage follow one another,
    /// and otherwise keep their order.
    pub fn pending(&self, runs: &[Settings]) -> Vec<Settings> {
        let mut seen: [Vec<Settings>; 4] = Default::default();
        let mut ranked = Vec::new();
        for run in runs.iter().filter(|run| self.find(run).is_none()) {
            let keys = [run.projection_key(), FeatureMap::evolution_key(run), run.feature_key(), run.clone()];
            let rank = |(seen, key): (&mut Vec<Settings>, Settings)| {
                seen.iter().position(|earlier| *earlier == key).unwrap_or_else(|| {
                    seen.push(key);
                    seen.len() - 1
                })
            };
            ranked.push((seen.iter_mut().zip(keys).map(rank).collect::<Vec<_>>(), run));
        }
        ranked.sort_by(|a, b| a.0.cmp(&b.0));
        ranked.dedup_by(|a, b| a.0 == b.0);
        ranked.into_iter().map(|(_, run)| run.clone()).collect()
    }
}

fn is_consistent(record: &Record) -> bool {
    let Record { train_count, test_count, train_errors, test_errors, misses, .. } = record;
    let fits = |errors: &[usize], count: usize| errors.iter().all(|&errors| errors <= count);
    *train_count > 0
        && train_errors.len() <= record.settings.readout.epochs
        && test_errors.len() == if *test_count > 0 { train_errors.len() } else { 0 }
        && fits(train_errors, *train_count)
        && fits(test_errors, *test_count)
        && misses.iter().all(|(sample, _)| sample < test_count)
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("records are plain values") + "\n"
}
