//! Flags made from the library's declarations of settings, and settings read from those flags.

use std::path::Path;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use edgewise::{
    formats::{Format, numbers, write},
    puzzle::gallery,
    run::{Declaration, Flag, Input, Parameter, Settings},
    search::Rule,
};

use crate::input::PuzzleArguments;

/// For a flag that is no setting, read by the same grammar.
pub fn whole_within(least: u64, most: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| numbers::whole_within(text, least, most).map_err(|takes| format!("it takes {takes}"))
}

pub fn subcommand<Common: Args>(declaration: &Declaration) -> Command {
    let command = with_flags(Command::new(declaration.name), declaration.parameters);
    Common::augment_args(command).about(declaration.about).after_help(declaration.after_help)
}

fn reads_files(parameter: &Parameter) -> bool {
    matches!(parameter.input, Input::Puzzle | Input::Board)
}

pub fn with_flags(mut command: Command, parameters: &[Parameter]) -> Command {
    for parameter in parameters.iter().filter(|parameter| !matches!(parameter.input, Input::Puzzle)) {
        command = command.args(flags(parameter));
    }
    if parameters.iter().any(reads_files) {
        command = PuzzleArguments::augment_args(command);
    }
    match parameters.iter().find(|parameter| matches!(parameter.input, Input::Puzzle)) {
        Some(puzzle) => command.mut_arg(puzzle.name, |flag| flag.help(puzzle.describe(puzzle.default))),
        None => command,
    }
}

fn flags(parameter: &Parameter) -> Vec<Arg> {
    let help = parameter.describe(parameter.default);
    let flag = Arg::new(parameter.name)
        .value_name(parameter.input.value_name())
        .conflicts_with_all(parameter.excludes);
    match (parameter.flag, parameter.input) {
        (Flag::Positional, _) => vec![flag.required(true).help(help + ", or - for standard input")],
        (Flag::OneForEachChoice, Input::Choice(choices)) => {
            let values = choices.iter().map(|&(value, _)| value);
            let switch = |value| {
                Arg::new(value).long(value).action(ArgAction::SetTrue).overrides_with_all(values.clone())
            };
            values.clone().map(|value| switch(value).help(help.clone())).collect()
        }
        (_, Input::Switch) => {
            vec![Arg::new(parameter.name).long(parameter.name).action(ArgAction::SetTrue).help(help)]
        }
        // A value that begins with a minus sign gets the setting's own error.
        (_, input) => {
            let flag = flag.long(parameter.name).help(help).allow_negative_numbers(true);
            let flag = if parameter.flag == Flag::Repeatable { flag.action(ArgAction::Append) } else { flag };
            vec![flag.allow_hyphen_values(matches!(input, Input::Parsed(..)))]
        }
    }
}

/// Puts what the flags give into these settings, and checks them. Files are read here, so settings hold their text.
pub fn read(mut settings: Settings, matches: &ArgMatches) -> anyhow::Result<Settings> {
    let parameters: Vec<&Parameter> = settings.iter().map(|(parameter, _)| parameter).collect();
    for parameter in &parameters {
        let given = match (parameter.flag, parameter.input) {
            (Flag::OneForEachChoice, Input::Choice(choices)) => choices
                .iter()
                .map(|&(value, _)| value)
                .find(|value| matches.get_flag(value))
                .map(String::from),
            (_, Input::Switch) => matches.get_flag(parameter.name).then(|| "on".into()),
            _ => matches
                .get_many::<String>(parameter.name)
                .map(|values| values.cloned().collect::<Vec<_>>().join(",")),
        };
        if let Some(given) = given {
            settings = settings.with(parameter.name, &given);
        }
    }
    if parameters.iter().copied().any(reads_files) {
        settings = read_files(settings, &PuzzleArguments::from_arg_matches(matches)?)?;
    }
    settings.check()?;
    Ok(settings)
}

fn read_files(mut settings: Settings, files: &PuzzleArguments) -> anyhow::Result<Settings> {
    let puzzle = files.open()?;
    let mut words = files.given_words();
    if let Some(puzzle) = puzzle.as_ref().filter(|_| settings.has("puzzle")) {
        let text = puzzle.name().map_or_else(|| write::puzzle_json(puzzle, None), String::from);
        settings = settings.with("puzzle", &text).read_from("puzzle", std::mem::take(&mut words));
    }
    let is_a_board =
        |(parameter, text): &(&Parameter, &str)| matches!(parameter.input, Input::Board) && !text.is_empty();
    let Some((board, source)) =
        settings.iter().find(is_a_board).map(|(board, text)| (board, text.to_owned()))
    else {
        return Ok(settings);
    };
    // A puzzle with a default of its own is one to search, and has nothing to do with a board that is not its start.
    let is_searched = settings.has("puzzle") && !settings.default_text("puzzle").is_empty();
    let is_a_start = board.name == Rule::Kept.name();
    let boards_puzzle = puzzle.filter(|_| !is_searched || is_a_start);
    let opened = files.board(&source, boards_puzzle.as_ref())?;
    if gallery::find(&source).is_some() && boards_puzzle.is_none() {
        return Ok(settings);
    }
    // With this in front, a file's name cannot be taken for a flag.
    let is_like_a_flag = source.starts_with('-') && source != "-" && Path::new(&source).exists();
    let source = if is_like_a_flag { format!("./{source}") } else { source };
    let flag = (board.flag == Flag::Named).then(|| format!("--{}", board.name));
    // Whether its pins were stated decides which clues a solve adds.
    let format = if is_a_start { Format::JSON.passing_on(&opened) } else { Format::JSON };
    let text = format.write(&opened.into_position())?;
    Ok(settings
        .with(board.name, &text)
        .read_from(board.name, flag.into_iter().chain([source]).chain(words).collect()))
}
