//! The buttons of `www/labs/player.js`.

use maud::{Markup, html};
use serde::Deserialize;

use super::parts;

/// What a `Player` says of itself.
#[derive(Clone, Debug, Deserialize)]
pub struct Playing {
    pub is_playing: bool,
    /// Steps a second, or `full`.
    pub speed: String,
}

impl Playing {
    /// To go inside `.controls`. Speeds are values and their labels.
    pub(crate) fn controls(&self, has_begun: bool, has_ended: bool, speeds: &[(&str, &str)]) -> Markup {
        html! {
            button.primary type="button" data-action="player.toggle" {
                (if self.is_playing { "Pause" } else if has_ended { "Again" } else { "Play" })
            }
            (parts::button("player.step", "Step", !has_ended))
            (parts::button("player.restart", "Restart", has_begun))
            (parts::menu("speed", "Speed", speeds, &self.speed, &format!("{} a second", self.speed)))
        }
    }
}
