//! The title screen, and the cards and menus around the board.

use super::Puzzle;
use super::boosters::MORE_MOVES;
use super::hints::Hint;
use super::layout::Layout;
use super::level::Target;
use super::look::{Banner, darker, label, lighter, outlines, square};
use crate::{Genre, Phase};
use crescent::assets::Language;
use crescent::prelude::*;

/// With this few moves left, the number turns red.
const FEW_MOVES: u32 = 5;

impl Puzzle {
    pub(super) fn draw_title(&self, frame: &mut Frame, drift: f32) {
        self.art.parade(&mut frame.canvas(), drift);
        self.menus.draw(self.menus.hud(frame), |screen| {
            if self.total_stars() > 0 {
                self.star_counter(screen);
            }
        });
    }

    pub(super) fn star_counter(&self, place: Hud) {
        let (earned, all) = (self.total_stars(), 3 * self.levels.len());
        place.counter(Icon::Star, format_args!("{earned}/{all}")).label("Stars");
    }

    pub(super) fn draw_round(&self, frame: &mut Frame, time: f32) {
        let (screen, round, language) = (frame.screen(), &self.round, frame.language());
        let layout = Layout::new(screen, round);
        let mut canvas = frame.canvas();
        self.draw_cards(&mut canvas, &layout, screen.safe_area, &language, time);
        // The very first move is a lesson, so it is a good one.
        let pick = |hint: Hint| if self.menus.is_first_play() { hint.best } else { hint.least };
        let hint = round.hint.filter(|_| self.shows_hint()).map(pick);
        let mut cells = canvas.scope().translate(layout.origin).scale(layout.cell);
        self.art.board(&mut cells, round, &self.hand, hint, time);
        if let Some(swap) = hint.filter(|_| self.menus.is_first_play()) {
            self.art.pointing_hand(&mut cells, swap, time);
        }
        self.effects.draw(&mut canvas, &layout, &self.art, time);
        if let Some((banner, since)) = self.effects.banner {
            let words = match banner {
                Banner::Praise(word) => &self.config.praise[word],
                Banner::Shuffle => "Shuffle!",
                Banner::GoalsMet => "Goals met!",
            };
            self.art.banner(&mut canvas, &layout, language.text(words), time - since);
        }

        let hud = self.menus.hud(frame);
        hud.top_bar().exit_button().spacer().pause_button();
        self.draw_numbers(hud, &layout);
        self.draw_advice(hud, &layout);
        self.draw_boosters(hud, &layout);
        self.menus.draw(hud, |screen| match self.phase() {
            Phase::Won => {
                screen.stars(round.stars(), 3).stat("Score", round.score);
                if let Some(next) = round.level.stars.get(round.stars() as usize - 1) {
                    screen.stat("Next star", next);
                }
            }
            Phase::Lost => {
                if self.offers_moves() {
                    let words =
                        format_args!("{}  ×{}", language.text("5 more moves"), self.offers_left());
                    let button = screen.button(words, MORE_MOVES).label("5 more moves");
                    button.with_icon(Icon::Star).color(self.art.theme.positive);
                }
                for (task, it) in round.level.tasks.iter().enumerate() {
                    if round.left(task) > 0 {
                        screen.stat(
                            self.name_of(it.target),
                            tr!(hud, "{left} to go", left = round.left(task)),
                        );
                    }
                }
            }
            _ => {}
        });
    }

    fn draw_advice(&self, hud: Hud, layout: &Layout) {
        let place = || match layout.is_wide {
            true => hud
                .pin_at(vec2(layout.score.center().x, layout.board.max.y))
                .max_width(layout.score.width()),
            false => hud.dock(Dock::Bottom),
        };
        let is_untouched = self.round.takes_swaps() && self.round.score == 0;
        if self.is_aiming() {
            place()
                .keyed(1)
                .text("Pick a place")
                .size(19.0 * layout.unit)
                .align(Flex::Center)
                .rise();
        } else if let Some(score) =
            self.ghost_score.filter(|_| !is_untouched && self.menus.is_playing())
        {
            let rival = place().row().gap(6.0);
            rival
                .verbatim(self.menus.rival_name())
                .with_icon(Icon::SportsScore)
                .size(17.0 * layout.unit);
            rival.text(score).size(20.0 * layout.unit).color(self.art.theme.accent);
        } else if self.menus.is_first_play() {
            self.menus.hint(place(), "Swipe to line up three");
        } else if let Some(tip) =
            self.config.levels[self.level].tip.as_ref().filter(|_| is_untouched)
        {
            place().text(tip).size(19.0 * layout.unit).align(Flex::Center).rise().leave();
        }
    }

    /// Whether a level's name is only its number.
    pub(super) fn is_numbered(&self, level: usize) -> bool {
        self.config.levels[level].name.parse() == Ok(level + 1)
    }

    fn name_of(&self, target: Target) -> &str {
        match target {
            Target::Piece(color) => &self.config.pieces[usize::from(color)].name,
            Target::Blocker(id) => &self.config.blockers[usize::from(id)].name,
            Target::Score => "Points",
        }
    }

    /// They are the HUD's, so that a screen reader has them.
    fn draw_numbers(&self, hud: Hud, layout: &Layout) {
        let (round, unit) = (&self.round, layout.unit);
        let is_low = round.moves <= FEW_MOVES && !round.is_flourish;
        let moves = hud.pin_at(vec2(layout.moves.center().x, layout.moves.max.y - 6.0 * unit));
        let color = if is_low { Color::hex(0xff7a7a) } else { Color::WHITE };
        moves.heading(round.moves).size(48.0 * unit).color(color).label("Moves");
        let foot = match layout.is_wide {
            true => vec2(layout.score.center().x, layout.score.min.y + 50.0 * unit),
            false => vec2(layout.moves.center().x, layout.score.max.y - 8.0 * unit),
        };
        let size = if layout.is_wide { 30.0 } else { 22.0 };
        hud.pin_at(foot).heading(self.effects.shown_score).size(size * unit).label("Score");
        for (task, it) in round.level.tasks.iter().enumerate() {
            let left = round.left(task);
            if left > 0 {
                let slot = layout.goal(task);
                // Longer numbers shrink to the width of three figures.
                let size = slot.size * (2.8 / (left.ilog10() + 1) as f32).min(1.0);
                let pin = hud.keyed(task as u32 + 1).pin_at(slot.number + Vec2::Y * size * 0.62);
                pin.heading(left).size(size).label(self.name_of(it.target));
            }
        }
    }

    fn draw_cards(
        &self,
        canvas: &mut Canvas,
        layout: &Layout,
        safe: Rect,
        language: &Language,
        time: f32,
    ) {
        let (art, round, unit) = (&self.art, &self.round, layout.unit);
        for card in [layout.moves, layout.goals, layout.score] {
            art.card(canvas, card, unit);
        }
        let small = TextStyle::default().font(Font::BLACK).centered().size(14.0 * unit);
        let top = vec2(layout.moves.center().x, layout.moves.min.y + 20.0 * unit);
        // Spacing would part the letters of a joined script.
        let spacing = if language.is_right_to_left() { 0.0 } else { unit };
        canvas.text(
            language.text("MOVES"),
            top,
            &small.letter_spacing(spacing).color(art.theme.accent),
        );

        let (at, width, lines) = match layout.is_wide {
            true => (
                vec2(layout.score.center().x, layout.score.max.y + 10.0 * unit),
                layout.score.width(),
                2,
            ),
            false => (vec2(safe.center().x, layout.moves.min.y - 46.0), safe.width() - 136.0, 1),
        };
        let size = if layout.is_wide { 20.0 * unit } else { 23.0 };
        let style = label(size, art.ink).anchor(vec2(0.5, 0.0)).wrap(width).max_lines(lines);
        let number = self.level + 1;
        match self.is_numbered(self.level) {
            true => canvas.text(tr!(language, "Level {level}", level = number), at, &style),
            false => {
                canvas.text(format_args!("{number}. {}", language.text(self.level())), at, &style)
            }
        };

        for (task, it) in round.level.tasks.iter().enumerate() {
            let slot = layout.goal(task);
            let size = slot.radius * (1.0 + 0.25 * self.effects.bump(task, time));
            art.target(&mut canvas.scope().translate(slot.picture).scale(size), it.target);
            if round.left(task) == 0 {
                canvas.circle(slot.number, 0.55 * slot.size, art.theme.positive);
                let tick = Paint::from(art.ink).stroke(Stroke::new(0.7 * unit, art.ink));
                canvas.icon(Icon::Check, square(slot.number, 0.45 * slot.size), tick);
            }
        }
        self.draw_meter(canvas, layout);
    }

    /// The score, on its way past the stars.
    fn draw_meter(&self, canvas: &mut Canvas, layout: &Layout) {
        let (art, unit, card) = (&self.art, layout.unit, layout.score);
        let left = if layout.is_wide { card.min.x + 16.0 * unit } else { layout.moves.max.x };
        let bar =
            Rect::new(left, card.max.y - 29.0 * unit, card.max.x - 24.0 * unit - left, 14.0 * unit);
        canvas.rounded_rect(bar, 7.0 * unit, art.ink);
        let [two, three] = self.round.level.stars.map(|score| score as f32);
        let score = self.effects.shown_score as f32;
        // The stars stand evenly, whatever their scores.
        let share = match score < two {
            true => score / two * 2.0 / 3.0,
            false => ((score - two) / (three - two).max(1.0) + 2.0).min(3.0) / 3.0,
        };
        let (gold, room) = (art.theme.accent, bar.expand(-2.0 * unit));
        if share > 0.0 {
            let width = room.height() + (room.width() - room.height()) * share;
            let full = Rect::new(room.min.x, room.min.y, width, room.height());
            let (top, bottom) = (lighter(gold, 0.5), darker(gold, 0.25));
            canvas.rounded_rect(
                full,
                5.0 * unit,
                Gradient::linear(full.min, full.max.with_x(full.min.x), top, bottom),
            );
        }
        for star in 1..=3 {
            let place = star as f32 / 3.0;
            let at = vec2(bar.min.x + bar.width() * place, bar.center().y - unit);
            let is_lit = share >= place || (star == 1 && self.round.is_won());
            let radius = if is_lit { 14.0 } else { 11.0 } * unit;
            let color = if is_lit { lighter(gold, 0.15) } else { lighter(art.theme.panel, 0.3) };
            let paint = Paint::from(color).stroke(Stroke::new(2.0 * unit, art.ink));
            canvas.icon(outlines::STAR, square(at, radius), paint);
        }
    }
}
