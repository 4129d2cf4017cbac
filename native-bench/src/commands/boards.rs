//! `e2 boards`

use std::process::ExitCode;

use anyhow::bail;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use edgewise::{
    features::boards::{Collection, Output, SETTINGS, SWITCHES, Selection, Tally},
    run::Settings,
};

use crate::{input, output, settings, sources};

/// More than these would drive the result off the screen.
const MAX_WARNINGS: usize = 100;

/// Score, filter and sort any number of boards, and group them in families
#[derive(clap::Args)]
#[command(
    after_help = "A file holds a link or a JSON board on each line, mail, a JSON list, or one board in any format.
A line that gives no board is named on standard error and skipped. The exit status is 1 if all were skipped.

Examples:
  e2 boards links.txt hunt --unique --top 20
  e2 boards mail.mbox --puzzle five --legal --min-score 460 --csv > boards.csv
  e2 boards gallery --sort family
  e2 boards hunt --family 1 --fixed | e2 solve --from -"
)]
pub struct Arguments {
    /// A file, a folder, a hunt, a link, a gallery name, gallery for all of those, or - for standard input
    #[arg(value_name = "SOURCE", required = true)]
    sources: Vec<String>,
    #[command(flatten)]
    selection: SelectionArguments,
    /// Print one JSON object
    #[arg(long, group = "output")]
    json: bool,
    /// Print a table with a row for each board
    #[arg(long, group = "output")]
    csv: bool,
    /// Print a link for each board
    #[arg(long, group = "output")]
    links: bool,
    /// Print what each family holds fixed, as a partial board
    #[arg(long, group = "output")]
    fixed: bool,
    #[command(flatten)]
    puzzle: input::PuzzleArguments,
}

struct SelectionArguments(Settings);

impl Args for SelectionArguments {
    fn augment_args(command: Command) -> Command {
        let switches = SWITCHES.iter().map(|switch| {
            Arg::new(switch.name).long(switch.name).help(switch.help).action(ArgAction::SetTrue)
        });
        settings::with_flags(command.args(switches), SETTINGS)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SelectionArguments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut settings = Settings::for_page(SETTINGS.iter().chain(SWITCHES));
        for name in SETTINGS.iter().map(|setting| setting.name) {
            settings = settings.with(name, matches.get_one::<String>(name).map_or("", String::as_str));
        }
        for switch in SWITCHES.iter().filter(|switch| matches.get_flag(switch.name)) {
            settings = settings.with(switch.name, "on");
        }
        Ok(SelectionArguments(settings))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let selection = Selection::new(&arguments.selection.0)?;
    let mut collection = Collection::new(selection, arguments.puzzle.open()?, arguments.puzzle.reading()?);
    sources::read(&arguments.sources, &mut collection)?;
    let listing = collection.into_grouping().finish();
    warn_of_skipped(&listing.tally);
    if let Some(missing) = listing.missing_family() {
        bail!(missing);
    }
    let Arguments { json, csv, links, fixed, .. } = *arguments;
    if let Some(note) = listing.note_on_fixed().filter(|_| fixed) {
        output::message(&format!("note: {note}"));
    }
    let outputs = [(json, Output::Json), (csv, Output::Csv), (links, Output::Links), (fixed, Output::Fixed)];
    match outputs.into_iter().find(|&(is_asked, _)| is_asked) {
        Some((_, format)) => output::stream(listing.parts(format))?,
        None => output::stream(listing.table())?,
    }
    let status = u8::from(listing.tally.read == 0 && listing.tally.skipped_in_all > 0);
    // The system takes back a million boards at once far sooner than they can be freed one by one.
    std::mem::forget(listing);
    Ok(ExitCode::from(status))
}

fn warn_of_skipped(tally: &Tally) {
    for skipped in tally.skipped.iter().take(MAX_WARNINGS) {
        output::message(&format!("warning: skipped {}: {}", skipped.source, skipped.message));
    }
    if tally.skipped_in_all > MAX_WARNINGS {
        output::message(&format!(
            "warning: skipped {} more; --json names them",
            tally.skipped_in_all - MAX_WARNINGS
        ));
    }
}
