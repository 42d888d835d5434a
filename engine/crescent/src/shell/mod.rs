//! The app or page around a game. With none, a game is always active and never closed.

mod host;

pub use crate::host::{Offer, Sharing};
pub use host::Host;

use crate::host::Launch;
use serde::{Deserialize, Serialize};

/// What [`Game::shell_changed`](crate::Game::shell_changed) is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ShellChange {
    /// The game is on screen and takes steps.
    Active,
    /// The game is off screen: it takes no steps and makes no sound.
    Inactive,
    /// The shell closed the game, which is dropped next.
    Closed,
    /// The player left the game, which is dropped next.
    Exit,
}

/// What a game knows of its shell. Get it with [`Context::shell`](crate::Context::shell).
#[derive(Debug)]
pub struct Shell {
    pub(crate) active: bool,
    pub(crate) exiting: bool,
    /// What the game was last told, until a run has put it on its tape.
    pub(crate) untaped_change: Option<ShellChange>,
    pub(crate) launch_link: Option<String>,
    share_link: Option<String>,
    can_exit: bool,
    language: String,
}

impl Shell {
    pub(crate) fn new(launch: &Launch) -> Self {
        Self {
            active: launch.active,
            exiting: false,
            untaped_change: None,
            launch_link: launch.launch_link.clone(),
            share_link: launch.share_link.clone(),
            can_exit: launch.can_exit,
            language: launch.language.clone(),
        }
    }

    /// Whether the game is on screen.
    pub fn is_active(&self) -> bool {
        self.active
    }

    /// Whether [`Context::exit`](crate::Context::exit) leads anywhere. Hide your own exit button when it does not.
    pub fn can_exit(&self) -> bool {
        self.can_exit
    }

    /// The player's language as a BCP 47 tag, such as `pt-BR`, where the host or their device names one.
    pub fn language(&self) -> Option<&str> {
        Some(self.language.as_str()).filter(|tag| !tag.is_empty())
    }

    /// The link that opened the game.
    pub fn launch_link(&self) -> Option<&str> {
        self.launch_link.as_deref()
    }

    /// The game's public link, for sharing.
    pub fn share_link(&self) -> Option<&str> {
        self.share_link.as_deref()
    }

    /// The decoded value of one query parameter of the launch link.
    pub fn launch_parameter(&self, name: &str) -> Option<String> {
        let (_, query) = self.launch_link()?.split('#').next()?.split_once('?')?;
        form_urlencoded::parse(query.as_bytes())
            .find(|(key, _)| key == name)
            .map(|(_, value)| value.into_owned())
    }
}
