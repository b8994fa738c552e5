//! `--data`: the dataset that a command works on.

pub mod folder;
mod mnist;
pub mod show;

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgMatches, Command};
use quantum_reservoir::data::import::{self, Decimal, Heading, Layout, Options, Preview, Task};
use quantum_reservoir::data::{Dataset, Targets};
use quantum_reservoir::model::Model;
use quantum_reservoir::train::TrainingSession;

use crate::flags::choice;
use crate::memory;
use crate::report::note;

#[derive(clap::Args)]
pub struct DataArgs {
    /// Files or a folder: IDX, CSV, XLSX, XLS, ODS, NPY, NPZ, or a folder of pictures for each class [default: MNIST]
    #[arg(long, value_name = "PATH", num_args = 1..)]
    data: Vec<PathBuf>,
    /// Test data, if the names in --data do not tell which it is
    #[arg(long, value_name = "PATH", num_args = 1.., requires = "data")]
    test_data: Vec<PathBuf>,
    /// The share of each class to hold out if there is no test data [default: 0.2]
    #[arg(long, value_name = "SHARE", requires = "data")]
    test_share: Option<f64>,
    /// The column to predict: its name, its place counted from 1, first or last. Needed if there is doubt
    #[arg(long, value_name = "COLUMN", requires = "data")]
    label: Option<String>,
    /// Whether the labels are classes or values
    #[arg(long, requires = "data", default_value = "auto", ignore_case = true, value_parser = choice(Task::NAMES, Task::named))]
    task: Task,
    /// The sheet of a spreadsheet that has several
    #[arg(long, value_name = "NAME", requires = "data")]
    sheet: Option<String>,
    /// A column to leave out; may be repeated
    #[arg(long, value_name = "COLUMN", requires = "data")]
    ignore: Vec<String>,
    /// A column to learn from although it looks like an id; may be repeated
    #[arg(long, value_name = "COLUMN", requires = "data")]
    keep: Vec<String>,
    /// Whether a table's first full row names its columns
    #[arg(long, requires = "data", default_value = "auto", ignore_case = true, value_parser = choice(Heading::NAMES, Heading::named))]
    header: Heading,
    /// A table's decimal mark
    #[arg(long, requires = "data", default_value = "auto", ignore_case = true, value_parser = choice(Decimal::NAMES, Decimal::named))]
    decimal: Decimal,
    /// Whether rows of numbers are square images or measurements
    #[arg(long, requires = "data", default_value = "auto", ignore_case = true, value_parser = choice(Layout::NAMES, Layout::named))]
    layout: Layout,
    /// Swap each image's rows and columns, as EMNIST needs
    #[arg(long, requires = "data")]
    transpose: bool,
    #[command(flatten)]
    seed: Seed,
    #[arg(skip)]
    pub labels_are_optional: bool,
    /// Folds will score the samples, so none is held out.
    #[arg(skip)]
    pub in_folds: bool,
}

/// The command's own `--seed`, which picks the test samples too. The settings check it.
struct Seed(u32);

impl clap::Args for Seed {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

impl clap::FromArgMatches for Seed {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<Self> {
        let given = matches.try_get_one::<String>("seed").ok().flatten();
        Ok(Self(given.and_then(|seed| seed.trim().parse::<f64>().ok()).unwrap_or(0.0) as u32))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        Self::from_arg_matches(matches).map(|seed| *self = seed)
    }
}

impl DataArgs {
    /// Says on standard error how the user's files were understood.
    pub fn dataset(&self) -> Result<Dataset> {
        self.dataset_split_by(self.seed.0)
    }

    /// With no test data, `seed` picks the test samples.
    pub fn dataset_split_by(&self, seed: u32) -> Result<Dataset> {
        self.described(&self.options(seed))
    }

    /// Tables are read as the model's was, unless the user chooses their columns anew.
    pub fn dataset_for(&self, model: &Model) -> Result<Dataset> {
        let info = model.info();
        let mut options = self.options(info.settings.sample.seed);
        let chooses = self.label.is_some() || !self.ignore.is_empty() || !self.keep.is_empty();
        let has_categories = info.schema().inputs().any(|field| !field.categories.is_empty());
        options.schema = info.table.clone().filter(|_| has_categories || !chooses);
        if options.task == Task::Auto {
            options.task = if info.classes.is_empty() { Task::Regress } else { Task::Classify };
        }
        self.described(&options)
    }

    fn described(&self, options: &Options) -> Result<Dataset> {
        if self.data.is_empty() {
            return mnist::dataset();
        }
        let (preview, dataset) = self.import(options)?;
        note(describe(&dataset, self.in_folds && preview.split));
        preview.notes.iter().for_each(note);
        Ok(dataset)
    }

    fn options(&self, seed: u32) -> Options {
        Options {
            task: self.task,
            sheet: self.sheet.clone(),
            schema: None,
            label: self.label.clone(),
            ignore: self.ignore.clone(),
            keep: self.keep.clone(),
            header: self.header,
            decimal: self.decimal,
            layout: self.layout,
            transpose: self.transpose,
            test_share: self.test_share,
            seed,
            labels_are_optional: self.labels_are_optional,
        }
    }

    fn import(&self, options: &Options) -> Result<(Preview, Dataset)> {
        let given =
            self.data.iter().map(|path| (path, false)).chain(self.test_data.iter().map(|path| (path, true)));
        let (preview, dataset) = import::read(&folder::read(given)?, options);
        let dataset = dataset.inspect_err(|_| preview.notes.iter().for_each(note))?;
        Ok((preview, dataset))
    }

    /// A session on the dataset that may use the memory now free.
    pub fn session(&self) -> Result<TrainingSession> {
        Ok(TrainingSession::new(self.dataset()?, memory::available()))
    }
}

fn describe(dataset: &Dataset, as_one_set: bool) -> String {
    let train = dataset.train_count();
    let test = dataset.test_count();
    let targets = match dataset.targets() {
        Targets::Classes { names, .. } => format!("in {} classes", names.len()),
        Targets::Values(_) => "each with a value to predict".into(),
        Targets::Unknown => "with no labels".into(),
    };
    let count =
        if as_one_set { (train + test).to_string() } else { format!("{train} training and {test} test") };
    format!("{count} {}, {targets}.", dataset.shape())
}
