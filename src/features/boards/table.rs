//! A listing as lines for a terminal.

use super::{Listing, listing::Row};
use crate::formats::numbers::grouped;

const MAX_FAMILIES: usize = 10;

impl Listing {
    /// The boards, then the first families, then the totals, which so stay on the screen.
    pub fn table(&self) -> impl Iterator<Item = String> {
        let heading =
            (!self.rows.is_empty()).then(|| "score  breaks  placed  clues  legal  family  source\n".into());
        heading.into_iter().chain(self.rows.iter().map(line)).chain([self.families_table(), self.totals()])
    }

    fn families_table(&self) -> String {
        let (places, mut text) = (self.written_families(), String::new());
        if !places.is_empty() {
            text += "\nfamily  boards  best score  cells fixed  cells that vary\n";
        }
        for family in places.iter().take(MAX_FAMILIES).map(|&place| &self.families[place]) {
            let (number, boards, best) = (family.number, family.boards, family.best.score);
            let (fixed, varying) = (family.fixed().board.placed().count(), family.varying().count());
            text += &format!("{number:>6}  {boards:>6}  {best:>10}  {fixed:>11}  {varying:>15}\n");
        }
        if places.len() > MAX_FAMILIES {
            text +=
                &format!("and {} more, which --json lists\n", grouped((places.len() - MAX_FAMILIES) as u64));
        }
        if self.rows.is_empty() { text } else { text + "\n" }
    }

    fn totals(&self) -> String {
        let line =
            |(name, count): (&str, usize)| format!("{:<12}{}\n", name.to_lowercase(), grouped(count as u64));
        self.figures().into_iter().map(line).collect()
    }
}

fn line(Row { entry, family }: &Row) -> String {
    let name = entry.name.as_ref().map(|name| format!("  {name}")).unwrap_or_default();
    let legal = if entry.is_legal { "yes" } else { "no" };
    format!(
        "{:>5}  {:>6}  {:>6}  {:>5}  {legal:>5}  {family:>6}  {}{name}\n",
        entry.score, entry.breaks, entry.placed, entry.clues, entry.origin
    )
}
