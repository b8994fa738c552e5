//! A flag for each setting, made from the settings' own descriptions.

use std::marker::PhantomData;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgMatches, Command};
use quantum_reservoir::Result;
use quantum_reservoir::base::field::{Domain, Field};
use quantum_reservoir::experiment::{Changes, Preset, Settings};
use quantum_reservoir::reservoir::ReservoirSettings;
use quantum_reservoir::reservoir::graph::Graph;

use crate::files;
use crate::report::note;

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
        let own = |fields: &[Field]| fields.iter().any(|field| field.name == name);
        ["qubits", "seed"].contains(&name)
            || own(ReservoirSettings::FIELDS)
            || own(quantum_reservoir::measure::MeasureSettings::FIELDS)
    }
}

/// `--preset`, and the flags that override it.
pub struct Flags<S> {
    pub preset: Preset,
    pub changes: Changes,
    scope: PhantomData<S>,
}

impl<S> Flags<S> {
    pub fn settings(&self) -> Result<Settings> {
        let settings = self.preset.settings().with(&self.changes)?;
        let kind = settings.reservoir.reservoir;
        for name in self.changes.keys().filter(|name| kind.ignores(name)) {
            note(format!("qrc: --{} has no effect on the {} reservoir", name.replace('_', "-"), kind.name()));
        }
        Ok(settings)
    }
}

impl<S: Scope> clap::Args for Flags<S> {
    fn augment_args(command: Command) -> Command {
        let defaults = Settings::default().values();
        let flag = |field: &Field| {
            let default = defaults[field.name].to_string().replace('"', "");
            let help = match field.domain {
                Domain::Text => format!("{} [read from a file]", field.help),
                domain => format!("{} [{domain}; paper: {default}]", field.help),
            };
            let arg = Arg::new(field.name)
                .long(field.name.replace('_', "-"))
                .value_name("VALUE")
                .allow_hyphen_values(true)
                .help(help);
            if field.domain == Domain::Text { arg.value_name("FILE").value_parser(text_of) } else { arg }
        };
        let preset = Arg::new("preset")
            .long("preset")
            .value_parser(Preset::NAMES.to_vec())
            .ignore_case(true)
            .default_value(Preset::Paper.name())
            .help("The settings to start from; other flags override it");
        let flags = Settings::fields().filter(|field| S::takes(field.name)).map(flag);
        command.args([preset].into_iter().chain(flags).map(|arg| arg.help_heading("Settings")))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

fn text_of(path: &str) -> std::result::Result<String, String> {
    let bytes = files::read(path.as_ref(), Graph::MAX_BYTES).map_err(|error| format!("{error:#}"))?;
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| "it is not text in UTF-8".into())
}

impl<S: Scope> clap::FromArgMatches for Flags<S> {
    fn from_arg_matches(matches: &ArgMatches) -> clap::error::Result<Self> {
        let given = |name: &str| matches.get_one::<String>(name).cloned();
        let names = Settings::fields().map(|field| field.name).filter(|name| S::takes(name));
        Ok(Self {
            preset: given("preset").and_then(|name| Preset::named(&name)).unwrap_or(Preset::Paper),
            changes: names.filter_map(|name| Some((name.into(), given(name)?.into()))).collect(),
            scope: PhantomData,
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> clap::error::Result<()> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}
