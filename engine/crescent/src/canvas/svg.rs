//! Reads SVG path data.

use super::flatten::{CLOSE, Point};
use crate::math::{Vec2, vec2};
use crescent_assets::Face;

/// Adds an arc from a point, given the seven numbers of an `A` command with its end made absolute.
pub(super) type AddArc = fn(&mut Vec<Point>, Vec2, [f32; 7]);

/// Adds the points of `data`, and gives the byte at which it stops making sense. Icons have no arcs,
/// so they pass no `arc` and ship no trigonometry.
pub(super) fn parse(data: &str, curves: &mut Vec<Point>, arc: Option<AddArc>) -> Option<usize> {
    let mut reader = Reader(data.as_bytes());
    let failed = reader.commands(curves, arc).is_none();
    failed.then_some(data.len() - reader.0.len())
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn commands(&mut self, curves: &mut Vec<Point>, arc: Option<AddArc>) -> Option<()> {
        let (mut command, mut start, mut pen) = (0, Vec2::ZERO, Vec2::ZERO);
        // The last curve's role and last control point, which a smooth curve mirrors.
        let mut steering = (Face::ON, pen);
        while self.skip_space() {
            match self.take(|byte| byte.is_ascii_alphabetic()) {
                Some(letter) => command = letter,
                None if command | 0x20 == b'z' => return None,
                None => {}
            }
            let origin = if command.is_ascii_lowercase() { pen } else { Vec2::ZERO };
            let mirror = |role| if steering.0 == role { 2.0 * pen - steering.1 } else { pen };
            let mut role = Face::ON;
            let mut control = pen;
            let end = match command | 0x20 {
                b'm' => {
                    // Further pairs are lines.
                    command -= 1;
                    (role, start) = (Face::MOVE, self.point(origin)?);
                    start
                }
                _ if curves.is_empty() => return None,
                b'l' => self.point(origin)?,
                b'h' => vec2(origin.x + self.number()?, pen.y),
                b'v' => vec2(pen.x, origin.y + self.number()?),
                letter @ (b'q' | b't') => {
                    role = Face::QUADRATIC;
                    control = if letter == b'q' { self.point(origin)? } else { mirror(role) };
                    curves.push((role, control));
                    self.point(origin)?
                }
                letter @ (b'c' | b's') => {
                    role = Face::CUBIC;
                    curves.push((
                        role,
                        if letter == b'c' { self.point(origin)? } else { mirror(role) },
                    ));
                    control = self.point(origin)?;
                    curves.push((role, control));
                    self.point(origin)?
                }
                b'a' => {
                    let (radii, turn) = (self.point(Vec2::ZERO)?, self.number()?);
                    let (large, clockwise, end) = (self.flag()?, self.flag()?, self.point(origin)?);
                    arc?(curves, pen, [radii.x, radii.y, turn, large, clockwise, end.x, end.y]);
                    end
                }
                b'z' => {
                    curves.push((CLOSE, start));
                    role = Face::MOVE;
                    start
                }
                _ => return None,
            };
            curves.push((if role == Face::MOVE { role } else { Face::ON }, end));
            pen = end;
            steering = (role, control);
        }
        Some(())
    }

    /// Whether anything is left.
    fn skip_space(&mut self) -> bool {
        while self.take(|byte| byte.is_ascii_whitespace() || byte == b',').is_some() {}
        !self.0.is_empty()
    }

    fn take(&mut self, wanted: fn(u8) -> bool) -> Option<u8> {
        let (&byte, rest) = self.0.split_first().filter(|&(&byte, _)| wanted(byte))?;
        self.0 = rest;
        Some(byte)
    }

    fn point(&mut self, origin: Vec2) -> Option<Vec2> {
        Some(origin + vec2(self.number()?, self.number()?))
    }

    fn flag(&mut self) -> Option<f32> {
        self.skip_space();
        Some(f32::from(self.take(|byte| matches!(byte, b'0' | b'1'))? - b'0'))
    }

    /// Numbers here run into each other, as in `1.5.5-2`, and `str::parse` would add 15 kB to a game.
    fn number(&mut self) -> Option<f32> {
        self.skip_space();
        let mut value = self.decimal()?;
        if self.take(|byte| byte | 0x20 == b'e').is_some() {
            let exponent = self.decimal()?;
            let factor = if exponent < 0.0 { 0.1 } else { 10.0 };
            (0..exponent.abs() as u8).for_each(|_| value *= factor);
        }
        Some(value)
    }

    fn decimal(&mut self) -> Option<f32> {
        let negative = self.take(|byte| matches!(byte, b'-' | b'+')) == Some(b'-');
        let (mut value, mut divisor, mut fraction) = (None, 1.0, false);
        loop {
            if let Some(digit) = self.take(|byte| byte.is_ascii_digit()) {
                value = Some(value.unwrap_or(0.0) * 10.0 + f64::from(digit - b'0'));
                divisor *= if fraction { 10.0 } else { 1.0 };
            } else if !fraction && self.take(|byte| byte == b'.').is_some() {
                fraction = true;
            } else {
                return Some((value? / if negative { -divisor } else { divisor }) as f32);
            }
        }
    }
}
