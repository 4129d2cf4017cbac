//! A study's settings. They are at once the command's flags, an element's attributes and part of an address.

use super::{Input, Kind, OrderChoice, Parameter, Run, STUDIES, StudyError};
use crate::{
    formats::{self, OpenedBoard, numbers, shell_word},
    puzzle::{MAX_SIDE, Puzzle, Size},
};

/// A study and its settings, as text. [`Run::new`] checks them.
#[derive(Clone)]
pub struct Spec {
    kind: &'static Kind,
    values: Vec<String>,
    /// Where a value was read from files: the arguments that name them.
    sources: Vec<Option<Vec<String>>>,
}

impl Spec {
    /// The study of this name, with its defaults.
    pub fn new(name: &str) -> Result<Spec, StudyError> {
        let kind = STUDIES.iter().find(|kind| kind.name == name).ok_or_else(|| {
            let names: Vec<_> = STUDIES.iter().map(|kind| kind.name).collect();
            StudyError::Setting(format!("no study is called “{name}”: choose from {}", names.join(", ")))
        })?;
        let values = kind.parameters.iter().map(|parameter| parameter.default.into()).collect();
        Ok(Spec { kind, values, sources: vec![None; kind.parameters.len()] })
    }

    /// An empty value stands for the default.
    pub fn with(mut self, name: &str, value: &str) -> Result<Spec, StudyError> {
        let (place, value) = (self.place(name)?, value.trim());
        self.values[place] =
            if value.is_empty() { self.kind.parameters[place].default } else { value }.into();
        self.sources[place] = None;
        Ok(self)
    }

    /// Has [`Spec::command`] give these arguments, which name files, in place of a setting's text.
    pub fn read_from(mut self, name: &str, arguments: Vec<String>) -> Result<Spec, StudyError> {
        let place = self.place(name)?;
        self.sources[place] = Some(arguments);
        Ok(self)
    }

    /// With the settings that the published figures were measured at.
    pub fn at_published_scale(self) -> Result<Spec, StudyError> {
        self.kind.published_scale.iter().try_fold(self, |spec, (name, value)| spec.with(name, value))
    }

    fn place(&self, name: &str) -> Result<usize, StudyError> {
        let unknown = || StudyError::Setting(format!("the {} study has no setting “{name}”", self.kind.name));
        self.kind.parameters.iter().position(|known| known.name == name).ok_or_else(unknown)
    }

    /// Reads what [`Spec::to_query`] writes.
    pub fn from_query(name: &str, query: &str) -> Result<Spec, StudyError> {
        form_urlencoded::parse(query.as_bytes())
            .try_fold(Spec::new(name)?, |spec, (name, value)| spec.with(&name, &value))
    }

    pub fn to_query(&self) -> String {
        let pairs = self.settings().map(|(parameter, value)| (parameter.name, value));
        form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
    }

    pub fn kind(&self) -> &'static Kind {
        self.kind
    }

    pub fn settings(&self) -> impl Iterator<Item = (&'static Parameter, &str)> {
        self.kind.parameters.iter().zip(self.values.iter().map(String::as_str))
    }

    /// Finds what is wrong with the settings, as far as that can be told without a clock.
    pub fn check(&self) -> Result<(), StudyError> {
        for (&Parameter { name, input, .. }, _) in self.settings().filter(|(_, value)| !value.is_empty()) {
            match input {
                Input::Number(..) => drop(self.number(name)?),
                Input::Numbers(..) => drop(self.counts(name)?),
                Input::Duration => drop(self.seconds(name)?),
                Input::Puzzle => drop(self.puzzle()?),
                Input::Board => drop(self.board()?),
                Input::Orders => drop(self.orders(Size::new(MAX_SIDE, MAX_SIDE)?)?),
                Input::Names(_) | Input::Text => {}
            }
        }
        if self.kind.settle.is_none() {
            Run::new(self)?;
        }
        Ok(())
    }

    /// The same spec, with any time turned into work by a short trial on this clock of seconds.
    pub fn settled(self, clock: &dyn Fn() -> f64) -> Result<Spec, StudyError> {
        match self.kind.settle {
            Some(settle) => settle(self, clock),
            None => Ok(self),
        }
    }

    /// The command that runs this spec. It spells the defaults out, so that it outlives a change to them.
    pub fn command(&self) -> String {
        let mut command = format!("e2 study {}", self.kind.name);
        for ((parameter, value), source) in
            self.settings().zip(&self.sources).filter(|((_, value), _)| !value.is_empty())
        {
            for word in source.clone().unwrap_or_else(|| vec![format!("--{}", parameter.name), value.into()])
            {
                command.extend([" ", &shell_word(&word)]);
            }
        }
        command
    }

    fn setting(&self, name: &str) -> (&'static Parameter, &str) {
        self.settings().find(|(parameter, _)| parameter.name == name).expect("a study reads its own settings")
    }

    pub(crate) fn text(&self, name: &str) -> &str {
        self.setting(name).1
    }

    pub(crate) fn is_default(&self, name: &str) -> bool {
        self.text(name) == self.setting(name).0.default
    }

    pub(super) fn number(&self, name: &str) -> Result<u64, StudyError> {
        self.within_limits(name, self.text(name))
    }

    /// For a number whose limits keep it small.
    pub(super) fn count(&self, name: &str) -> Result<usize, StudyError> {
        self.number(name).map(|number| number as usize)
    }

    /// In rising order, each once.
    pub(super) fn counts(&self, name: &str) -> Result<Vec<usize>, StudyError> {
        let mut counts = std::collections::BTreeSet::new();
        for part in self.text(name).split(',') {
            let (first, last) =
                part.split_once(['-', '–']).filter(|(first, _)| !first.is_empty()).unwrap_or((part, part));
            let (first, last) = (self.within_limits(name, first)?, self.within_limits(name, last)?);
            counts.extend(first.min(last) as usize..=first.max(last) as usize);
        }
        Ok(counts.into_iter().collect())
    }

    fn within_limits(&self, name: &str, text: &str) -> Result<u64, StudyError> {
        let (Input::Number(least, most) | Input::Numbers(least, most)) = self.setting(name).0.input else {
            unreachable!("a study reads numbers only from its numeric settings")
        };
        Ok(numbers::whole_setting(name, text, least, most)?)
    }

    /// `None` if it is left out.
    pub(super) fn seconds(&self, name: &str) -> Result<Option<f64>, StudyError> {
        let text = Some(self.text(name)).filter(|text| !text.is_empty());
        Ok(text.map(|text| numbers::time_setting(name, text)).transpose()?)
    }

    pub(super) fn puzzle(&self) -> Result<Puzzle, StudyError> {
        open_puzzle(self.text("puzzle"))
    }

    pub(super) fn board(&self) -> Result<OpenedBoard, StudyError> {
        Ok(formats::open_board(self.text("board"), None)?)
    }

    pub(super) fn orders(&self, size: Size) -> Result<Vec<OrderChoice>, StudyError> {
        OrderChoice::list(self.text("orders"), size)
    }
}

pub(crate) fn open_puzzle(text: &str) -> Result<Puzzle, StudyError> {
    Ok(formats::open_puzzle(text)?.puzzle)
}
