//! Which of a hunt's results hold in a build with other engines.
//!
//! Boards do, as they are scored again. A count's subtrees do if the tree is cut in the same way. A study's runs do not,
//! but for those of release 0.1.0: only the beam has changed since, and a trial by either beam is a fair one.

use super::{Hunt, HuntError, Part, Progress};
use crate::{
    search::{FIRST_SIGNATURE, SIGNATURE},
    sorting,
};

pub(super) fn first_signature() -> String {
    FIRST_SIGNATURE.into()
}

impl Part {
    /// Whether this part's results can be added to those of another of the same job.
    pub(super) fn check_adds_to(&self, other: &Part) -> Result<(), HuntError> {
        let (own, wanted) = (&self.signature, &other.signature);
        let what = match (&self.progress, self.cut.zip(other.cut)) {
            (Progress::Solve(_), _) => return Ok(()),
            (_, Some((cut, other))) if cut == other => return Ok(()),
            (_, Some(_)) => "a count whose tree was cut in another way",
            _ if own == wanted
                || [own, wanted]
                    .iter()
                    .all(|signature| [FIRST_SIGNATURE, SIGNATURE].contains(&signature.as_str())) =>
            {
                return Ok(());
            }
            (Progress::Count(_), _) => "a count whose tree may have been cut in another way",
            (Progress::Study(_), _) => "a study whose runs came from other engines",
        };
        let signatures =
            if own == wanted { String::new() } else { format!(" (signature {own}, not {wanted})") };
        Err(HuntError::Holds(format!("{what}{signatures}; only the build that began it can add to it")))
    }
}

impl Hunt {
    /// For a new count, with its [`crate::search::Count::cut`].
    #[must_use]
    pub fn with_cut(mut self, cut: u32) -> Hunt {
        self.part_mut().cut = Some(cut);
        self
    }

    /// A sentence on what came from builds with other engines, if anything did.
    pub fn other_engines(&self) -> Option<String> {
        let of_boards = self.finds().into_iter().map(|(_, find)| {
            find.repeat.rsplit_once(" --signature ").map_or(FIRST_SIGNATURE, |(_, signature)| signature)
        });
        let of_parts = self.parts.iter().map(|part| part.signature.as_str());
        let others =
            sorting::distinct(of_parts.chain(of_boards).filter(|&other| other != SIGNATURE).collect());
        let meaning = match self.part().progress {
            Progress::Solve(_) => "The boards hold, but each `repeat` needs the engines that found its board",
            Progress::Count(_) => "Its subtrees are exact all the same",
            Progress::Study(_) if others == [FIRST_SIGNATURE] => {
                "Only runs that use the beam would come out otherwise here"
            }
            Progress::Study(_) => "The rows are theirs, and this build may give others",
        };
        (!others.is_empty()).then(|| {
            let others = others.join(", ");
            format!("this hunt has work from other engines (signature {others}, not {SIGNATURE}). {meaning}")
        })
    }
}
