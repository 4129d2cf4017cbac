//! Users' text on its way in, and on its way into messages.

/// The most bytes of text that the readers take.
pub const MAX_TEXT: usize = 4 << 20;

const LONGEST_EXCERPT: usize = 40;

/// The start of some text, fit to be quoted in a message.
pub(super) fn excerpt(text: &str) -> String {
    let mut start = one_line(text, LONGEST_EXCERPT);
    if text.chars().nth(LONGEST_EXCERPT).is_some() {
        start.push('…');
    }
    start
}

/// Control characters could drive a terminal, and XML forbids them.
fn one_line(text: &str, longest: usize) -> String {
    let is_unfit = |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    text.chars().take(longest).map(|c| if is_unfit(c) { ' ' } else { c }).collect()
}
