//! The dialogs for the boards, the player's name and their account.

use super::Menus;
use crate::common::Progress;
use crescent::prelude::*;

/// A dialog that covers the phase's own screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Board,
    DailyBoard,
    Name,
    Account,
}

impl Menus {
    /// Takes another board than `score`. On one of [`ScoreStyle::Time`], the lowest wins.
    pub(crate) fn set_board(&mut self, name: &str, style: ScoreStyle) {
        self.board = name.into();
        self.style = style;
    }

    pub(super) fn leaderboard(&self) -> Leaderboard<'_> {
        let board = Leaderboard::new(&self.board);
        if self.style == ScoreStyle::Time { board.lowest_first() } else { board }
    }

    /// Asks for a name, the first time that others will see one.
    pub(super) fn ask_for_name(&mut self, cx: &mut Context) {
        let is_stock = cx.player().name().starts_with("Player ");
        if self.player_name.is_some() && is_stock && !self.settings.was_asked_name {
            self.page = Some(Page::Name);
            self.player_name = Some(String::new());
        }
    }

    pub(super) fn step_pages(&mut self, cx: &mut Context) {
        if let (Some(name), Some(typed)) = (&mut self.player_name, cx.input().text("name")) {
            *name = typed.into();
        }
        let pressed = |action| cx.input().pressed(action);
        let next = match self.page {
            _ if self.is_playing() => None,
            None if pressed("scores") => {
                Some(if self.is_daily { Page::DailyBoard } else { Page::Board })
            }
            Some(Page::Board) if pressed("other-board") => Some(Page::DailyBoard),
            Some(Page::DailyBoard) if pressed("other-board") => Some(Page::Board),
            Some(_) if pressed("account") => Some(Page::Account),
            Some(_) if pressed("close-scores") => None,
            page => page,
        };
        if next != self.page {
            self.turn_to(cx, next);
        }
        match self.page {
            Some(Page::Board | Page::DailyBoard) => self.card.step(cx),
            Some(Page::Account) => self.account.step(cx),
            _ => {}
        }
    }

    fn turn_to(&mut self, cx: &mut Context, page: Option<Page>) {
        if let Some(name) = &mut self.player_name {
            // Another device's name may have come with a transfer code.
            if self.page != Some(Page::Account) && self.page.is_some() {
                cx.player().set_name(name);
            }
            cx.player().name().clone_into(name);
        }
        if std::mem::replace(&mut self.page, page) == Some(Page::Name) {
            self.settings.was_asked_name = true;
            self.settings.save(cx);
        }
        self.card = (self.card_for)(self);
    }

    pub(super) fn plain_card(&self) -> LeaderboardCard {
        LeaderboardCard::new(self.leaderboard()).style(self.style)
    }

    pub(super) fn draw_page(&self, hud: Hud, page: Page) {
        let title = match page {
            Page::Board => "Scores",
            Page::DailyBoard => "Daily",
            Page::Name => "Your name",
            Page::Account => "Your data",
        };
        let dialog = hud.dialog(title);
        match page {
            Page::Board | Page::DailyBoard => self.card.draw(dialog),
            Page::Name => {
                _ = dialog
                    .text("Others will see it beside your score.")
                    .size(16.0)
                    .align(Flex::Center)
            }
            Page::Account => self.account.draw(dialog),
        }
        if let Some(name) = self.player_name.as_ref().filter(|_| page != Page::Account) {
            dialog.text_field("Your name", "name", name).max_length(32);
        }
        if page == Page::Name {
            dialog.button("Continue", "close-scores").shortcut(Key::Escape);
            return;
        }
        let row = dialog.button_row();
        row.button("Back", "close-scores").shortcut(Key::Escape);
        if page != Page::Account {
            if self.contests.has_daily() {
                let is_daily = page == Page::DailyBoard;
                let (icon, label) = if is_daily {
                    (Icon::Trophy, "Scores")
                } else {
                    (Icon::CalendarToday, "Daily")
                };
                row.icon_button(icon, label, "other-board");
            }
            row.icon_button(Icon::Person, "Your data", "account");
        }
    }
}
