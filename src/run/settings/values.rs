//! Reading a setting's text as a value. Every error names the setting.

use std::{fmt::Display, str::FromStr};

use super::{Input, Parameter, SettingError, Settings, parameter::bytes};
use crate::{
    formats::{self, OpenedBoard, numbers},
    puzzle::{MAX_SIDE, Puzzle, Size},
    run::{OrderChoice, RunError},
    sorting,
};

/// How fast an animation plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speed {
    StepsASecond(f64),
    Full,
    /// Nearly three times as fast each second, which suits a logarithmic time axis.
    Rising,
}

impl Settings {
    /// What is wrong with each setting by itself.
    pub fn problems(&self) -> Vec<RunError> {
        let given = self.iter().filter(|(parameter, _)| self.is_given(parameter.name));
        given.filter_map(|(parameter, _)| self.check_one(parameter.name).err()).collect()
    }

    /// The first of the [problems](Settings::problems).
    pub fn check(&self) -> Result<(), RunError> {
        self.problems().into_iter().next().map_or(Ok(()), Err)
    }

    fn check_one(&self, name: &str) -> Result<(), RunError> {
        match self.parameter(name).input {
            Input::Number(..) => self.number(name).map(drop),
            Input::Numbers(..) => self.counts(name).map(drop),
            Input::Duration => self.seconds(name).map(drop),
            Input::Puzzle => self.puzzle().map(drop),
            // A board that opens only with its puzzle, or only without, is for its reader to judge.
            Input::Board => {
                self.board_alone(name).or_else(|alone| self.board_in(name).map_err(|_| alone)).map(drop)
            }
            Input::Orders => self.orders(Size::new(MAX_SIDE, MAX_SIDE)?).map(drop),
            Input::Choice(_) => self.choice(name).map(drop),
            Input::Sections(known) => match self.sections(name).find(|section| !known.contains(section)) {
                Some(other) => Err(self.takes(name, format!("any of {}", known.join(", ")), other)),
                None => Ok(()),
            },
            Input::Parsed(_, check) => check(self.text(name)).map_err(|why| self.refusal(name, why)),
            Input::Speed => self.speed().map(drop),
            Input::Text | Input::Names(_) | Input::Switch => Ok(()),
        }
    }

    fn takes(&self, name: &str, takes: impl Into<String>, given: &str) -> RunError {
        SettingError::grammar(self.parameter(name), takes.into(), given).into()
    }

    /// Reads a setting that may be left out.
    pub fn optional<T>(
        &self,
        name: &str,
        read: impl FnOnce(&Settings, &str) -> Result<T, RunError>,
    ) -> Result<Option<T>, RunError> {
        let has_text = self.has(name) && !self.text(name).is_empty();
        has_text.then(|| read(self, name)).transpose()
    }

    pub fn number(&self, name: &str) -> Result<u64, RunError> {
        self.within_limits(name, self.text(name))
    }

    /// For a number whose limits keep it small.
    pub fn count(&self, name: &str) -> Result<usize, RunError> {
        self.number(name).map(|number| number as usize)
    }

    /// In rising order, each once.
    pub fn counts(&self, name: &str) -> Result<Vec<usize>, RunError> {
        let mut counts = Vec::new();
        for part in self.text(name).split(',') {
            let range = part.split_once(['-', '–']).filter(|(first, _)| !first.is_empty());
            let (first, last) = range.unwrap_or((part, part));
            let (first, last) = (self.within_limits(name, first)?, self.within_limits(name, last)?);
            counts.extend(first.min(last) as usize..=first.max(last) as usize);
            counts = sorting::distinct(counts);
        }
        Ok(counts)
    }

    fn within_limits(&self, name: &str, text: &str) -> Result<u64, RunError> {
        let (Input::Number(least, most) | Input::Numbers(least, most)) = self.parameter(name).input else {
            unreachable!("a feature reads numbers only from its numeric settings")
        };
        numbers::whole_within(text, least, most).map_err(|takes| self.takes(name, takes, text))
    }

    pub fn seconds(&self, name: &str) -> Result<f64, RunError> {
        let text = self.text(name);
        numbers::seconds(text).ok_or_else(|| self.takes(name, "a time such as 500ms, 60s or 2h", text))
    }

    /// In bytes. Its usual value is no default, so that a `repeat` names it only if it was given.
    pub fn memory(&self) -> Result<u64, RunError> {
        let text = if self.is_given("memory") { self.text("memory") } else { Parameter::MEMORY.unset };
        bytes(text).map_err(|why| self.refusal("memory", why))
    }

    pub fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T, RunError> {
        self.text(name).parse().map_err(|error: T::Err| self.refusal(name, error.to_string()))
    }

    pub fn choice(&self, name: &str) -> Result<&'static str, RunError> {
        let Input::Choice(choices) = self.parameter(name).input else {
            unreachable!("a feature reads choices only from settings that list them")
        };
        let values: Vec<&str> = choices.iter().map(|&(value, _)| value).collect();
        let text = self.text(name);
        values
            .iter()
            .copied()
            .find(|&value| value == text)
            .ok_or_else(|| self.takes(name, values.join(" or "), text))
    }

    fn sections(&self, name: &str) -> impl Iterator<Item = &str> {
        self.text(name)
            .split(|sign: char| sign == ',' || sign.is_whitespace())
            .filter(|name| !name.is_empty())
    }

    /// Whether the setting `show` names this section, or is left out.
    pub fn shows(&self, section: &str) -> bool {
        !self.is_given("show") || self.sections("show").any(|named| named == section)
    }

    pub fn speed(&self) -> Result<Speed, RunError> {
        match self.text("speed") {
            "full" => Ok(Speed::Full),
            "rising" => Ok(Speed::Rising),
            text => numbers::decimal(text)
                .filter(|&steps| steps > 0.0)
                .map(Speed::StepsASecond)
                .ok_or_else(|| self.takes("speed", "a number of steps a second, full or rising", text)),
        }
    }

    pub fn puzzle(&self) -> Result<Puzzle, RunError> {
        Ok(self.blame("puzzle", formats::open_puzzle(self.text("puzzle")))?.puzzle)
    }

    /// What looks wrong in the setting `puzzle`, such as official clues that it drops.
    pub fn puzzle_warnings(&self) -> Vec<String> {
        let opened =
            self.is_given("puzzle").then(|| formats::open_puzzle(self.text("puzzle")).ok()).flatten();
        opened.map(|opened| opened.remarks.warnings).unwrap_or_default()
    }

    /// The setting `board`, with the puzzle that it brings.
    pub fn board(&self) -> Result<OpenedBoard, RunError> {
        self.board_alone("board")
    }

    fn board_alone(&self, name: &str) -> Result<OpenedBoard, RunError> {
        self.blame(name, formats::open_board(self.text(name), None))
    }

    /// The same, but the setting `puzzle` overrules that puzzle if it is given.
    pub fn board_with_puzzle(&self) -> Result<OpenedBoard, RunError> {
        self.board_in("board")
    }

    /// Likewise, for a setting of any name.
    pub fn board_in(&self, name: &str) -> Result<OpenedBoard, RunError> {
        let puzzle = self.is_given("puzzle").then(|| self.puzzle()).transpose()?;
        self.blame(name, formats::open_board(self.text(name), puzzle.as_ref()))
    }

    pub fn orders(&self, size: Size) -> Result<Vec<OrderChoice>, RunError> {
        self.blame("orders", OrderChoice::list(self.text("orders"), size))
    }
}
