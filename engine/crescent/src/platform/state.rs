use crate::game::{Instance, Value};
use serde_json::json;

/// An object with the game's reported `state` and its `hud`.
pub(crate) fn state_json(instance: &Instance) -> serde_json::Value {
    let state: serde_json::Map<_, _> =
        instance.reports().iter().map(|(name, value)| (name.clone(), value_json(value))).collect();
    let pixels = |length: f32| value_json(&Value::from((length * 10.0).round() / 10.0));
    let hud = instance.elements().into_iter().map(|element| {
        let rect =
            [element.rect.min.x, element.rect.min.y, element.rect.width(), element.rect.height()];
        json!({ "role": element.role, "label": element.label, "rect": rect.map(pixels) })
    });
    json!({ "state": state, "hud": hud.collect::<Vec<_>>() })
}

pub(crate) fn value_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Text(text) => json!(text),
        // As printed, so that a whole number has no `.0`. JSON has no NaN or infinity.
        _ => serde_json::from_str(&value.to_string()).unwrap_or_default(),
    }
}
