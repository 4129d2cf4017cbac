//! A hunt: a solve, a count or a study whose results are kept, so that it can be resumed, split and joined.
//!
//! One JSON text, the *ledger*, says all there is to know. The other files of its folder are made from it.

mod engines;
mod error;
mod finds;
mod merge;
mod tasks;

pub use crate::search::Shard;
pub use error::HuntError;
pub use finds::{Find, Finds, KEPT};
pub use merge::Gaps;
use serde::{Deserialize, Serialize};
pub use tasks::{Subtrees, Trials};

use crate::{
    puzzle::{Puzzle, Random},
    search::{Block, CRC, Objective, SIGNATURE, Steering, Tally},
    sorting,
};

/// The ledger's name in a hunt's folder.
pub const LEDGER: &str = "hunt.json";
/// Version 1 had no signatures, cuts or checksums.
const VERSION: u64 = 2;

/// What all the shards of a hunt have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Job {
    Solve {
        puzzle: Puzzle,
        #[serde(default, skip_serializing_if = "Steering::is_empty")]
        steering: Steering,
    },
    /// `tasks` is how many subtrees the tree was cut into.
    Count {
        puzzle: Puzzle,
        block: Option<Block>,
        tasks: usize,
        /// Left out if false, so that the checksums of older ledgers hold.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        distinct: bool,
    },
    Study {
        study: String,
        settings: String,
    },
}

/// How far one shard has come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Progress {
    Solve(Finds),
    Count(Subtrees),
    Study(Trials),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub shard: Shard,
    /// How often it has been started, and the seconds of all those runs.
    #[serde(rename = "sittings")]
    pub runs: u64,
    pub seconds: f64,
    /// Of the build that last ran it.
    #[serde(default = "engines::first_signature")]
    pub signature: String,
    /// Of a count: which subtrees its numbers stand for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cut: Option<u32>,
    /// Only in the text: writing sets it, and reading checks and clears it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<u32>,
    #[serde(flatten)]
    pub progress: Progress,
}

/// A run's own ledger has one part; a merged one has those of every run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hunt {
    version: u64,
    #[serde(default, rename = "merged")]
    is_merged: bool,
    pub job: Job,
    pub parts: Vec<Part>,
}

impl Job {
    pub fn kind(&self) -> &'static str {
        match self {
            Job::Solve { .. } => "solve",
            Job::Count { .. } => "count",
            Job::Study { .. } => "study",
        }
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        match self {
            Job::Solve { puzzle, .. } | Job::Count { puzzle, .. } => Some(puzzle),
            Job::Study { .. } => None,
        }
    }

    /// What a solve's figures count.
    pub fn objective(&self) -> Objective {
        if let Job::Solve { steering, .. } = self { steering.objective } else { Objective::default() }
    }

    /// Says what this job is, where it is not the one wanted.
    fn check_is(&self, wanted: &Job) -> Result<(), HuntError> {
        let what = match (self, wanted) {
            _ if self == wanted => return Ok(()),
            _ if self.kind() != wanted.kind() => format!("a {}, not a {}", self.kind(), wanted.kind()),
            (Job::Solve { puzzle, steering }, Job::Solve { puzzle: same, steering: other })
                if puzzle == same =>
            {
                let rule = steering.difference(other).expect("nothing else can differ");
                format!("a solve that is steered in another way: its --{} differs", rule.name())
            }
            (Job::Study { study, settings }, _) => {
                format!("another study: {study}, with {}", in_words(settings))
            }
            (
                Job::Count { puzzle, block, distinct, .. },
                Job::Count { puzzle: same, block: other, distinct: wanted, .. },
            ) if puzzle == same => match block {
                _ if distinct != wanted => {
                    format!("a count {} --distinct", if *distinct { "with" } else { "without" })
                }
                _ if block == other => "a count whose tree was cut in another way".into(),
                Some(block) => format!("a count of block {block}"),
                None => "a count of the whole board".into(),
            },
            _ => {
                let name = self.puzzle().and_then(Puzzle::name).map(|name| format!(", {name}"));
                format!("a {} of another puzzle{}", self.kind(), name.unwrap_or_default())
            }
        };
        Err(HuntError::Holds(what))
    }
}

impl Part {
    /// The CRC-32 of all that a count's or a study's result rests on. A solve has none: its boards prove themselves.
    fn checksum_in(&self, job: &Job) -> Option<u32> {
        let json = || serde_json::to_vec(&(job, self.shard, &self.signature, self.cut, &self.progress));
        self.finds().is_none().then(|| CRC.checksum(&json().expect("plain data has a JSON form")))
    }

    pub fn finds_mut(&mut self) -> Option<&mut Finds> {
        if let Progress::Solve(finds) = &mut self.progress { Some(finds) } else { None }
    }

    pub fn finds(&self) -> Option<&Finds> {
        if let Progress::Solve(finds) = &self.progress { Some(finds) } else { None }
    }

    /// The seed of this run of a solve, such that no two shards or runs search alike.
    pub fn run_seed(&self, seed: u64) -> u64 {
        let numbers = [self.shard.index() as u64 - 1, self.runs.saturating_sub(1)];
        if numbers == [0, 0] {
            return seed;
        }
        numbers
            .into_iter()
            .fold(seed, |seed, number| Random::new(Random::new(seed).next_u64() ^ number).next_u64())
    }
}

impl Hunt {
    pub fn new(job: Job, shard: Shard, progress: Progress) -> Hunt {
        let signature = SIGNATURE.into();
        let part = Part { shard, runs: 0, seconds: 0.0, signature, cut: None, checksum: None, progress };
        Hunt { version: VERSION, is_merged: false, job, parts: vec![part] }
    }

    /// Every board is scored again.
    pub fn read(text: &str) -> Result<Hunt, HuntError> {
        #[derive(Deserialize)]
        struct Heading {
            version: u64,
        }
        let Heading { version } = serde_json::from_str(text)?;
        if version > VERSION {
            return Err(HuntError::Newer(version));
        }
        let mut hunt: Hunt = serde_json::from_str(text)?;
        let shards = hunt.shards();
        if hunt.parts.is_empty()
            || (hunt.parts.len() > 1 && !hunt.is_merged)
            || !hunt.parts.iter().all(|part| part.is_of_split(shards) && part.seconds >= 0.0)
        {
            return Err(HuntError::Damaged("its parts do not agree".into()));
        }
        for part in &mut hunt.parts {
            match (&hunt.job, &mut part.progress) {
                (Job::Solve { puzzle, steering }, Progress::Solve(finds)) => {
                    finds.rescore(puzzle, steering.objective)
                }
                (&Job::Count { tasks, .. }, Progress::Count(done)) => done.check(part.shard.count_of(tasks)),
                (Job::Study { .. }, Progress::Study(trials)) => trials.check(part.shard),
                _ => Err(HuntError::Damaged("a part is of another kind than its job".into())),
            }?;
            let checksum = part.checksum.take();
            if (version > 1 || checksum.is_some()) && checksum != part.checksum_in(&hunt.job) {
                return Err(HuntError::Damaged(format!("shard {} does not match its checksum", part.shard)));
            }
        }
        Ok(Hunt { version: VERSION, ..hunt })
    }

    pub fn write(&self) -> String {
        let mut hunt = self.clone();
        hunt.parts.iter_mut().for_each(|part| part.checksum = part.checksum_in(&self.job));
        serde_json::to_string(&hunt).expect("plain data has a JSON form") + "\n"
    }

    /// Whether a run that would begin as `fresh` can carry this hunt on.
    pub fn check_resumes(&self, fresh: &Hunt) -> Result<(), HuntError> {
        let (own, wanted) = (self.part().shard, fresh.part().shard);
        if self.is_merged {
            Err(HuntError::Holds("merged shards; resume each in its own folder".into()))
        } else if own != wanted
            && self.job.kind() == fresh.job.kind()
            && self.job.puzzle() == fresh.job.puzzle()
        {
            Err(HuntError::Holds(format!("shard {own}, not {wanted}")))
        } else {
            self.job.check_is(&fresh.job).and_then(|()| self.part().check_adds_to(fresh.part()))
        }
    }

    /// This hunt as a run carries it on, once [`Hunt::check_resumes`] has passed.
    #[must_use]
    pub fn resumed_by(mut self, fresh: &Hunt) -> Hunt {
        self.part_mut().signature.clone_from(&fresh.part().signature);
        self.part_mut().cut = fresh.part().cut;
        self
    }

    /// The only part of a run's own ledger.
    pub fn part(&self) -> &Part {
        &self.parts[0]
    }

    pub fn part_mut(&mut self) -> &mut Part {
        &mut self.parts[0]
    }

    /// Of all parts together.
    pub fn seconds(&self) -> f64 {
        self.parts.iter().map(|part| part.seconds).sum()
    }

    /// Of a solve's parts together.
    pub fn states(&self) -> u64 {
        self.parts.iter().filter_map(Part::finds).fold(0, |sum, finds| finds.states.saturating_add(sum))
    }

    /// Every board of a solve, the best first, and of equals the earliest.
    pub fn finds(&self) -> Vec<(&Part, &Find)> {
        let of_part = |part| {
            Part::finds(part).into_iter().flat_map(|finds| &finds.boards).map(move |find| (part, find))
        };
        let mut finds: Vec<_> = self.parts.iter().flat_map(of_part).collect();
        sorting::by(&mut finds, |(_, a), (_, b)| b.score.cmp(&a.score).then(a.seconds.total_cmp(&b.seconds)));
        finds
    }

    /// Of the tasks that a count has ended.
    pub fn tally(&self) -> Tally {
        let of_part = |part: &Part| {
            if let Progress::Count(tasks) = &part.progress { tasks.tally } else { Tally::default() }
        };
        self.parts.iter().map(of_part).sum()
    }

    /// Of a study, those of each part.
    pub fn trials(&self) -> impl Iterator<Item = &Trials> {
        self.parts.iter().filter_map(|part| match &part.progress {
            Progress::Study(trials) => Some(trials),
            _ => None,
        })
    }
}

/// A study's settings, from their query, as flags.
fn in_words(query: &str) -> String {
    let given = form_urlencoded::parse(query.as_bytes()).filter(|(_, value)| !value.is_empty());
    given.map(|(name, value)| format!("--{name} {value}")).collect::<Vec<_>>().join(" ")
}
