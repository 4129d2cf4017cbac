//! A lab is what one custom element shows: settings in, commands in, markup out.
//!
//! A feature implements [`Lab`]. The [`Host`] does what all labs share: it reads attributes into settings, reports
//! their errors, plays an [`Animation`], and takes a [`PageRun`] through its life cycle.
//!
//! In markup, a button carries its command in `data-command`, and a field is named after its setting.
//! `www/labs/controls.js` lists the other ways in which events become commands.

mod derived;
mod host;
mod page;
mod player;
mod run;

pub use derived::Derived;
pub use host::{Host, Update};
use maud::Markup;
pub use page::{Browser, Page, Request};
pub use player::{Animation, Tick};
pub use run::{AnyRun, JobEnd, PageRun, RunSlot};

use crate::{
    run::{Input, OnPage, Options, Parameter, RunError},
    view::{form::Form, parts::Room, player::Playing},
};

/// An element's attributes, as names and values.
pub type Attributes = [(String, String)];

/// What the registry knows of a lab.
pub struct LabKind {
    pub tag: &'static str,
    /// Whether `embed.js` defines it. Otherwise it serves a page of our own site.
    pub is_public: bool,
    /// Its own CSS, which adds to that of all labs.
    pub style: &'static str,
    /// Given no attributes, it gives every parameter that the element could have.
    pub parameters: fn(&Attributes) -> Vec<&'static Parameter>,
    pub new: fn() -> Box<dyn Lab>,
}

pub trait Lab {
    /// Takes up the page's settings, whenever any has changed. Errors go to [`Page::report`].
    fn configure(&mut self, page: &mut Page);

    fn markup(&self, view: &View) -> Markup;

    /// Runs one of the lab's own commands.
    fn command(&mut self, verb: &str, _argument: &str, _page: &mut Page) -> Result<(), RunError> {
        Err(unknown_command(verb))
    }

    /// After the reader has steered or restarted its animation: puts into attributes what a reload must not lose.
    fn keep_work(&self, _page: &mut Page) {}

    /// The reader has changed a setting's field.
    fn field_changed(&mut self, name: &str, value: &str, page: &mut Page) {
        page.set(name, value);
    }

    /// What Play and Step act on.
    fn animation(&mut self) -> Option<&mut dyn Animation> {
        None
    }

    /// What Run and Stop act on.
    fn run(&mut self) -> Option<&mut dyn AnyRun> {
        None
    }

    /// For a lab that opens files.
    fn files(&mut self) -> Option<&mut dyn FileReader> {
        None
    }

    /// For a lab that has long work to do on the page's own thread.
    fn sliced(&mut self) -> Option<&mut dyn Sliced> {
        None
    }
}

/// Work that commands have asked for, done a slice at a time. Unlike an animation, it goes on while out of sight.
pub trait Sliced {
    /// Says whether there is more to do.
    fn work(&mut self, tick: &Tick) -> Result<bool, RunError>;

    /// The next part of a long text; `None` once that has ended.
    fn write(&mut self, tick: &Tick) -> Option<String>;

    /// What belongs in the element whose `data-art` has this name.
    fn art(&self, name: &str) -> Option<Markup>;

    /// The JSON of `e2-done`.
    fn summary(&self) -> Option<String>;
}

/// Files that were picked or dropped are chosen from before any is read.
pub trait FileReader {
    /// The places of those to read.
    fn choose(&self, files: &[FileOffer]) -> Result<Vec<usize>, RunError>;

    /// Given the path and the text of each.
    fn open(&mut self, files: Vec<(String, String)>) -> Result<(), RunError>;
}

#[derive(serde::Deserialize)]
pub struct FileOffer {
    pub path: String,
    pub bytes: f64,
}

/// What a lab is drawn with.
pub struct View<'a> {
    pub form: Form<'a>,
    pub room: Room,
    pub playing: Playing,
    pub reduces_motion: bool,
    pub workers: usize,
}

pub const AUTOSTART: Parameter = switch(
    "autostart",
    "Start once it is on screen; with the value “brief”, unless the run may take minutes",
);
pub const WORKERS: Parameter = Parameter::new("workers", "Workers", "", Input::Number(1, u64::MAX))
    .if_unset("one a core")
    .on_page(OnPage::AttributeOnly);

pub const fn switch(name: &'static str, label: &'static str) -> Parameter {
    Parameter::new(name, label, "", Input::Switch).on_page(OnPage::AttributeOnly)
}

pub const fn show(sections: &'static [&'static str]) -> Parameter {
    Parameter::new("show", "Parts to show", "", Input::Sections(sections))
        .if_unset("all")
        .on_page(OnPage::AttributeOnly)
}

pub const fn speed(default: &'static str, options: fn() -> Options) -> Parameter {
    Parameter::new("speed", "Speed", default, Input::Speed).with_options(options)
}

pub fn unknown_command(command: &str) -> RunError {
    RunError::System(format!("“{command}” is not something that this lab can do"))
}

/// A command's argument, as so many numbers with spaces between them.
pub fn numbers<T: std::str::FromStr, const N: usize>(argument: &str) -> Result<[T; N], RunError> {
    let numbers: Option<Vec<T>> = argument.split(' ').map(|word| word.parse().ok()).collect();
    numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| unknown_command(argument))
}
