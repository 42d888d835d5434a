//! Puts Tiled's XML in the shape of its JSON, so that one reader serves both.

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value, json};

/// Groups in groups and classes in classes.
const DEEPEST: usize = 64;

pub(super) fn parse(text: &str) -> Result<Value, String> {
    check_depth(text)?;
    // Maps from before 2013 name a DTD.
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        format!("it is cut short or damaged ({error}); save it again from Tiled")
    })?;
    Ok(convert(document.root_element()))
}

/// The parser and the readers call themselves for each level.
fn check_depth(text: &str) -> Result<(), String> {
    let mut depth = 0_usize;
    for tag in text.split('<').skip(1) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!'])
            && !tag.split_once('>').is_some_and(|(tag, _)| tag.ends_with('/'))
        {
            depth += 1;
        }
        if depth > DEEPEST {
            return Err(format!("it nests over {DEEPEST} deep; use fewer groups inside groups"));
        }
    }
    Ok(())
}

fn elements<'a, 'input>(node: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(Node::is_element)
}

fn convert(node: Node) -> Value {
    let mut object: Map<String, Value> = node
        .attributes()
        .map(|attribute| (attribute.name().into(), attribute.value().into()))
        .collect();
    let (tag, words) = (node.tag_name().name(), node.text().unwrap_or_default());
    for child in elements(node) {
        add_child(&mut object, tag, child);
    }
    let mut set = |key: &str, value: Value| {
        object.entry(key).or_insert(value);
    };
    match tag {
        "layer" => set("type", "tilelayer".into()),
        "objectgroup" | "imagelayer" | "group" | "map" => set("type", tag.into()),
        "text" => set("text", words.into()),
        "data" | "chunk" => set("data", words.into()),
        // Text of several lines lies inside its tag.
        "property" | "item" => set("value", words.into()),
        _ => {}
    }
    Value::Object(object)
}

fn add_child(object: &mut Map<String, Value>, parent: &str, child: Node) {
    let mut append = |key: &str, value: Value| match object.entry(key).or_insert(json!([])) {
        Value::Array(list) => list.push(value),
        other => *other = json!([value]),
    };
    let attribute = |name: &str| Value::from(child.attribute(name));
    match (parent, child.tag_name().name()) {
        ("data" | "chunk", "tile") => append("data", child.attribute("gid").unwrap_or("0").into()),
        ("tile", "objectgroup") | ("template", _) | (_, "text" | "tileoffset") => {
            object.insert(child.tag_name().name().into(), convert(child));
        }
        (_, "layer" | "objectgroup" | "imagelayer" | "group") => append("layers", convert(child)),
        (_, "tileset") => append("tilesets", convert(child)),
        (_, "object") => append("objects", convert(child)),
        (_, "tile") => append("tiles", convert(child)),
        (_, "chunk") => append("chunks", convert(child)),
        (_, "item") => append("value", convert(child)),
        (_, tag @ ("properties" | "animation")) => {
            object.insert(tag.into(), elements(child).map(convert).collect());
        }
        (_, "data") => {
            if let Value::Object(data) = convert(child) {
                object.extend(data);
            }
        }
        (_, "image") => {
            object.insert("image".into(), attribute("source"));
            object.insert("imagewidth".into(), attribute("width"));
            object.insert("imageheight".into(), attribute("height"));
            object.insert("transparentcolor".into(), attribute("trans"));
        }
        (_, tag @ ("polygon" | "polyline")) => {
            let points = child.attribute("points").unwrap_or_default().split_whitespace();
            let points = points.filter_map(|point| point.split_once(','));
            object.insert(tag.into(), points.map(|(x, y)| json!({ "x": x, "y": y })).collect());
        }
        (_, tag @ ("ellipse" | "capsule" | "point")) => {
            drop(object.insert(tag.into(), true.into()))
        }
        _ => {}
    }
}
