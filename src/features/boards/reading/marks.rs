//! What a line's looks say of it, before any reader is asked.

/// No word of prose is this long.
const LONG_WORD: usize = 16;
/// The edge letters of a 4×4 board.
const SHORTEST_BARE_BOARD: usize = 64;
const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Without the quote marks of mail, a spreadsheet's empty fields, and the byte-order mark of a file that was appended.
pub(super) fn bare(line: &str) -> &str {
    let is_padding =
        |sign: char| sign.is_whitespace() || DELIMITERS.contains(&sign) || "\u{feff}\u{1a}".contains(sign);
    line.trim_start_matches(|sign| sign == '>' || is_padding(sign)).trim_end_matches(is_padding)
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with("//")
        || line.starts_with("```")
        || line.starts_with('#') && (line.starts_with("# ") || !line.contains('='))
}

pub(super) fn is_mail_header(line: &str) -> bool {
    ["From:", "From ", "Subject:"].iter().any(|start| line.starts_with(start))
}

/// The first row of a table that has a column of boards.
pub(super) fn is_table_header(line: &str) -> bool {
    let names_boards = |field: &str| {
        ["link", "url", "board", "board_edges"]
            .iter()
            .any(|name| field.trim_matches(['"', ' ']).eq_ignore_ascii_case(name))
    };
    line.split(DELIMITERS).any(names_boards) && !holds_board(&line.replace("board_", ""))
}

fn contains_any(text: &str, words: &[&str]) -> bool {
    let text = text.to_ascii_lowercase();
    words.iter().any(|word| text.contains(word))
}

pub(super) fn has_edges(text: &str) -> bool {
    contains_any(text, &["edges=", "edges%", "edges\\"])
}

/// Whether it is meant to hold a board, so that it is no prose even if it cannot be read.
pub(super) fn holds_board(text: &str) -> bool {
    contains_any(
        text,
        &["board_w", "board_e", "board_p", "board\\_", "board%5f", "puzzle=", "puzzle%3d", "#v="],
    ) || text.split(|sign: char| !sign.is_ascii_alphabetic()).any(|word| word.len() >= SHORTEST_BARE_BOARD)
}

/// Edge letters or piece numbers, or a part of them, and nothing else.
pub(super) fn is_long_word(line: &str) -> bool {
    line.len() >= LONG_WORD && line.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// Whether it begins as the rest of a wrapped link does.
pub(super) fn is_rest_of_link(line: &str) -> bool {
    line.split(' ').next().is_some_and(|word| word.len() >= LONG_WORD || word.contains(['&', '=']))
}

/// Where the first link starts.
pub(super) fn link_start(line: &str) -> Option<usize> {
    let scheme_end = line.find("://")?;
    Some(line[..scheme_end].trim_end_matches(|sign: char| sign.is_ascii_alphabetic()).len())
}

/// The line's only link, without the fields or words round it.
pub(super) fn only_link(line: &str) -> Option<&str> {
    let link = &line[link_start(line)?..];
    let end =
        link.bytes().position(|byte| matches!(byte, b' ' | b'\t' | b'"' | b',' | b';')).unwrap_or(link.len());
    (!link[end..].contains(['=', '%'])).then_some(&link[..end])
}

/// Cuts a line before each link that follows one with a board.
pub(super) fn one_link_each(line: &str) -> Vec<&str> {
    let (mut parts, mut start, mut last) = (Vec::new(), 0, 0);
    for (at, _) in line
        .match_indices("http")
        .filter(|&(at, _)| line[at + 4..].trim_start_matches('s').starts_with("://"))
    {
        if has_edges(&line[last..at]) {
            parts.push(&line[start..at]);
            start = at;
        }
        last = at;
    }
    parts.push(&line[start..]);
    parts
}

/// Whether words lead up to the line's link, and not the fields of a table.
pub(super) fn is_sentence(line: &str) -> bool {
    let before = &line[..link_start(line).unwrap_or(0)];
    before.split(' ').count() > 3 && !before.contains(['\t', '"'])
}
