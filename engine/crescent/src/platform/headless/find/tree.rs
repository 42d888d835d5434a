//! The moments that a search has kept, and the ways to them.

use super::super::controls::Controls;
use super::super::hands::Hands;
use super::super::script::{Command, Miss};
use super::copies::{Bookmark, Route};
use super::tally::Values;
use std::collections::VecDeque;
use std::sync::Arc;

/// Each is a process and an open file, and macOS allows 256 files unless told.
const MOST_BOOKMARKS: usize = 128;

#[derive(Clone, Default)]
pub(super) struct Moment {
    pub parent: usize,
    /// From the parent to here.
    pub commands: Vec<Command>,
    /// From the search's start.
    pub steps: u32,
    pub hands: Hands,
    pub controls: Arc<Controls>,
    pub values: Values,
    pub misses: Vec<Option<Miss>>,
    /// Whether it has left the menus. The values behind a title screen are often only for show.
    pub has_begun: bool,
    /// The attempts that began here.
    pub tries: u32,
}

#[derive(Default)]
pub(super) struct Tree {
    /// The first is where the search begins, and a parent comes before its children.
    pub moments: Vec<Moment>,
    /// By moment, the least lately used first.
    bookmarks: VecDeque<(usize, Bookmark)>,
}

impl Tree {
    pub fn keep_bookmark(&mut self, moment: usize, bookmark: Bookmark) {
        if self.bookmarks.len() == MOST_BOOKMARKS {
            self.bookmarks.pop_front();
        }
        self.bookmarks.push_back((moment, bookmark));
    }

    /// The way from the nearest bookmark.
    pub fn route(&mut self, to: usize) -> Route {
        let is_marked = |moment: &usize| self.bookmarks.iter().any(|(marked, _)| marked == moment);
        let start = self.lineage(to).find(is_marked).unwrap_or(0);
        let marked = self.bookmarks.iter().position(|(marked, _)| *marked == start);
        let used = marked.and_then(|index| self.bookmarks.remove(index));
        self.bookmarks.extend(used.clone());
        Route { from: used.map(|(_, bookmark)| bookmark), commands: self.way_between(start, to) }
    }

    pub fn way_to(&self, moment: usize) -> Vec<Command> {
        self.way_between(0, moment)
    }

    fn way_between(&self, from: usize, to: usize) -> Vec<Command> {
        let backward: Vec<usize> = self.lineage(to).take_while(|&it| it != from).collect();
        backward.iter().rev().flat_map(|&it| self.moments[it].commands.iter().cloned()).collect()
    }

    /// A moment, and then those before it.
    fn lineage(&self, moment: usize) -> impl Iterator<Item = usize> {
        debug_assert!(moment == 0 || self.moments[moment].parent < moment);
        std::iter::successors(Some(moment), |&it| (it > 0).then(|| self.moments[it].parent))
    }
}
