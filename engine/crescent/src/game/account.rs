use super::net::link;
use super::{Context, Instance, Piece};
use crate::host::{AccountNews, NetSignal, Signal};
use crate::net::{Account, AccountStatus};

impl Context {
    /// Transfer codes, and deleting the player's data.
    pub fn account(&mut self) -> &mut Account {
        self.piece(install)
    }
}

fn install(cx: &mut Context) -> Account {
    // Both must hear of a change of player, whether or not the game has used them yet.
    cx.saves();
    cx.leaderboards();
    cx.hooks.signal.set(Piece::Account, |cx, signal| {
        let Signal::Net(NetSignal::Account(news)) = signal else { return };
        cx.account().receive(news);
        if let AccountNews::Joined(Ok(name)) = news {
            cx.player().set_name(name);
            cx.saves().change_player();
            cx.leaderboards().change_player();
        }
    });
    cx.hooks.begin_step.set(Piece::Account, follow_name);
    cx.hooks.between_steps.set(Piece::Account, |instance: &mut Instance| {
        if instance.world().is_some_and(|cx| cx.account().status() == AccountStatus::Deleted) {
            instance.start_as_newcomer();
        }
    });
    let mut account = Account::new(link(cx));
    account.name.push_str(cx.player().name());
    account
}

fn follow_name(cx: &mut Context) {
    if let Some((account, player)) = cx.pieces.pair::<Account, crate::net::LocalPlayer>() {
        player.name().clone_into(&mut account.name);
    }
}
