//! One of several independent parts of a hunt.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

const MAX_SHARDS: usize = 10_000;

/// Written `I/N`, with I from 1 to N. Tasks are dealt to the shards in turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: usize,
    of: usize,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, of: 1 };

    pub fn index(self) -> usize {
        self.index
    }

    pub fn of(self) -> usize {
        self.of
    }

    /// How many of all the tasks are this shard's.
    pub fn count_of(self, tasks: usize) -> usize {
        tasks.saturating_sub(self.index - 1).div_ceil(self.of)
    }

    pub fn has(self, task: usize) -> bool {
        task % self.of == self.index - 1
    }

    /// `None` for the whole.
    pub fn if_partial(self) -> Option<Shard> {
        (self.of > 1).then_some(self)
    }

    /// The number among all the tasks of this shard's `own`-th.
    pub fn task(self, own: usize) -> usize {
        own * self.of + self.index - 1
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let numbers = text.split_once('/').map(|(index, of)| (index.trim().parse(), of.trim().parse()));
        match numbers {
            Some((Ok(index @ 1..), Ok(of @ ..=MAX_SHARDS))) if index <= of => Ok(Shard { index, of }),
            _ => Err(format!("a shard reads I/N, with I from 1 to N, and N at most {MAX_SHARDS}")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Shard, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}
