//! Settings as text. They are at once a command's flags, an element's attributes and part of an address.

mod error;
mod parameter;
mod values;

pub use error::SettingError;
pub use parameter::{Flag, Input, OnPage, Options, Parameter, parses};
pub use values::Speed;

use super::RunError;
use crate::{formats::shell_word, search::SIGNATURE};

/// The text that was given for each of some parameters. Values are read, and checked, when they are asked for.
#[derive(Clone, Default, PartialEq)]
pub struct Settings(Vec<Entry>);

#[derive(Clone)]
struct Entry {
    parameter: &'static Parameter,
    default: &'static str,
    /// Empty if it was left out.
    given: String,
    /// If the text was read from files: the arguments that name them.
    source: Option<Vec<String>>,
}

impl Entry {
    fn new(parameter: &'static Parameter, default: &'static str) -> Entry {
        Entry { parameter, default, given: String::new(), source: None }
    }

    fn text(&self) -> &str {
        if self.given.is_empty() { self.default } else { &self.given }
    }

    /// Its arguments, written so that no value can be taken for a flag.
    fn arguments(&self) -> Vec<String> {
        let is_like_a_flag = |value: &String| value.starts_with('-') && value != "-";
        let (mut words, mut arguments) = (self.words().into_iter(), Vec::new());
        if self.parameter.flag == Flag::Positional {
            // A value is trimmed when it is read. The usual `--` would make values of any flags that people add.
            arguments.extend(
                words.next().map(|value| if is_like_a_flag(&value) { format!(" {value}") } else { value }),
            );
        }
        while let Some(flag) = words.next() {
            match words.next() {
                Some(value) if is_like_a_flag(&value) => arguments.push(format!("{flag}={value}")),
                value => arguments.extend([flag].into_iter().chain(value)),
            }
        }
        arguments
    }

    /// Any positional value, and then each flag with its value.
    fn words(&self) -> Vec<String> {
        let (name, text) = (self.parameter.name, self.text());
        match (&self.source, self.parameter.flag) {
            (Some(source), _) => source.clone(),
            _ if text.is_empty() => Vec::new(),
            (_, Flag::Named | Flag::Repeatable) => vec![format!("--{name}"), text.into()],
            (_, Flag::Positional) => vec![text.into()],
            (_, Flag::OneForEachChoice) => vec![format!("--{text}")],
        }
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Entry) -> bool {
        self.parameter.name == other.parameter.name && self.text() == other.text()
    }
}

impl Settings {
    pub fn new(parameters: &'static [Parameter]) -> Settings {
        Settings(parameters.iter().map(|parameter| Entry::new(parameter, parameter.default)).collect())
    }

    /// With the page's defaults. Of parameters with one name, the first counts.
    pub fn for_page(parameters: impl IntoIterator<Item = &'static Parameter>) -> Settings {
        let mut settings = Settings::default();
        for parameter in parameters {
            if parameter.on_page != OnPage::Absent && !settings.has(parameter.name) {
                settings.0.push(Entry::new(parameter, parameter.page_default.unwrap_or(parameter.default)));
            }
        }
        settings
    }

    /// These parameters alone, each with the text that it has here, if any.
    #[must_use]
    pub fn only(&self, parameters: &'static [Parameter]) -> Settings {
        let entry = |parameter: &'static Parameter| match self.find(parameter.name) {
            Some(entry) => Entry { parameter, ..entry.clone() },
            None => Entry::new(parameter, parameter.default),
        };
        Settings(parameters.iter().map(entry).collect())
    }

    /// All but this one.
    #[must_use]
    pub fn without(mut self, name: &str) -> Settings {
        self.0.retain(|entry| entry.parameter.name != name);
        self
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// An empty value stands for the default.
    #[must_use]
    pub fn with(mut self, name: &str, value: &str) -> Settings {
        let entry = self.entry_mut(name);
        entry.given = value.trim().into();
        entry.source = None;
        self
    }

    /// Has the command line give these arguments, which name files, in place of a setting's text.
    #[must_use]
    pub fn read_from(mut self, name: &str, arguments: Vec<String>) -> Settings {
        self.entry_mut(name).source = Some(arguments);
        self
    }

    /// Each parameter, with its text or else its default.
    pub fn iter(&self) -> impl Iterator<Item = (&'static Parameter, &str)> {
        self.0.iter().map(|entry| (entry.parameter, entry.text()))
    }

    pub fn parameter(&self, name: &str) -> &'static Parameter {
        self.entry(name).parameter
    }

    /// What was given, or else the default.
    pub fn text(&self, name: &str) -> &str {
        self.entry(name).text()
    }

    pub fn default_text(&self, name: &str) -> &'static str {
        self.entry(name).default
    }

    /// False also if there is no such setting.
    pub fn is_given(&self, name: &str) -> bool {
        self.find(name).is_some_and(|entry| !entry.given.is_empty())
    }

    pub fn is_default(&self, name: &str) -> bool {
        self.text(name) == self.default_text(name)
    }

    /// Puts an error down to this setting, unless it already belongs to one.
    pub fn blame<T>(&self, name: &str, result: Result<T, impl Into<RunError>>) -> Result<T, RunError> {
        result.map_err(|error| self.fault(name, error.into()))
    }

    fn fault(&self, name: &str, error: RunError) -> RunError {
        match error {
            RunError::Field(_) => error,
            cause => SettingError::caused(self.parameter(name), cause).into(),
        }
    }

    /// An error of this setting, in these words.
    pub fn refusal(&self, name: &str, why: impl Into<String>) -> RunError {
        self.fault(name, RunError::Setting(why.into()))
    }

    /// The `e2` command with these settings. It spells the defaults out, so that it outlives a change to them,
    /// and ends in the signature, so that a build which would give another result says so.
    pub fn command_line(&self, subcommand: &str) -> String {
        let given = self.0.iter().filter(|entry| !entry.given.is_empty());
        let excluded: Vec<&str> = given.flat_map(|entry| entry.parameter.excludes).copied().collect();
        let mut line = format!("e2 {subcommand}");
        for entry in self.0.iter().filter(|entry| !excluded.contains(&entry.parameter.name)) {
            for word in entry.arguments() {
                line.push(' ');
                line.push_str(&shell_word(&word));
            }
        }
        format!("{line} --signature {SIGNATURE}")
    }

    fn find(&self, name: &str) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.parameter.name == name)
    }

    fn entry(&self, name: &str) -> &Entry {
        self.find(name).expect("a feature reads only the settings that it declares")
    }

    fn entry_mut(&mut self, name: &str) -> &mut Entry {
        let entry = self.0.iter_mut().find(|entry| entry.parameter.name == name);
        entry.expect("a feature sets only the settings that it declares")
    }
}
