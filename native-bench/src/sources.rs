//! Streams files, folders and standard input into a collection of boards.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use edgewise::{
    features::boards::{Collection, GALLERY, wanted_paths},
    formats::{self, FormatError},
    puzzle::gallery,
};

use crate::input;

const BLOCK: usize = 64 << 10;

enum Source<'a> {
    StandardInput,
    Gallery,
    /// A link or a gallery name.
    Text(&'a str),
    /// One that was named, or else was found in a folder.
    File {
        path: PathBuf,
        is_named: bool,
    },
    Unlisted(io::Error),
}

/// An argument that names nothing is refused before any is read. What then cannot be read is skipped.
pub fn read(arguments: &[String], collection: &mut Collection) -> anyhow::Result<()> {
    let mut sources = Vec::new();
    for (argument, number) in arguments.iter().zip(1..) {
        add(argument, number, &mut sources)?;
    }
    let names: Vec<&str> = sources.iter().map(|(name, _)| name.as_str()).collect();
    let is_named = |place: usize| !matches!(sources[place].1, Source::File { is_named: false, .. });
    for (name, source) in wanted_paths(&names, &is_named).into_iter().map(|place| &sources[place]) {
        let outcome = match source {
            Source::StandardInput => stream(name, io::stdin(), collection),
            Source::File { path, .. } => File::open(path).and_then(|file| stream(name, file, collection)),
            Source::Text(text) => stream(name, text.as_bytes(), collection),
            Source::Unlisted(error) => Err(error.kind().into()),
            Source::Gallery => {
                collection.add_gallery();
                Ok(())
            }
        };
        collection.end();
        if let Err(error) = outcome {
            collection.skip(name, &error.to_string());
        }
    }
    Ok(())
}

/// Adds what an argument stands for, each with the name that rows and messages give it.
fn add<'a>(argument: &'a str, number: usize, sources: &mut Vec<(String, Source<'a>)>) -> anyhow::Result<()> {
    let path = Path::new(argument);
    let as_text = (format!("argument {number}"), Source::Text(argument));
    if argument == "-" {
        input::claim_standard_input()?;
        sources.push(("standard input".into(), Source::StandardInput));
    } else if argument == GALLERY || gallery::find(argument).is_some() {
        input::warn_if_hidden_by_name(argument);
        sources.push(if argument == GALLERY { (GALLERY.into(), Source::Gallery) } else { as_text });
    } else if path.is_dir() {
        add_folder(path, sources).with_context(|| format!("cannot list {argument}"))?;
    } else if path.exists() {
        sources.push((argument.into(), Source::File { path: path.into(), is_named: true }));
    } else {
        match formats::open_board(argument, None) {
            Err(FormatError::UnknownName(_)) if argument.contains(['/', '.']) => {
                bail!("{argument}: no such file")
            }
            Err(FormatError::UnknownName(help)) => bail!("no such file, and {help}"),
            Err(_) if argument.len() < 200 && !argument.contains('=') => bail!("{argument}: no such file"),
            _ => sources.push(as_text),
        }
    }
    Ok(())
}

/// In the order of their names. It passes over hidden folders, links to folders, pipes and devices.
fn add_folder(folder: &Path, sources: &mut Vec<(String, Source)>) -> io::Result<()> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        let name = path.display().to_string();
        if path.is_file() {
            sources.push((name, Source::File { path, is_named: false }));
        } else if entry.file_type().is_ok_and(|kind| kind.is_dir())
            && !entry.file_name().as_encoded_bytes().starts_with(b".")
            && let Err(error) = add_folder(&path, sources)
        {
            sources.push((name, Source::Unlisted(error)));
        }
    }
    Ok(())
}

fn stream(name: &str, mut bytes: impl Read, collection: &mut Collection) -> io::Result<()> {
    let (mut decoder, mut block) = (encoding_rs::UTF_8.new_decoder(), vec![0; BLOCK]);
    let mut text = String::new();
    collection.begin(name);
    loop {
        let length = match bytes.read(&mut block) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            length => length?,
        };
        text.clear();
        text.reserve(decoder.max_utf8_buffer_length(length).expect("a block is small"));
        _ = decoder.decode_to_string(&block[..length], &mut text, length == 0);
        if !collection.push(&text) || length == 0 {
            return Ok(());
        }
    }
}
