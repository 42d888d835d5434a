use super::Piece;
use super::{Element, Frame, View, canvas::painter};
use crate::canvas::Painter;
use crate::host::FrameTime;
use crate::ui::Hud;
use crate::ui::internals::Tree;
use std::cell::RefCell;

impl Frame<'_> {
    /// The HUD, to declare what is on screen in this frame.
    pub fn hud(&mut self) -> Hud<'_> {
        self.piece(install);
        let cx = self.cx;
        let tree = tree_at(self.view, self.time);
        tree.borrow_mut().language = cx.language();
        Hud::new(tree, &cx.pieces, self.viewpoint, self.time.blend, cx.shell.can_exit(), &cx.host)
    }
}

fn install(frame: &mut Frame) -> RefCell<Tree> {
    painter(frame.view, frame.cx);
    let hooks = &mut frame.view.hooks;
    hooks.event.set(Piece::Hud, |view, event| with_tree(view, &mut |tree| tree.event(event)));
    hooks.before_step.set(Piece::Hud, |view| {
        with_tree(view, &mut |tree| {
            tree.sense(None);
            true
        });
    });
    hooks.end.set(Piece::Hud, |frame| {
        let view = &mut *frame.view;
        tree_at(view, frame.time);
        if let Some((tree, painter)) = view.pieces.pair::<RefCell<Tree>, Painter>() {
            tree.get_mut().finish(painter);
            tree.get_mut().actions().for_each(|action| frame.cx.input.offer(action));
            view.signals.append(&mut tree.get_mut().out.signals);
        }
    });
    hooks.elements.set(Piece::Hud, |view, elements| {
        if let Some(tree) = view.pieces.get::<RefCell<Tree>>() {
            tree.borrow()
                .list(&mut |role, label, rect| elements.push(Element { role, label, rect }));
        }
    });
    RefCell::new(Tree::new(
        frame.view.outbox.clone(),
        frame.view.screen,
        frame.view.witness.clone(),
        frame.language(),
    ))
}

/// The tree, brought up to this frame.
fn tree_at(view: &mut View, time: FrameTime) -> &RefCell<Tree> {
    let tree = view.pieces.get_mut::<RefCell<Tree>>().expect("the HUD is installed");
    let ambient = &mut tree.get_mut().ambient;
    ambient.screen = view.screen;
    ambient.reduced_motion = view.reduced_motion;
    ambient.dt = time.dt;
    tree
}

fn with_tree(view: &mut View, run: &mut dyn FnMut(&mut Tree) -> bool) -> bool {
    view.pieces.get_mut::<RefCell<Tree>>().map(RefCell::get_mut).is_some_and(|tree| {
        let result = run(tree);
        view.signals.append(&mut tree.out.signals);
        result
    })
}
