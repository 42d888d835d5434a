//! Reads editors' JSON, and their XML once it has been put in the same shape. Errors here are a cause and a fix.

use serde_json::Value;

/// Looks up keys leniently: editors leave out what is at its default, and in XML every value is text.
pub(super) trait Keys {
    fn maybe_number(&self, key: &str) -> Option<f64>;
    fn flag(&self, key: &str, default: bool) -> bool;
    fn text(&self, key: &str) -> &str;
    fn list(&self, key: &str) -> &[Value];

    fn number_or(&self, key: &str, default: f32) -> f32 {
        self.maybe_number(key).map_or(default, |number| number as f32)
    }

    fn number(&self, key: &str) -> f32 {
        self.number_or(key, 0.0)
    }

    /// A count or an id: 0 when it is missing or negative.
    fn count(&self, key: &str) -> u32 {
        self.maybe_number(key).unwrap_or(0.0) as u32
    }

    fn pair(&self, x: &str, y: &str) -> glam::Vec2 {
        glam::vec2(self.number(x), self.number(y))
    }
}

impl Keys for Value {
    fn maybe_number(&self, key: &str) -> Option<f64> {
        number_of(&self[key])
    }

    fn flag(&self, key: &str, default: bool) -> bool {
        match &self[key] {
            Value::Bool(flag) => *flag,
            Value::Null => default,
            other => other == "true" || number_of(other).is_some_and(|number| number != 0.0),
        }
    }

    fn text(&self, key: &str) -> &str {
        self[key].as_str().unwrap_or_default()
    }

    fn list(&self, key: &str) -> &[Value] {
        self[key].as_array().map_or(&[], Vec::as_slice)
    }
}

pub(super) fn number_of(value: &Value) -> Option<f64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    number.filter(|number| (*number as f32).is_finite())
}

/// A file's text, without the mark that Windows puts first.
pub(super) fn text_of(bytes: &[u8]) -> Result<&str, String> {
    let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8 text; save it as UTF-8")?;
    Ok(text.trim_start_matches('\u{feff}'))
}

pub(super) fn parse(bytes: &[u8]) -> Result<Value, String> {
    serde_json::from_str(text_of(bytes)?).map_err(|error| match error.is_eof() {
        true => format!("it is cut short at line {}; save it again", error.line()),
        false => format!("it is not valid JSON ({error}); mend that, or save it again"),
    })
}

/// `#rrggbb` or `#aarrggbb`, as red, green, blue and alpha.
pub(super) fn color_of(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim_start_matches('#');
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([r, g, b, 255]),
        8 => Some([r, g, b, a]),
        _ => None,
    }
}
