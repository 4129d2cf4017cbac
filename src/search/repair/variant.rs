//! A variant of destroy and repair: a choice for each of its five decisions, read from and written as a name.

use std::{fmt, str::FromStr, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::{
    RepairError, Work,
    menus::{Accept, Destroy, Item, MENUS, Refill, Restart, Rule, Start},
    start::WIDEST_START,
    table::{Entry, TABLE},
};
use crate::formats::numbers::whole;

/// A rule for each of the five decisions of destroy and repair.
///
/// Written as the name of a row of the table, then any changes: `random-destroy/accept=late:100`.
///
/// ```
/// use edgewise::search::repair::Variant;
///
/// let variant: Variant = "repair-small/refill=exact".parse()?;
/// assert_eq!(variant.to_string(), "repair-exact");
/// # Ok::<(), edgewise::search::repair::RepairError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Variant(pub(crate) [Choice; 5]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub item: &'static Item,
    /// 0 if the item takes none.
    pub amount: usize,
}

impl Choice {
    fn usual(item: &'static Item) -> Choice {
        Choice { item, amount: item.amount.as_ref().map_or(0, |amount| amount.usual) }
    }

    pub fn meaning(self) -> String {
        self.item.meaning.replace('#', &self.amount.to_string())
    }
}

/// A variant as the loop reads it.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub start: Start,
    pub destroy: (Destroy, usize),
    pub refill: Refill,
    pub accept: (Accept, usize),
    pub restart: (Restart, usize),
}

/// The table's variants, each made from its parent, which comes before it.
fn rows() -> &'static [Variant] {
    static ROWS: LazyLock<Vec<Variant>> = LazyLock::new(|| {
        let mut rows = vec![Variant(std::array::from_fn(|menu| Choice::usual(&MENUS[menu].items[0])))];
        for (parent, change) in TABLE.iter().filter_map(|entry| entry.descent) {
            let parent = TABLE.iter().position(|entry| entry.name == parent).expect("a parent is a row");
            rows.push(rows[parent].with(change).expect("a row's change is on the menus"));
        }
        rows
    });
    &ROWS
}

impl Variant {
    /// The mix that the Improve button runs.
    pub fn improve() -> Variant {
        "improve".parse().expect("it is a row of the table")
    }

    /// The rows of the table, the fifteen published ones first.
    pub fn all() -> impl Iterator<Item = Variant> {
        rows().iter().copied()
    }

    /// Its row of the table, if it has one.
    pub(crate) fn entry(&self) -> Option<&'static Entry> {
        rows().iter().position(|row| row == self).map(|index| &TABLE[index])
    }

    /// The row of the table that differs least, by its place.
    fn nearest(&self) -> usize {
        (0..TABLE.len())
            .min_by_key(|&index| self.differences(&rows()[index]).count())
            .expect("the table has rows")
    }

    /// For one that is not in the table, the nearest that is.
    pub(crate) fn parent(&self) -> Option<Variant> {
        match self.entry() {
            Some(entry) => entry.descent?.0.parse().ok(),
            None => Some(rows()[self.nearest()]),
        }
    }

    /// In words, how it differs from its parent.
    pub(crate) fn change(&self) -> String {
        let Some(parent) = self.parent() else { return "none: this is the anchor".into() };
        self.differences(&parent).map(|menu| self.0[menu].meaning()).collect::<Vec<_>>().join("; ")
    }

    pub(crate) fn starts_with_a_beam(&self) -> bool {
        self.rules().start == super::menus::Start::Beam
    }

    pub(crate) fn uses_the_beam(&self) -> bool {
        self.starts_with_a_beam() || self.rules().refill == super::menus::Refill::Beam
    }

    pub(crate) fn anneals(&self) -> bool {
        self.rules().accept.0 == Accept::Anneal
    }

    pub(crate) fn check(&self, work: Work) -> Result<(), RepairError> {
        if self.rules().start == Start::Beam && work.start > WIDEST_START {
            Err(RepairError::StartTooWide(work.start))
        } else {
            Ok(())
        }
    }

    /// Makes a change such as `destroy=random:8`.
    pub fn with(mut self, change: &str) -> Result<Variant, RepairError> {
        let unknown = || RepairError::NotAChange(change.into());
        let (decision, choice) = change.split_once('=').ok_or_else(unknown)?;
        let index = MENUS
            .iter()
            .position(|menu| menu.name.eq_ignore_ascii_case(decision.trim()))
            .ok_or_else(unknown)?;
        let menu = &MENUS[index];
        let (name, amount) =
            choice.split_once(':').map_or((choice, None), |(name, amount)| (name, Some(amount)));
        let item =
            menu.items.iter().find(|item| item.name.eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
                let known = menu.items.iter().map(|item| item.name).collect::<Vec<_>>().join(", ");
                RepairError::UnknownChoice { decision: menu.name, given: name.into(), known }
            })?;
        let (decision, choice) = (menu.name, item.name);
        self.0[index] = match (amount, &item.amount) {
            (None, _) => Choice::usual(item),
            (Some(_), None) => return Err(RepairError::NeedlessAmount { decision, choice }),
            (Some(given), Some(allowed)) => {
                let amount = whole(given)
                    .and_then(|amount| amount.try_into().ok())
                    .filter(|amount| allowed.range.contains(amount));
                let (least, most) = allowed.range.clone().into_inner();
                let refusal =
                    || RepairError::AmountOutOfRange { decision, choice, least, most, given: given.into() };
                Choice { item, amount: amount.ok_or_else(refusal)? }
            }
        };
        Ok(self)
    }

    /// The menus in which two variants differ.
    fn differences(&self, other: &Variant) -> impl Iterator<Item = usize> {
        (0..MENUS.len()).filter(|&menu| self.0[menu] != other.0[menu])
    }

    pub(super) fn rules(&self) -> Rules {
        match self.0.map(|choice| (choice.item.rule, choice.amount)) {
            [
                (Rule::Start(start), _),
                (Rule::Destroy(destroy), cells),
                (Rule::Refill(refill), _),
                (Rule::Accept(accept), delay),
                (Rule::Restart(restart), patience),
            ] => Rules {
                start,
                destroy: (destroy, cells),
                refill,
                accept: (accept, delay),
                restart: (restart, patience),
            },
            _ => unreachable!("each menu holds its own kind of rule"),
        }
    }
}

impl FromStr for Variant {
    type Err = RepairError;

    fn from_str(text: &str) -> Result<Variant, RepairError> {
        let mut parts = text.split('/').map(str::trim).peekable();
        // Changes alone are changes to the anchor.
        let name = parts.next_if(|part| !part.contains('=')).unwrap_or(TABLE[0].name);
        let index =
            TABLE.iter().position(|entry| entry.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
                let known = TABLE.iter().map(|entry| entry.name).collect::<Vec<_>>().join(", ");
                RepairError::UnknownVariant { given: name.into(), known }
            })?;
        parts.try_fold(rows()[index], Variant::with)
    }
}

/// The nearest row of the table, and the changes from it.
impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let nearest = self.nearest();
        f.write_str(TABLE[nearest].name)?;
        self.differences(&rows()[nearest]).try_for_each(|menu| {
            let Choice { item, amount } = self.0[menu];
            write!(f, "/{}={}", MENUS[menu].name, item.name)?;
            if item.amount.is_some() { write!(f, ":{amount}") } else { Ok(()) }
        })
    }
}

impl TryFrom<String> for Variant {
    type Error = RepairError;

    fn try_from(text: String) -> Result<Variant, RepairError> {
        text.parse()
    }
}

impl From<Variant> for String {
    fn from(variant: Variant) -> String {
        variant.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_one_change_to_its_parent() {
        assert_eq!(rows().len(), TABLE.len());
        for variant in &rows()[1..] {
            assert_eq!(variant.differences(&variant.parent().unwrap()).count(), 1, "{variant}");
        }
        assert_eq!(TABLE.iter().filter(|entry| entry.published.is_some()).count(), 15);
    }
}
