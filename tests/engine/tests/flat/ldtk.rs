use super::*;
use serde_json::{Value, json};

fn layer(name: &str, kind: &str, uid: u32, rest: Value) -> Value {
    let mut layer = json!({ "__identifier": name, "__type": kind, "layerDefUid": uid, "__cWid": 2, "__cHei": 2, "__gridSize": 16 });
    layer.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    layer
}

pub fn files() -> [(&'static str, Vec<u8>); 3] {
    let field = |name: &str, kind: &str, value: Value| json!({ "__identifier": name, "__type": kind, "__value": value });
    let entities = json!({ "entityInstances": [
        { "__identifier": "Guard", "iid": "a", "px": [8, 16], "__pivot": [0.5, 1], "width": 8, "height": 12, "fieldInstances": [
            field("patrol", "Array<Point>", json!([{ "cx": 1, "cy": 0 }])),
            field("door", "EntityRef", json!({ "entityIid": "b" })),
            field("loot", "LocalEnum.Item", json!("Key")),
            field("unset", "Int", Value::Null),
        ]},
        { "__identifier": "Door", "iid": "b", "px": [16, 0], "__pivot": [0, 0], "width": 16, "height": 16 },
    ]});
    let walls = json!({ "__tilesetDefUid": 9, "intGridCsv": [0, 0, 1, 2], "autoLayerTiles": [
        { "px": [0, 16], "src": [16, 0], "f": 1 },
        { "px": [12, 16], "src": [32, 0], "f": 0 },
        { "px": [16, 16], "src": [0, 16], "f": 2 },
    ]});
    let level = json!({ "identifier": "Cave", "pxWid": 32, "pxHei": 32, "worldX": 64, "worldY": 0, "__bgColor": "#102030",
        "layerInstances": [layer("Things", "Entities", 1, entities), layer("Walls", "IntGrid", 2, walls)] });
    let project = json!({ "jsonVersion": "1.5.3",
        "defs": {
            "layers": [{ "uid": 2, "intGridValues": [{ "value": 1, "identifier": "rock" }, { "value": 2, "identifier": "ladder" }] }],
            "tilesets": [{ "uid": 9, "identifier": "Sheet", "relPath": "sheet.png", "tileGridSize": 16, "__cWid": 4 }],
        },
        "levels": [
            { "identifier": "Empty", "pxWid": 16, "pxHei": 16, "layerInstances": [] },
            { "identifier": "Cave", "externalRelPath": "world/Cave.ldtkl", "layerInstances": null },
        ],
    });
    [
        ("world.ldtk", project.to_string().into()),
        ("world/Cave.ldtkl", level.to_string().into()),
        ("sheet.png", chart(64, 32)),
    ]
}

#[test]
fn a_project_gives_its_levels_with_their_values_entities_and_stacked_tiles() {
    let files = files();
    let mut game = open(&files.each_ref().map(|(name, bytes)| (*name, &bytes[..])));
    let cave =
        game.context(|cx| cx.assets().levels(cx.assets().find("world.ldtk")?)).unwrap().remove(1);
    assert_eq!(
        (cave.name(), cave.world_position(), cave.background()),
        ("Cave", vec2(64.0, 0.0), Some(Color::hex(0x102030)))
    );
    let guard = cave.object("Guard").unwrap();
    assert_eq!(guard.rect, Rect::new(4.0, 4.0, 8.0, 12.0));
    assert_eq!(guard.properties.list("patrol", LevelProperties::point), Ok(vec![vec2(24.0, 8.0)]));
    assert_eq!(guard.properties.whole("door"), Ok(cave.object("Door").unwrap().id.into()));
    assert_eq!((guard.properties.text("loot"), guard.properties.has("unset")), (Ok("Key"), false));
    assert_eq!(
        cave.tile_at("Walls", vec2(1.0, 17.0)).map(|tile| (tile.id, tile.class)),
        Some((1, "rock"))
    );

    // The values decide what is solid, and not the art over them.
    game.context(|cx| cx.bodies().add_level(&cave, "Walls")).unwrap();
    let hit = game.context(|cx| {
        cx.bodies().cast_ray(vec2(60.0, 24.0), vec2(0.0, 24.0), CollisionLayers::ALL)
    });
    assert_near(hit.unwrap().point.x, 16.0, 0.001);
    assert_eq!(game.context(|cx| cx.bodies().ladder_in(square(20.0, 20.0, 1.0))), Some(24.0));

    let shot = shoot(&mut game, move |canvas| canvas.level(&cave));
    assert_eq!([1, 13, 17].map(|x| shot.pixel(x, 16)), [texel(30, 0), texel(33, 0), texel(1, 31)]);
}
