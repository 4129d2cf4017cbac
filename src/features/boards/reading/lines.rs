//! Boards in lines of text: a link, a JSON object, edge letters or a gallery name on each, or wrapped over several.
//!
//! A source in which no line gives a board is then read as one board, in any format.

use super::{Faults, Gathered, Opener, marks};
use crate::{
    features::boards::entry::Place,
    formats::{FormatError, MAX_TEXT, OpenedBoard, excerpt},
    puzzle::{Analysis, gallery},
    sorting,
};

/// Mail allows no longer line, so a longer one has not been wrapped.
const LONGEST_WRAPPED_LINE: usize = 1000;
/// Several times the link of the largest board.
const LONGEST_WRAPPED_LINK: usize = 32 << 10;
/// Fewer edge letters on a line may be a part of a board that happens to read as a small one.
const SURELY_A_BOARD: usize = 256;

/// A board's text that may go on in the next line.
enum Unfinished {
    Json { line: usize, text: String },
    Link(Box<Wrapped>),
}

struct Wrapped {
    line: usize,
    text: String,
    /// What its first line gives alone.
    first: Result<OpenedBoard, FormatError>,
    /// The number of each later line, and where it starts in the text.
    rest: Vec<(usize, usize)>,
    goes_on: bool,
}

#[derive(Default)]
pub(in crate::features::boards) struct Lines {
    /// The start of a line whose end has not come.
    partial: Gathered,
    follows_return: bool,
    number: usize,
    unfinished: Option<Unfinished>,
    /// All the text, until a line gives a board.
    whole: Gathered,
    boards: usize,
    /// Those that were wrapped, quoted or in a sentence.
    mailed_boards: usize,
    has_mail_header: bool,
    /// Lines that were meant to hold a board.
    damaged: Faults,
    /// Other lines, which are faults in a list and not in mail.
    prose: Faults,
}

impl Lines {
    pub(super) fn push(&mut self, text: &str, opener: &mut Opener) {
        if self.boards == 0 {
            self.whole.push(text);
        }
        let rest = text.strip_prefix('\n').filter(|_| self.follows_return).unwrap_or(text);
        self.follows_return = text.ends_with('\r') || self.follows_return && text.is_empty();
        let plain = rest.contains('\r').then(|| rest.replace("\r\n", "\n").replace('\r', "\n"));
        let mut rest = plain.as_deref().unwrap_or(rest);
        while let Some((line, after)) = rest.split_once('\n') {
            self.partial.push(line);
            self.end_line(opener);
            rest = after;
        }
        self.partial.push(rest);
    }

    pub(super) fn end(mut self, opener: &mut Opener) -> Faults {
        self.end_line(opener);
        self.finish(opener);
        if self.boards == 0 {
            match self.whole.take().and_then(|text| opener.open(&text)) {
                Ok(opened) => {
                    opener.keep(Place::Whole, opened);
                    return Faults::default();
                }
                Err(error) if self.damaged.listed.is_empty() && self.prose.listed.len() > 1 => {
                    return Faults::of_whole(error.to_string());
                }
                Err(_) => {}
            }
        }
        let is_mail = self.has_mail_header || 2 * self.mailed_boards > self.boards;
        if !is_mail {
            self.damaged.listed.append(&mut self.prose.listed);
            self.damaged.unlisted += self.prose.unlisted;
        }
        sorting::by_key(&mut self.damaged.listed, |&(place, _)| place);
        self.damaged
    }

    fn end_line(&mut self, opener: &mut Opener) {
        self.number += 1;
        match self.partial.take() {
            Ok(line) => self.read(&line, opener),
            Err(error) => {
                self.finish(opener);
                self.damaged.add(Place::Line(self.number), error.to_string());
            }
        }
    }

    fn read(&mut self, line: &str, opener: &mut Opener) {
        let text = marks::bare(line);
        if text.is_empty() || self.continues_json(line, opener) {
            return;
        }
        if text.starts_with('{') {
            self.finish(opener);
            self.unfinished = Some(Unfinished::Json {
                line: self.number,
                text: line[line.find('{').unwrap_or(0)..].into(),
            });
        } else if marks::is_comment(text) {
            self.finish(opener);
        } else if let Some(outcome) = opener.open_plain_link(text) {
            self.continues_link(text, opener);
            self.finish(opener);
            self.take(self.number, outcome, line.starts_with('>') || marks::is_sentence(text), opener);
        } else if !self.continues_link(text, opener) {
            self.finish(opener);
            self.read_other(text, line.starts_with('>'), opener);
        }
    }

    fn read_other(&mut self, text: &str, is_quoted: bool, opener: &mut Opener) {
        self.has_mail_header |= marks::is_mail_header(text);
        if self.boards == 0 && marks::is_table_header(text) {
            return;
        }
        let name = text.trim_matches('"');
        if gallery::find(name).is_some() {
            return self.take(self.number, opener.open(name), false, opener);
        }
        if !(text.contains("://") || marks::holds_board(text) || marks::is_long_word(text)) {
            return self.add_prose(self.number, text);
        }
        let mut parts = marks::one_link_each(text);
        // Markdown and HTML give a link twice: to show, and to follow.
        parts.dedup_by_key(|part| opener.open(part).ok().map(|opened| opened.board).ok_or(*part));
        for part in parts {
            self.finish(opener);
            let first = opener.open(part);
            let is_whole = |opened: &OpenedBoard| {
                opened.remarks.warnings.is_empty() && (marks::has_edges(part) || is_bare_board(part, opened))
            };
            if first.as_ref().is_ok_and(is_whole) {
                self.take(self.number, first, is_quoted || marks::is_sentence(text), opener);
            } else {
                let goes_on = part.len() <= LONGEST_WRAPPED_LINE;
                let wrapped =
                    Wrapped { line: self.number, text: part.into(), first, rest: Vec::new(), goes_on };
                self.unfinished = Some(Unfinished::Link(wrapped.into()));
            }
        }
    }

    /// An object that is spread over lines has all but its last one indented.
    fn continues_json(&mut self, line: &str, opener: &mut Opener) -> bool {
        let Some(Unfinished::Json { text, .. }) = &mut self.unfinished else { return false };
        let is_closed = !text.contains('\n') && marks::bare(text).ends_with('}');
        if is_closed || !line.starts_with([' ', '\t', '}']) || text.len() > MAX_TEXT {
            return false;
        }
        text.extend(["\n", line]);
        if line.starts_with('}') {
            self.finish(opener);
        }
        true
    }

    /// Adds to a wrapped link what belongs to it, and says whether that is the whole line.
    fn continues_link(&mut self, text: &str, opener: &Opener) -> bool {
        let Some(Unfinished::Link(wrapped)) = &mut self.unfinished else { return false };
        let stands_alone = || {
            gallery::find(text).is_some()
                || marks::has_edges(text) && marks::has_edges(&wrapped.text) && !text.contains("://")
                || marks::is_long_word(text)
                    && opener.open(text).is_ok_and(|opened| is_bare_board(text, &opened))
        };
        if !wrapped.goes_on || wrapped.text.len() > LONGEST_WRAPPED_LINK || stands_alone() {
            return false;
        }
        let next_link = marks::link_start(text);
        wrapped.text.push('\n');
        if next_link.is_none() {
            wrapped.rest.push((self.number, wrapped.text.len()));
        }
        wrapped.text += &text[..next_link.unwrap_or(text.len())];
        wrapped.goes_on = !text.contains(' ');
        next_link.is_none()
    }

    fn finish(&mut self, opener: &mut Opener) {
        match self.unfinished.take() {
            Some(Unfinished::Json { line, text }) => {
                match opener.keep_json(Place::Line(line), marks::bare(&text)) {
                    Ok(()) => self.boards += 1,
                    Err(message) => self.damaged.add(Place::Line(line), message),
                }
            }
            Some(Unfinished::Link(wrapped)) => self.finish_link(*wrapped, opener),
            None => {}
        }
    }

    /// Later lines that add nothing to the link are lines of their own.
    fn finish_link(&mut self, Wrapped { line, text, first, rest, .. }: Wrapped, opener: &mut Opener) {
        let adds_to_first = |joined: &OpenedBoard| {
            !first.as_ref().is_ok_and(|first| first.board == joined.board && first.remarks == joined.remarks)
        };
        let line_at = |start: usize| text[start..].lines().next().unwrap_or_default();
        let is_cut_short =
            first.is_err() && rest.iter().any(|&(_, start)| marks::is_rest_of_link(line_at(start)));
        let outcome = match text.contains('\n').then(|| opener.open(&text)) {
            Some(Ok(joined)) if adds_to_first(&joined) => return self.take(line, Ok(joined), true, opener),
            Some(Err(error)) if is_cut_short => Err(error),
            _ => first,
        };
        if outcome.is_err() && !marks::holds_board(&text) {
            self.add_prose(line, line_at(0));
        } else {
            self.take(line, outcome, false, opener);
        }
        for (number, start) in rest {
            if !(is_cut_short && marks::holds_board(&text) && marks::is_rest_of_link(line_at(start))) {
                self.add_prose(number, line_at(start));
            }
        }
    }

    fn take(
        &mut self,
        line: usize,
        outcome: Result<OpenedBoard, FormatError>,
        is_mailed: bool,
        opener: &mut Opener,
    ) {
        match outcome {
            Ok(opened) => {
                opener.keep(Place::Line(line), opened);
                self.boards += 1;
                self.mailed_boards += usize::from(is_mailed);
            }
            Err(error) => self.damaged.add(Place::Line(line), error.to_string()),
        }
    }

    fn add_prose(&mut self, line: usize, text: &str) {
        let message = format!("found no link, JSON, edge letters or gallery name in “{}”", excerpt(text));
        self.prose.add(Place::Line(line), message);
    }
}

/// Whether edge letters with no link round them are all of a board.
fn is_bare_board(text: &str, opened: &OpenedBoard) -> bool {
    let Analysis { rim_faults, placed, size, .. } = Analysis::new(&opened.board, &opened.puzzle);
    !text.contains("://")
        && (4 * size.area() >= SURELY_A_BOARD && placed > 0 || placed == size.area() && rim_faults.is_empty())
}
