//! `<e2-boards>`. It holds every board that it was given, so that a change of filter needs no second reading.
//!
//! `www/runtime/feeding.js` gives it text through commands, and has it work in slices.

use maud::Markup;

use super::{
    Collection, Grouping, Listing, Output, SETTINGS, SWITCHES, Selection, view::Overview, wanted_paths,
};
use crate::{
    formats::{Reading, numbers::grouped},
    lab::{self, FileOffer, FileReader, Lab, LabKind, Page, Request, Sliced, Tick, View},
    puzzle::Puzzle,
    run::{Parameter, RunError},
};

const MAX_BOARDS: usize = 100_000;
/// So much text is read between two looks at the clock: about one board.
const BYTES_A_STEP: usize = 1024;

const SAMPLE: Parameter = lab::switch("sample", "Show the gallery until other boards are given");

pub(super) static LAB: LabKind = LabKind {
    tag: "e2-boards",
    is_public: true,
    style: include_str!("style.css"),
    parameters: |_| SWITCHES.iter().chain(SETTINGS).chain([&Parameter::BOARDS_PUZZLE, &SAMPLE]).collect(),
    new: || Box::new(BoardsLab::default()),
};

#[derive(Default)]
pub(super) struct BoardsLab {
    pub collection: Collection,
    /// `None` while a setting is wrong.
    pub selection: Option<Selection>,
    puzzle: Option<Puzzle>,
    /// Text that has come, and how much of it has been read.
    text: (String, usize),
    pub is_reading: bool,
    pub is_sample: bool,
    /// Whether the boards or the selection have changed since the last grouping began.
    is_stale: bool,
    grouping: Option<Grouping>,
    pub shown: Option<Shown>,
    /// How many have been shown.
    listings: usize,
    export: Option<Export>,
}

pub(super) struct Shown {
    pub listing: Listing,
    pub overview: Overview,
    /// The pages of thumbnails and of families, from 0.
    pub pages: [usize; 2],
    /// The row that others are compared with.
    pub reference: usize,
    /// Tells its pictures from those of earlier listings.
    pub serial: usize,
}

struct Export {
    output: Output,
    families: Vec<usize>,
    next_part: usize,
}

impl Lab for BoardsLab {
    fn configure(&mut self, page: &mut Page) {
        let puzzle = page.settings.optional("puzzle", |settings, _| settings.puzzle());
        let selection =
            puzzle.clone().and(Selection::new(&page.settings)).map_err(|error| page.report(error)).ok();
        self.is_stale |= selection != self.selection;
        self.selection = selection;
        self.puzzle = puzzle.ok().flatten();
    }

    fn markup(&self, view: &View) -> Markup {
        self.panel(view)
    }

    fn command(&mut self, verb: &str, argument: &str, page: &mut Page) -> Result<(), RunError> {
        match (verb, &mut self.shown) {
            ("clear", _) => self.clear(),
            ("gallery", _) => {
                self.is_sample = argument == "sample";
                self.is_stale = true;
                self.collection.add_gallery();
            }
            ("begin", _) => {
                self.is_reading = true;
                self.collection.begin(argument);
            }
            ("text", _) => self.text = (argument.into(), 0),
            ("skip", _) => self.collection.skip(argument, "the browser could not read it"),
            ("end", _) => {
                self.collection.end();
                self.is_reading = false;
                self.is_stale = true;
            }
            ("export", Some(shown)) => self.export = Some(Export::new(argument, &shown.listing)?),
            ("page", Some(shown)) => {
                let [list, number]: [usize; 2] = lab::numbers(argument)?;
                shown.pages[list.min(1)] = number;
            }
            ("reference", Some(shown)) => [shown.reference] = lab::numbers(argument)?,
            ("family", _) => page.set("family", argument),
            _ => return Err(lab::unknown_command(verb)),
        }
        if verb == "family" && !argument.is_empty() {
            page.ask(Request::Reveal { selector: ".families" });
        }
        Ok(())
    }

    /// Families are numbered anew when the boards that they are made of change.
    fn field_changed(&mut self, name: &str, value: &str, page: &mut Page) {
        page.set(name, value);
        if name != "sort" {
            page.set("family", "");
        }
    }

    fn files(&mut self) -> Option<&mut dyn FileReader> {
        Some(self)
    }

    fn sliced(&mut self) -> Option<&mut dyn Sliced> {
        Some(self)
    }
}

impl BoardsLab {
    fn clear(&mut self) {
        let collection = Collection::new(Selection::default(), self.puzzle.clone(), Reading::default());
        let (selection, puzzle, listings) = (self.selection, self.puzzle.take(), self.listings);
        *self = BoardsLab { collection, selection, puzzle, listings, is_stale: true, ..BoardsLab::default() };
    }

    /// False if there was no text left.
    fn read_step(&mut self) -> Result<bool, RunError> {
        let (text, start) = &mut self.text;
        if *start == text.len() {
            return Ok(false);
        }
        let end =
            (*start + BYTES_A_STEP..text.len()).find(|&end| text.is_char_boundary(end)).unwrap_or(text.len());
        self.collection.push(&text[std::mem::replace(start, end)..end]);
        if self.collection.tally.read > MAX_BOARDS {
            self.text = Default::default();
            return Err(RunError::Setting(format!(
                "Reading stopped at the page's limit of {} boards. “e2 boards” reads any number.",
                grouped(MAX_BOARDS as u64)
            )));
        }
        Ok(true)
    }

    /// False if the listing is up to date.
    fn group_step(&mut self) -> bool {
        let Some(selection) = self.selection.filter(|_| !self.is_reading) else { return false };
        if std::mem::take(&mut self.is_stale) {
            self.grouping = Some(self.collection.grouping_of(selection));
        } else if let Some(grouping) = self.grouping.take_if(|grouping| !grouping.step()) {
            let listing = grouping.finish();
            self.listings += 1;
            self.shown = Some(Shown {
                overview: Overview::new(&listing),
                listing,
                pages: [0; 2],
                reference: 0,
                serial: self.listings,
            });
        }
        self.grouping.is_some()
    }
}

impl Export {
    fn new(name: &str, listing: &Listing) -> Result<Export, RunError> {
        let output = match name {
            "links" => Output::Links,
            "csv" => Output::Csv,
            "json" => Output::Json,
            _ => return Err(lab::unknown_command(name)),
        };
        Ok(Export { output, families: listing.written_families(), next_part: 0 })
    }
}

impl Sliced for BoardsLab {
    fn work(&mut self, tick: &Tick) -> Result<bool, RunError> {
        while self.read_step()? || self.group_step() {
            if !tick.has_time() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn write(&mut self, tick: &Tick) -> Option<String> {
        let (export, shown, mut text) = (self.export.as_mut()?, self.shown.as_ref()?, String::new());
        while let Some(part) = shown.listing.part(export.output, export.next_part, &export.families) {
            export.next_part += 1;
            text += &part;
            if !tick.has_time() {
                return Some(text);
            }
        }
        self.export = None;
        Some(text)
    }

    fn art(&self, name: &str) -> Option<Markup> {
        self.shown.as_ref()?.picture(name)
    }

    fn summary(&self) -> Option<String> {
        self.shown.as_ref().map(|shown| format!("{{{}}}", shown.listing.counts()))
    }
}

impl FileReader for BoardsLab {
    fn choose(&self, files: &[FileOffer]) -> Result<Vec<usize>, RunError> {
        let paths: Vec<&str> = files.iter().map(|file| file.path.as_str()).collect();
        Ok(wanted_paths(&paths, &|place| !paths[place].contains('/')))
    }

    fn open(&mut self, files: Vec<(String, String)>) -> Result<(), RunError> {
        files.iter().for_each(|(path, text)| self.collection.add(path, text));
        self.is_stale = true;
        Ok(())
    }
}
