//! The subcommands whose flags come from the library's declarations: those that run hunts, and the registry's.

use std::process::ExitCode;

use clap::{ArgMatches, FromArgMatches};
use edgewise::{
    features::{self, registry::Registry},
    run::{Command, Settings, Verdict},
    search::{FIRST_SIGNATURE, SIGNATURE},
};

use super::{count, solve, study};
use crate::{
    driver::{ThreadDriver, Threads},
    interrupt,
    journal::HuntArguments,
    output, settings,
};

pub struct Declared {
    pub command: clap::Command,
    pub run: fn(&ArgMatches) -> anyhow::Result<ExitCode>,
}

/// What each of them takes besides its settings.
#[derive(clap::Args)]
pub struct Running {
    #[command(flatten)]
    pub threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    /// Refuse to run unless this is the build's signature, as a `repeat` line does
    #[arg(long, value_name = "HEX", value_parser = own_signature)]
    signature: Option<String>,
}

impl Running {
    /// For a `repeat` line that runs a beam. Those of release 0.1.0 name no signature, or that release's.
    pub fn note_if_for_the_first_beam(&self) {
        if self.signature.as_deref() != Some(SIGNATURE) {
            output::message(&format!(
                "note: if release 0.1.0 wrote this command, this build's beam gives another board for it; commit \
                 10d5f6d, with the signature {FIRST_SIGNATURE}, gives the same. This build's is {SIGNATURE}"
            ));
        }
    }
}

/// The first release's is taken too, as only its beam differs.
fn own_signature(given: &str) -> Result<String, String> {
    if let Some(known) =
        [SIGNATURE, FIRST_SIGNATURE].into_iter().find(|known| given.eq_ignore_ascii_case(known))
    {
        return Ok(known.into());
    }
    Err(format!(
        "this build's engines have the signature {SIGNATURE}, and may give another result. Use a build whose \
         `e2 bench --signature` prints {given}, or leave the flag out"
    ))
}

/// The same, for one that can be a hunt.
#[derive(clap::Args)]
pub struct Hunting {
    #[command(flatten)]
    pub running: Running,
    #[command(flatten)]
    pub hunt: HuntArguments,
}

pub fn all() -> Vec<Declared> {
    struct Commands(Vec<Declared>);

    impl Registry for Commands {
        fn command<C: Command>(&mut self) {
            self.0.push(Declared { command: settings::subcommand::<Running>(C::DECLARATION), run: run::<C> });
        }
    }

    let mut commands = Commands(vec![solve::declared(), count::declared(), study::declared()]);
    features::register(&mut commands);
    commands.0
}

fn run<C: Command>(matches: &ArgMatches) -> anyhow::Result<ExitCode> {
    let running = Running::from_arg_matches(matches)?;
    let settings = settings::read(Settings::new(C::DECLARATION.parameters), matches)?;
    if C::repeats_a_beam(&settings) {
        running.note_if_for_the_first_beam();
    }
    let printout = match C::run(&settings, &ThreadDriver::new(&running.threads)?) {
        Err(refusal) if C::is_refusal(&refusal) => {
            output::message(&format!("error: {refusal}"));
            return Ok(ExitCode::FAILURE);
        }
        printout => printout?,
    };
    output::text(if running.json { &printout.json } else { &printout.text })?;
    Ok(ExitCode::from(match printout.verdict {
        Verdict::Yes => 0,
        Verdict::No => 1,
        Verdict::Stopped => interrupt::STATUS,
    }))
}
