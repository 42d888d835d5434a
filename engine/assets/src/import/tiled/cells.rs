//! The tile numbers of a layer, in each of Tiled's encodings.

use crate::import::json::{Keys, number_of};
use base64::Engine;
use serde_json::Value;
use std::io::Read;

/// The `count` global ids in the data of a layer or of one of its chunks.
pub(super) fn global_ids(layer: &Value, data: &Value, count: usize) -> Result<Vec<u32>, String> {
    let ids: Option<Vec<u32>> = match data {
        Value::String(text) if layer.text("encoding") == "base64" => {
            let bytes = unpack(text, layer.text("compression"), count * 4)?;
            Some(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
        }
        Value::String(text) => {
            let ids = text.split(',').map(str::trim).filter(|id| !id.is_empty());
            ids.map(|id| id.parse().ok()).collect()
        }
        Value::Array(ids) => {
            ids.iter().map(|id| u32::try_from(number_of(id)? as i64).ok()).collect()
        }
        _ => Some(Vec::new()),
    };
    match ids {
        Some(ids) if ids.len() == count => Ok(ids),
        Some(ids) if ids.len() < count => Err(format!(
            "it holds {} tiles where its size takes {count}; save the map again from Tiled",
            ids.len()
        )),
        Some(_) => Err(format!(
            "it holds more than the {count} tiles that its size takes; save the map again from Tiled"
        )),
        None => Err("a tile's number is not a whole number; save the map again from Tiled".into()),
    }
}

/// Stops just past `length` bytes, however much the data would inflate to.
fn unpack(text: &str, compression: &str, length: usize) -> Result<Vec<u8>, String> {
    const DAMAGED: &str = "its tile data is cut short or damaged; save the map again from Tiled";
    let text: String = text.split_whitespace().collect();
    let packed = base64::engine::general_purpose::STANDARD.decode(text).map_err(|_| DAMAGED)?;
    let (mut bytes, most) = (Vec::new(), length + 4);
    let mut inflate =
        |reader: &mut dyn Read| reader.take(most as u64).read_to_end(&mut bytes).is_ok();
    let is_whole = match compression {
        "" => return Ok(packed),
        "zlib" => inflate(&mut flate2::read::ZlibDecoder::new(&packed[..])),
        "gzip" => inflate(&mut flate2::read::GzDecoder::new(&packed[..])),
        "zstd" => {
            bytes.reserve_exact(most);
            ruzstd::FrameDecoder::new().decode_all_to_vec(&packed, &mut bytes).is_ok()
        }
        other => {
            return Err(format!(
                "its compression \"{other}\" is unknown; choose another tile layer format in the map's properties"
            ));
        }
    };
    if is_whole { Ok(bytes) } else { Err(DAMAGED.into()) }
}
