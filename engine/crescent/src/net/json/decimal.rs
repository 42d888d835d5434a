//! Floats as decimal text and back, exactly, by long division.
//!
//! The text is what `serde_json` writes. Its own conversions are quicker, but their tables and code are
//! 15 kB of the download of every game that saves.

use std::cmp::Ordering;

/// What sets `f32` and `f64` apart. An `f64` holds the values of both.
pub struct Width {
    bits: i32,
    /// The power of two of the least value.
    least: i32,
    /// The powers of ten that are written with no exponent.
    plain: std::ops::RangeInclusive<i32>,
}

pub const F32: Width = Width { bits: 24, least: -149, plain: -6..=12 };
pub const F64: Width = Width { bits: 53, least: -1074, plain: -5..=15 };

/// A midpoint between two floats has at most 768 digits, so later ones can only break a tie.
const MOST_DIGITS: i32 = 800;

/// The nearest value to the text of a JSON number. It is `None` if that is too large for an `f64`.
pub fn read(text: &str, width: &Width) -> Option<f64> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, ""));
    let size = exponent.bytes().filter(u8::is_ascii_digit);
    let size = size.fold(0, |size, digit| (size * 10 + i32::from(digit - b'0')).min(100_000_000));
    let mut power = if exponent.starts_with('-') { -size } else { size };
    let (mut whole, mut count, mut is_fraction, mut has_more) = (Big::new(0), 0, false, false);
    for byte in digits.bytes() {
        is_fraction |= byte == b'.';
        if !byte.is_ascii_digit() {
            continue;
        }
        power -= i32::from(is_fraction);
        if count < MOST_DIGITS {
            whole.multiply_add(10, u32::from(byte - b'0'));
            count += i32::from(!whole.0.is_empty());
        } else {
            power += 1;
            has_more |= byte != b'0';
        }
    }
    whole.multiply_add(10, has_more.into());
    let size = match count + power {
        _ if count == 0 => 0.0,
        ..-330 => 0.0,
        310.. => return None,
        _ => nearest(whole, power - 1, width),
    };
    size.is_finite().then_some(if text.starts_with('-') { -size } else { size })
}

/// `top` is above 0, and is to be multiplied by ten to the `power`.
fn nearest(mut top: Big, power: i32, width: &Width) -> f64 {
    let mut bottom = Big::new(1);
    top.scale(10, power);
    bottom.scale(10, -power);
    let mut exponent = top.bits() - bottom.bits();
    top.scale(2, -exponent);
    bottom.scale(2, exponent);
    if top.compare(&bottom).is_lt() {
        top.scale(2, 1);
        exponent -= 1;
    }
    // The fraction is now from 1 to 2, and each turn takes one bit of it.
    let (bits, mut mantissa) = (width.bits.min(exponent - width.least + 1), 0_u64);
    if bits < 0 {
        return 0.0;
    }
    for _ in 0..bits {
        mantissa = mantissa * 2 + u64::from(top.divide(&bottom));
        top.multiply_add(2, 0);
    }
    mantissa += u64::from(top.compare(&bottom).then((mantissa % 2).cmp(&0)).is_gt());
    libm::scalbn(mantissa as f64, exponent - bits + 1)
}

/// The shortest text that reads back as a finite `value`.
pub fn write(value: f64, width: &Width) -> String {
    let (digits, power) = if value == 0.0 { (vec![0], 0) } else { shortest(value.abs(), width) };
    let is_plain = width.plain.contains(&power);
    let (first, last) = if is_plain { (power, -1) } else { (0, 0) };
    let mut text = String::from(if value.is_sign_negative() { "-" } else { "" });
    for place in (last.min(first + 1 - digits.len() as i32)..=first.max(0)).rev() {
        text.push_str(if place == -1 { "." } else { "" });
        text.push(char::from(b'0' + digits.get((first - place) as usize).unwrap_or(&0)));
    }
    if !is_plain {
        text.push_str(if power < 0 { "e" } else { "e+" });
        text.push_str(&power.to_string());
    }
    text
}

/// The digits of a value above 0, and the first one's power of ten.
fn shortest(value: f64, width: &Width) -> (Vec<u8>, i32) {
    let size = libm::frexp(value).1;
    let exponent = width.least.max(size - width.bits);
    let mantissa = libm::scalbn(value, -exponent) as u64;
    let has_near_neighbour = mantissa == 1 << (width.bits - 1) && exponent > width.least;
    // Over `bottom`: what is left to write, and how far above and below the value a text may be.
    let mut tops = [mantissa * 4, 2, if has_near_neighbour { 1 } else { 2 }].map(Big::new);
    let mut bottom = Big::new(4);
    // It starts too low. log10(2) is about 1233 / 4096.
    let mut power = ((size * 1233) >> 12) - 2;
    for top in &mut tops {
        top.scale(2, exponent);
        top.scale(10, -power);
    }
    bottom.scale(2, -exponent);
    bottom.scale(10, power);
    // A text just halfway to the next float reads as the even one.
    let tie = if mantissa.is_multiple_of(2) { Ordering::Greater } else { Ordering::Less };
    let may_round_up = |[rest, above, _]: &mut [Big; 3], bottom: &Big| {
        rest.add(above, 1);
        let reaches = rest.compare(bottom).then(tie).is_gt();
        rest.add(above, -1);
        reaches
    };
    while may_round_up(&mut tops, &bottom) {
        bottom.multiply_add(10, 0);
        power += 1;
    }
    let mut digits = Vec::new();
    loop {
        tops.iter_mut().for_each(|top| top.multiply_add(10, 0));
        let digit = tops[0].divide(&bottom);
        let (up, [rest, _, below]) = (may_round_up(&mut tops, &bottom), &mut tops);
        let down = below.compare(rest).then(tie).is_gt();
        if up || down {
            rest.multiply_add(2, 0);
            let is_nearer_up = rest.compare(&bottom).then((digit % 2).cmp(&0)).is_gt();
            digits.push(digit + u8::from(up && (!down || is_nearer_up)));
            return (digits, power - 1);
        }
        digits.push(digit);
    }
}

/// A whole number of any size: its lowest part first, and no zero last.
struct Big(Vec<u32>);

impl Big {
    fn new(value: u64) -> Self {
        let mut big = Self(Vec::with_capacity(6));
        big.0.extend([value as u32, (value >> 32) as u32]);
        big.trim();
        big
    }

    fn trim(&mut self) {
        while self.0.pop_if(|part| *part == 0).is_some() {}
    }

    fn bits(&self) -> i32 {
        32 * self.0.len() as i32 - self.0.last().map_or(0, |part| part.leading_zeros() as i32)
    }

    fn compare(&self, other: &Self) -> Ordering {
        let by_parts = || self.0.iter().rev().cmp(other.0.iter().rev());
        self.0.len().cmp(&other.0.len()).then_with(by_parts)
    }

    fn multiply_add(&mut self, factor: u32, mut carry: u32) {
        for part in &mut self.0 {
            let product = u64::from(*part) * u64::from(factor) + u64::from(carry);
            (*part, carry) = (product as u32, (product >> 32) as u32);
        }
        if carry > 0 {
            self.0.push(carry);
        }
    }

    /// Multiplies it by `base` to the `power`, if that is above 0.
    fn scale(&mut self, base: u32, mut power: i32) {
        while power > 0 {
            self.multiply_add(base.pow(power.min(9) as u32), 0);
            power -= 9;
        }
    }

    /// With a `sign` of −1 it subtracts, and `other` must be no larger.
    fn add(&mut self, other: &Self, sign: i64) {
        self.0.resize(self.0.len().max(other.0.len()) + 1, 0);
        let mut carry = 0;
        for (index, part) in self.0.iter_mut().enumerate() {
            carry += i64::from(*part) + sign * i64::from(*other.0.get(index).unwrap_or(&0));
            *part = carry as u32;
            carry >>= 32;
        }
        debug_assert_eq!(carry, 0);
        self.trim();
    }

    /// Gives a quotient that is known to be small, and keeps the remainder.
    fn divide(&mut self, by: &Self) -> u8 {
        let mut quotient = 0;
        while self.compare(by).is_ge() {
            self.add(by, -1);
            quotient += 1;
        }
        quotient
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bit_patterns(count: usize) -> impl Iterator<Item = u64> {
        let next = |bits: &u64| Some(crate::net::link::fingerprint(&bits.to_le_bytes()));
        std::iter::successors(Some(1), next).take(count)
    }

    fn assert_read(text: &str) {
        let double = text.parse::<f64>().ok().filter(|value| value.is_finite());
        assert_eq!(read(text, &F64).map(f64::to_bits), double.map(f64::to_bits), "{text}");
        if let Some(single) = read(text, &F32) {
            assert_eq!((single as f32).to_bits(), text.parse::<f32>().unwrap().to_bits(), "{text}");
        }
    }

    #[test]
    fn floats_are_written_as_serde_json_writes_them_and_read_back() {
        let twos = (-1074..1024).map(|power| libm::scalbn(1.0, power));
        let tens = (-323..309).map(|power| format!("1e{power}").parse().unwrap());
        let edges = twos.chain(tens).flat_map(|it: f64| [it.next_down(), it, it.next_up()]);
        let any = bit_patterns(4000).flat_map(|bits| {
            let everyday =
                f64::from(bits as i32) / [8.0, 1000.0, 65_536.0][(bits >> 62) as usize % 3];
            [f64::from_bits(bits), f32::from_bits(bits as u32).into(), everyday]
        });
        for value in edges.chain(any).chain([-0.0, f64::MAX]).filter(|it| it.is_finite()) {
            let text = write(value, &F64);
            assert_eq!(text, serde_json::to_string(&value).unwrap());
            assert_read(&text);
            let single = value as f32;
            for single in [single, single.next_down()].into_iter().filter(|it| it.is_finite()) {
                let text = write(single.into(), &F32);
                assert_eq!(text, serde_json::to_string(&single).unwrap());
                assert_read(&text);
            }
        }
    }

    #[test]
    fn midpoints_long_texts_and_wild_exponents_are_read_as_the_standard_library_reads_them() {
        let zeros = "0".repeat(900);
        for bits in bit_patterns(300).chain([0, 1]) {
            let single = f32::from_bits(bits as u32 % 0x7f00_0000);
            let midpoint = f64::from(single).midpoint(single.next_up().into());
            assert_read(&format!("{midpoint:.160}"));
            assert_read(&format!("{midpoint:.160}{zeros}1"));
            assert_read(&((1_u64 << 53) + (bits >> 11)).to_string());
        }
        for text in
            ["0e999999999999", "1e999999999999", "1E-999999999999", "1.8e308", "3e-324", "-0"]
        {
            assert_read(text);
        }
        assert_read(&format!("1{zeros}e-900"));
        assert_read(&format!("-0.{zeros}25E+902"));
    }
}
