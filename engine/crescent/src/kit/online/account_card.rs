use super::{GOLD, QUIET};
use crate::canvas::Icon;
use crate::game::Context;
use crate::math::Color;
use crate::net::AccountStatus;
use crate::ui::{Flex, Hud};

const MAKE: &str = "account.make-code";
const TYPE: &str = "account.code";
const JOIN: &str = "account.join";
const ASK: &str = "account.ask";
const DELETE: &str = "account.delete";
const DANGER: Color = Color::hex(0xe5484d);

/// Lets a player make a transfer code, enter one, and delete their data. Put it in any dialog, as you would a
/// [`LeaderboardCard`](super::LeaderboardCard).
#[derive(Clone, Debug, Default)]
pub struct AccountCard {
    has_backend: bool,
    status: Option<AccountStatus>,
    code: Option<String>,
    typed: String,
    is_asking: bool,
}

impl AccountCard {
    /// Follows its buttons. Call it in each step while the card is shown.
    pub fn step(&mut self, cx: &mut Context) {
        if let Some(typed) = cx.input().text(TYPE) {
            typed.clone_into(&mut self.typed);
        }
        let [make, join, ask, delete] =
            [MAKE, JOIN, ASK, DELETE].map(|action| cx.input().pressed(action));
        self.has_backend = cx.player().has_backend();
        let account = cx.account();
        if make {
            account.make_code();
        } else if join {
            account.join(&self.typed);
        } else if delete && self.is_asking {
            account.delete();
        }
        self.is_asking ^= ask;
        self.status = Some(account.status());
        if self.code.as_deref() != account.code() {
            self.code = account.code().map(str::to_owned);
        }
    }

    /// Adds it to a dialog or a card.
    pub fn draw(&self, hud: Hud) {
        let column = hud.column().fill().align(Flex::Stretch).gap(10.0);
        let is_free = self.status != Some(AccountStatus::Waiting);
        let note = |words| column.text(words).size(15.0).color(QUIET).align(Flex::Center);
        if self.is_asking {
            column.text("Delete your saves and scores for good?").align(Flex::Center);
            let row = column.row().fill().gap(8.0);
            row.button("Keep them", ASK).secondary().size(17.0).grow();
            row.button("Delete", DELETE)
                .secondary()
                .color(DANGER)
                .size(17.0)
                .enabled(is_free)
                .grow();
        } else {
            match &self.code {
                _ if !self.has_backend => {}
                Some(code) => {
                    column.verbatim(code).size(26.0).color(GOLD).align(Flex::Center);
                    note("Keep this code safe. It brings your progress to another device.");
                }
                None => {
                    _ = column
                        .button("Get a transfer code", MAKE)
                        .secondary()
                        .size(17.0)
                        .enabled(is_free)
                }
            }
            if self.has_backend {
                let row = column.row().fill().gap(8.0);
                row.text_field("Enter a code", TYPE, &self.typed).max_length(20).grow();
                row.icon_button(Icon::Login, "Use code", JOIN).enabled(is_free);
            }
            column.button("Delete my data", ASK).secondary().with_icon(Icon::Delete).size(17.0);
        }
        match self.status {
            Some(AccountStatus::Waiting) => _ = note("Connecting…"),
            Some(AccountStatus::Joined) => _ = note("Welcome back!"),
            Some(AccountStatus::UnknownCode) => _ = note("No player has that code"),
            Some(AccountStatus::Offline) => _ = note("Offline"),
            _ => {}
        }
    }
}
