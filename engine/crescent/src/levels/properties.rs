use crate::assets::{Asset, name_advice};
use crate::error::{Error, Result};
use crate::math::{Color, Vec2};
use crescent_assets::level::{Property, Value};

/// The custom properties of a level, a layer, a tile or an object, or the fields of an entity. A getter fails when the
/// property is missing or of another type, so give one that may be left out a default: `.number("speed").unwrap_or(30.0)`.
#[derive(Clone, Copy, Debug)]
pub struct LevelProperties<'a> {
    pub(super) list: &'a [Property],
    /// For messages: the file, what kind of thing has them, and its name.
    pub(super) owner: [&'a str; 3],
}

pub(super) fn color_of(bytes: [u8; 4]) -> Color {
    let [r, g, b, a] = bytes.map(|byte| f32::from(byte) / 255.0);
    Color { r, g, b, a }
}

impl<'a> LevelProperties<'a> {
    /// Whether it is there, and set.
    pub fn has(self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// A `bool`.
    pub fn flag(self, name: &str) -> Result<bool> {
        match self.find(name) {
            Some(&Value::Flag(flag)) => Ok(flag),
            _ => Err(self.fault(name, "true or false")),
        }
    }

    /// An `int` or a `float`.
    pub fn number(self, name: &str) -> Result<f32> {
        match self.find(name) {
            Some(&Value::Number(number)) => Ok(number as f32),
            _ => Err(self.fault(name, "a number")),
        }
    }

    /// An `int`, or the id of the object that a reference leads to.
    pub fn whole(self, name: &str) -> Result<i64> {
        match self.find(name) {
            Some(&Value::Number(number)) if number as i64 as f64 == number => Ok(number as i64),
            _ => Err(self.fault(name, "a whole number")),
        }
    }

    /// A string, or the value of an enum.
    pub fn text(self, name: &str) -> Result<&'a str> {
        match self.find(name) {
            Some(Value::Text(text)) => Ok(text),
            _ => Err(self.fault(name, "text")),
        }
    }

    /// The file that a `file` property names. It ships with the level.
    pub fn asset(self, name: &str) -> Result<Asset> {
        self.text(name).map(Asset::named)
    }

    /// A colour.
    pub fn color(self, name: &str) -> Result<Color> {
        match self.find(name) {
            Some(&Value::Color(color)) => Ok(color_of(color)),
            _ => Err(self.fault(name, "a colour")),
        }
    }

    /// The middle of the cell that an LDtk point names, in the level.
    pub fn point(self, name: &str) -> Result<Vec2> {
        match self.find(name) {
            Some(&Value::Point(point)) => Ok(point.into()),
            _ => Err(self.fault(name, "a point")),
        }
    }

    /// The members of a property that is a class.
    pub fn group(self, name: &str) -> Result<Self> {
        match self.find(name) {
            Some(Value::Group(list)) => Ok(Self { list, ..self }),
            _ => Err(self.fault(name, "a class or a list")),
        }
    }

    /// The elements of a list, each read by a getter: `properties.list("patrol", LevelProperties::point)`.
    pub fn list<T>(self, name: &str, get: impl Fn(Self, &str) -> Result<T>) -> Result<Vec<T>> {
        // A getter finds its value by name, so each element is lent to it as a list of one.
        let element =
            |it: &'a Property| get(Self { list: std::slice::from_ref(it), ..self }, &it.name);
        self.group(name)?.list.iter().map(element).collect()
    }

    fn find(self, name: &str) -> Option<&'a Value> {
        self.list.iter().find(|property| property.name == name).map(|property| &property.value)
    }

    fn fault(self, name: &str, wanted: &str) -> Error {
        let [file, kind, owner] = self.owner;
        let known: Vec<&str> = self.list.iter().map(|property| property.name.as_str()).collect();
        let cause = match self.has(name) {
            true => format!(
                "has a property \"{name}\" that is not {wanted}; change its type in the editor"
            ),
            false if known.is_empty() => {
                format!("has no property \"{name}\"; add it in the editor")
            }
            false => format!("has no property \"{name}\"; {}", name_advice(name, &known)),
        };
        Error::new(format!("assets/{file}: the {kind} \"{owner}\" {cause}"))
    }
}
