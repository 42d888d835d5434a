use crate::import::editors::Links;
use crate::import::json::{Keys, color_of, number_of};
use crate::level::{Property, Value};
use serde_json::Value as Json;

/// The custom properties of anything in the file `from`.
pub(super) fn read(links: &mut Links, from: &str, owner: &Json) -> Vec<Property> {
    match &owner["properties"] {
        // Before Tiled 1.2, JSON held them by name.
        members @ Json::Object(_) => untyped_members(members),
        _ => typed_list(links, from, owner.list("properties")),
    }
}

/// Sets `own` over those that are inherited.
pub(super) fn merge(inherited: &mut Vec<Property>, own: Vec<Property>) {
    inherited.retain(|known| own.iter().all(|new| new.name != known.name));
    inherited.extend(own);
}

fn typed_list(links: &mut Links, from: &str, list: &[Json]) -> Vec<Property> {
    let property =
        |it: &Json| Some(Property { name: it.text("name").into(), value: typed(links, from, it)? });
    list.iter().filter_map(property).collect()
}

/// `None` for a colour, a file or an object that is not set.
fn typed(links: &mut Links, from: &str, property: &Json) -> Option<Value> {
    let (value, text) = (&property["value"], property.text("value"));
    Some(match property.text("type") {
        "bool" => Value::Flag(property.flag("value", false)),
        "int" | "float" => Value::Number(number_of(value)?),
        "object" => Value::Number(number_of(value).filter(|id| *id > 0.0)?),
        "color" => Value::Color(color_of(text)?),
        "file" if text.is_empty() => return None,
        "file" => Value::Text(links.name_file(from, text)),
        "list" => Value::Group(typed_list(links, from, property.list("value"))),
        "class" if value.is_object() => Value::Group(untyped_members(value)),
        "class" => Value::Group(read(links, from, property)),
        _ => untyped(value)?,
    })
}

/// JSON gives no types for the members of a class.
fn untyped_members(members: &Json) -> Vec<Property> {
    let members = members.as_object().into_iter().flatten();
    members
        .filter_map(|(name, value)| Some(Property { name: name.clone(), value: untyped(value)? }))
        .collect()
}

fn untyped(value: &Json) -> Option<Value> {
    Some(match value {
        Json::Null => return None,
        Json::Bool(flag) => Value::Flag(*flag),
        Json::Number(number) => Value::Number(number.as_f64()?),
        Json::String(text) => Value::Text(text.clone()),
        Json::Array(items) => {
            let values = items.iter().filter_map(|item| untyped(item.get("value").unwrap_or(item)));
            Value::Group(values.map(|value| Property { name: String::new(), value }).collect())
        }
        Json::Object(_) => Value::Group(untyped_members(value)),
    })
}
