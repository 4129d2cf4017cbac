//! The declaration of one setting. Its flag, attribute, field, place in an address, help and type follow from it.

use std::{fmt::Display, str::FromStr};

use crate::{formats::numbers::MAX_WHOLE, puzzle::OrderKind};

/// The values of a menu, and their labels.
pub type Options = Vec<(&'static str, &'static str)>;

/// One setting of a study, a command or a lab.
#[derive(Clone)]
#[non_exhaustive]
pub struct Parameter {
    /// Of its flag and its attribute.
    pub name: &'static str,
    /// Of its field.
    pub label: &'static str,
    /// Empty for a setting that may be left out.
    pub default: &'static str,
    /// What it takes.
    pub input: Input,
    /// Says more than the label; empty if that is enough.
    #[doc(hidden)]
    pub help: &'static str,
    /// What it means to leave it out, where it has no default.
    #[doc(hidden)]
    pub unset: &'static str,
    #[doc(hidden)]
    pub flag: Flag,
    /// Flags that cannot be given with this one.
    #[doc(hidden)]
    pub excludes: &'static [&'static str],
    pub(crate) on_page: OnPage,
    pub(crate) page_default: Option<&'static str>,
    /// Makes its field a menu. An attribute may still hold any other value.
    pub(crate) options: Option<fn() -> Options>,
}

/// What a setting takes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Input {
    /// A whole number within these limits.
    Number(u64, u64),
    /// Whole numbers within these limits, such as `3-6,8`.
    Numbers(u64, u64),
    /// Such as `500ms`, `1.5s` or `1h 30m`.
    Duration,
    /// For the setting `puzzle`: a built-in name, a generated puzzle's name, a link, or the text of a file.
    Puzzle,
    /// For the setting `board`: a gallery name, a link, or the text of a file.
    Board,
    /// For the setting `orders`: fill orders with commas between them, or `all`.
    Orders,
    /// Text that the study reads itself.
    Text,
    /// Names with commas between them, or `all` for those that this function gives. The study may know others.
    Names(fn() -> Vec<&'static str>),
    /// One of these values, each with its label.
    Choice(&'static [(&'static str, &'static str)]),
    /// Any of these names, with spaces or commas between them; all of them if it is left out.
    Sections(&'static [&'static str]),
    /// Text of the form that the first part names, which the second part checks.
    Parsed(&'static str, fn(&str) -> Result<(), String>),
    /// Steps a second, `full` or `rising`.
    Speed,
    /// An attribute that is present or absent.
    Switch,
}

/// The check of an [`Input::Parsed`] for a type that can be parsed.
pub fn parses<T: FromStr<Err: Display>>(text: &str) -> Result<(), String> {
    text.parse::<T>().map(drop).map_err(|error| error.to_string())
}

pub(super) fn bytes(text: &str) -> Result<u64, String> {
    parse_size::parse_size(text).map_err(|error| format!("{error}; sizes read 500MB or 8GB"))
}

/// How a setting stands on a command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flag {
    /// `--name value`
    Named,
    /// The same, but it may be given again, and the values are joined by commas.
    Repeatable,
    /// The value alone, which must be given.
    Positional,
    /// `--value`, for an [`Input::Choice`].
    OneForEachChoice,
}

/// How a setting stands in a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnPage {
    Field,
    AttributeOnly,
    Absent,
}

impl Input {
    /// What `all` stands for, in a setting that is a list of names.
    pub fn names(self) -> Option<Vec<&'static str>> {
        match self {
            Input::Orders => Some(OrderKind::ALL.map(OrderKind::name).into()),
            Input::Names(names) => Some(names()),
            _ => None,
        }
    }

    /// What stands for its value in a usage line.
    #[doc(hidden)]
    pub fn value_name(self) -> &'static str {
        match self {
            Input::Number(..) | Input::Speed => "N",
            Input::Duration => "T",
            Input::Puzzle => "P",
            Input::Board => "BOARD",
            Input::Choice(_) | Input::Switch => "CHOICE",
            Input::Parsed(form, _) => form,
            Input::Numbers(..) | Input::Orders | Input::Text | Input::Names(_) | Input::Sections(_) => "LIST",
        }
    }

    /// How to write it, where a value's name does not say.
    fn hint(self) -> Option<String> {
        let names = self.names().unwrap_or_default().join(", ");
        Some(match self {
            Input::Numbers(..) => "numbers and ranges, such as 3-6,8".into(),
            Input::Duration => "500ms, 60s, 1h 30m".into(),
            Input::Puzzle => "five, starter, none, pinned-0 to pinned-9, clue-1 to clue-4, \
                generated-SIDE-COLOURS-SEED, framed-SIDE-COLOURS-SEED, a link or a file"
                .into(),
            Input::Board => "a gallery name, a link or a file".into(),
            Input::Orders => {
                format!("all, or with commas between them, {names}, or your own, such as A1-A6.B6.snake")
            }
            Input::Names(_) => format!("all, or with commas between them, {names}"),
            Input::Choice(choices) => {
                choices.iter().map(|&(value, _)| value).collect::<Vec<_>>().join(" or ")
            }
            Input::Sections(sections) => format!("any of {}", sections.join(", ")),
            Input::Speed => "steps a second, full or rising".into(),
            Input::Number(..) | Input::Text | Input::Parsed(..) | Input::Switch => return None,
        })
    }
}

impl Parameter {
    pub(crate) const SEED: Parameter = Parameter::new("seed", "Seed", "1", Input::Number(0, MAX_WHOLE));
    pub(crate) const FRESH_SEED: Parameter = Parameter::new("seed", "Seed", "", Input::Number(0, u64::MAX))
        .with_help("Where the random choices start")
        .if_unset("a fresh seed")
        .on_page(OnPage::AttributeOnly);
    pub(crate) const PUZZLE: Parameter = Parameter::new("puzzle", "Puzzle", "five", Input::Puzzle);
    pub(crate) const MEMORY: Parameter = Parameter::new(
        "memory",
        "The most memory to use, for all threads together: 500MB, 8GB",
        "",
        Input::Parsed("SIZE", |text| bytes(text).map(drop)),
    )
    .if_unset("2GB")
    .on_page(OnPage::Absent);
    /// To overrule the puzzle that comes with the setting `board`.
    pub(crate) const BOARDS_PUZZLE: Parameter =
        Parameter::new("puzzle", "Puzzle", "", Input::Puzzle).if_unset("the board's own");

    pub(crate) const fn new(
        name: &'static str,
        label: &'static str,
        default: &'static str,
        input: Input,
    ) -> Self {
        Parameter {
            name,
            label,
            default,
            input,
            help: "",
            unset: "",
            flag: Flag::Named,
            excludes: &[],
            on_page: OnPage::Field,
            page_default: None,
            options: None,
        }
    }

    /// A number of placements.
    pub(crate) const fn work(name: &'static str, label: &'static str, default: &'static str) -> Parameter {
        Parameter::new(name, label, default, Input::Number(1, 100_000_000_000_000))
    }

    pub(crate) const fn orders(default: &'static str) -> Parameter {
        Parameter::new("orders", "Orders", default, Input::Orders)
    }

    pub(crate) const fn with_help(self, help: &'static str) -> Parameter {
        Parameter { help, ..self }
    }

    pub(crate) const fn if_unset(self, unset: &'static str) -> Parameter {
        Parameter { unset, ..self }
    }

    pub(crate) const fn with_flag(self, flag: Flag) -> Parameter {
        Parameter { flag, ..self }
    }

    pub(crate) const fn excluding(self, excludes: &'static [&'static str]) -> Parameter {
        Parameter { excludes, ..self }
    }

    pub(crate) const fn on_page(self, on_page: OnPage) -> Parameter {
        Parameter { on_page, ..self }
    }

    /// For a page, which must answer sooner than a command or cannot insist on a value.
    pub(crate) const fn with_page_default(self, default: &'static str) -> Parameter {
        Parameter { page_default: Some(default), ..self }
    }

    pub(crate) const fn with_options(self, options: fn() -> Options) -> Parameter {
        Parameter { options: Some(options), ..self }
    }

    /// One line for `--help` or a type's comment, given the default that holds there.
    #[doc(hidden)]
    pub fn describe(&self, default: &str) -> String {
        let mut line = String::from(if self.help.is_empty() { self.label } else { self.help });
        if let Some(hint) = self.input.hint() {
            line += &format!(": {hint}");
        }
        match if default.is_empty() { self.unset } else { default } {
            "" => line,
            default => format!("{line} [default: {default}]"),
        }
    }
}
