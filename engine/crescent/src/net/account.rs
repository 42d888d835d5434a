use super::Link;
use crate::host::{AccountNews, Call, Failure};

/// The player's standing with the backend: taking it to another device, and leaving for good. Get it with
/// [`Context::account`](crate::Context::account). `AccountCard` shows all of it in a dialog.
pub struct Account {
    link: Link,
    pub(crate) name: String,
    status: AccountStatus,
    code: Option<String>,
}

/// What has come of the last call to an [`Account`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AccountStatus {
    /// Nothing is under way.
    Idle,
    /// The backend has yet to answer.
    Waiting,
    /// This device is now the code's player.
    Joined,
    /// No player has that code.
    UnknownCode,
    /// The backend could not be reached, and nothing has changed.
    Offline,
    /// The player's data is gone, and the game starts afresh when this step ends.
    Deleted,
}

impl Account {
    pub(crate) fn new(link: Link) -> Self {
        Self { link, name: String::new(), status: AccountStatus::Idle, code: None }
    }

    /// What has come of the last call.
    pub fn status(&self) -> AccountStatus {
        self.status
    }

    /// Asks for a transfer code, which takes the place of the player's last. It lasts until then, so that one
    /// which is written down still works after a site's data is cleared.
    pub fn make_code(&mut self) {
        self.ask(Call::NewCode { name: self.name.clone() });
    }

    /// The code that has just been made, such as `K7QD-2MXA-9TRE`. Whoever has it can become this player.
    pub fn code(&self) -> Option<&str> {
        self.code.as_deref()
    }

    /// Makes this device the player of a code, however it is typed. Where both have a save in one slot, that is a
    /// [conflict](super::Saves::conflict).
    pub fn join(&mut self, typed: &str) {
        match crescent_protocol::transfer_code(typed) {
            Some(code) => self.ask(Call::Join(code)),
            None if self.status != AccountStatus::Waiting => {
                self.status = AccountStatus::UnknownCode
            }
            None => {}
        }
    }

    /// Deletes the player's saves, scores, runs and name, from the backend and then from this device, and starts
    /// the game afresh. It cannot be undone, so ask first.
    pub fn delete(&mut self) {
        match self.link.has_backend {
            true => self.ask(Call::DeletePlayer),
            false => self.status = AccountStatus::Deleted,
        }
    }

    fn ask(&mut self, call: Call) {
        if !self.link.has_backend {
            self.status = AccountStatus::Offline;
        } else if self.status != AccountStatus::Waiting {
            self.status = AccountStatus::Waiting;
            self.link.call(call);
        }
    }

    pub(crate) fn receive(&mut self, news: &AccountNews) {
        self.status = match news {
            AccountNews::Code(Ok(code)) => {
                let groups = (0..code.len()).step_by(4).filter_map(|at| code.get(at..at + 4));
                self.code = Some(groups.collect::<Vec<_>>().join("-"));
                AccountStatus::Idle
            }
            AccountNews::Joined(Ok(_)) => {
                self.code = None;
                AccountStatus::Joined
            }
            AccountNews::Joined(Err(Failure::Refused(_))) => AccountStatus::UnknownCode,
            AccountNews::Deleted(Ok(())) => AccountStatus::Deleted,
            _ => AccountStatus::Offline,
        };
    }
}
