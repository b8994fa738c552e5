//! A flag for each setting, made from the settings' own descriptions.

use std::marker::PhantomData;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};
use quantum_reservoir::Result;
use quantum_reservoir::data::Dataset;
use quantum_reservoir::encode;
use quantum_reservoir::reservoir::ReservoirSettings;
use quantum_reservoir::reservoir::graph::Graph;
use quantum_reservoir::series::{self, SeriesSettings};
use quantum_reservoir::settings::field::{Domain, Field};
use quantum_reservoir::settings::{Changes, Preset, Purpose, Settings};

use crate::files;
use crate::report::{note, unquoted};

/// Parses a flag into one of the core's choices.
pub fn choice<T: Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
    named: fn(&str) -> Option<T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(move |name| named(&name).ok_or("no such choice"))
}

/// Which settings a command takes.
pub trait Scope {
    fn takes(name: &str) -> bool;
}

pub struct Everything;

impl Scope for Everything {
    fn takes(_: &str) -> bool {
        true
    }
}

/// The settings that decide what becomes of a state.
pub struct Physics;

impl Scope for Physics {
    fn takes(name: &str) -> bool {
        Purpose::decides_state(name)
    }
}

/// `--preset`, and the flags that override it.
pub struct Flags<S> {
    pub preset: Option<Preset>,
    pub changes: Changes,
    scope: PhantomData<S>,
}

impl<S> Flags<S> {
    pub fn settings(&self) -> Result<Settings> {
        self.preset.unwrap_or(Preset::Paper).settings().with(&self.changes)
    }

    /// Unless a preset was named, takes the one that suits this data.
    pub fn suit(&mut self, dataset: &Dataset) {
        self.preset.get_or_insert(Preset::default_for(dataset.shape(), &self.changes, Preset::Paper));
    }

    /// Refuses or notes the flags that have no effect on a run with these `settings`.
    pub fn check_used(&self, purpose: Purpose, settings: &Settings) -> Result<()> {
        self.check_used_by_any(purpose, std::slice::from_ref(settings))
    }

    pub fn check_used_by_any(&self, purpose: Purpose, runs: &[Settings]) -> Result<()> {
        purpose.check(&self.changes, runs)?.iter().for_each(|warning| note(format!("qrc: {warning}")));
        Ok(())
    }
}

impl<S: Scope> clap::Args for Flags<S> {
    fn augment_args(command: Command) -> Command {
        let defaults = Settings::default().values();
        let preset = Arg::new("preset")
            .long("preset")
            .value_parser(Preset::NAMES.to_vec())
            .ignore_case(true)
            .help("The settings to start from; other flags override it [default: paper, or auto to train on a table]");
        let flags = Settings::fields()
            .filter(|field| S::takes(field.name))
            .map(|field| flag(field, "paper", &defaults));
        command.args([preset].into_iter().chain(flags).map(|arg| arg.help_heading("Settings")))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<S: Scope> clap::FromArgMatches for Flags<S> {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<Self> {
        let fields = Settings::fields().filter(|field| S::takes(field.name));
        Ok(Self {
            preset: matches.get_one::<String>("preset").and_then(|name| Preset::named(name)),
            changes: changes(matches, fields),
            scope: PhantomData,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// The settings of a series.
pub struct SeriesFlags {
    pub changes: Changes,
}

impl clap::Args for SeriesFlags {
    fn augment_args(command: Command) -> Command {
        let defaults = SeriesSettings::default().values();
        let flags =
            SeriesSettings::fields().map(|field| flag(field, "default", &defaults).help_heading("Settings"));
        let qubits = format!(
            "N, the number of qubits. [a whole number from 2 to {}, or to {} with a window; default: {}]",
            series::MAX_QUBITS,
            encode::MAX_QUBITS,
            defaults["qubits"]
        );
        command.args(flags).mut_arg("qubits", |arg| arg.help(qubits))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for SeriesFlags {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<Self> {
        Ok(Self { changes: changes(matches, SeriesSettings::fields()) })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// A setting's flag. `origin` says in its help what the `defaults` are.
fn flag(field: &'static Field, origin: &str, defaults: &Changes) -> Arg {
    let default = unquoted(&defaults[field.name]);
    let help = match field.domain {
        Domain::Text => format!("{} [read from a file]", field.help),
        domain => format!("{} [{domain}; {origin}: {default}]", field.help),
    };
    let arg =
        Arg::new(field.name).long(long(field.name)).value_name("VALUE").allow_hyphen_values(true).help(help);
    if field.domain == Domain::Text {
        arg.value_name("FILE").value_parser(|path: &str| TextFile::read(field.name, path))
    } else {
        arg
    }
}

/// The values of those of the `fields` that were given.
fn changes(matches: &ArgMatches, fields: impl Iterator<Item = &'static Field>) -> Changes {
    let given = |field: &Field| match field.domain {
        Domain::Text => matches.get_one::<TextFile>(field.name).map(|file| file.text.clone()),
        _ => matches.get_one::<String>(field.name).cloned(),
    };
    fields.filter_map(|field| Some((field.name.into(), given(field)?.into()))).collect()
}

/// A setting that is given as a file.
#[derive(Clone)]
pub struct TextFile {
    pub path: PathBuf,
    text: String,
}

impl TextFile {
    fn read(setting: &str, path: &str) -> std::result::Result<Self, String> {
        let bytes = files::read(path.as_ref(), Graph::MAX_BYTES).map_err(|error| format!("{error:#}"))?;
        let text = ReservoirSettings::text_of_file(setting, &bytes).map_err(|error| error.to_string())?;
        Ok(Self { path: path.into(), text })
    }
}

/// The flag for a setting or an argument, without its leading hyphens.
pub fn long(name: &str) -> String {
    name.replace('_', "-")
}
