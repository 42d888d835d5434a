use super::*;
use crescent::math::ivec2;

#[test]
fn every_encoding_and_json_give_the_same_picture() {
    // Each holds the ids 1, 2, 0, 3, 0, 0, 8, 1.
    let packed = |compression: &str, data: &str| {
        let data =
            format!("<data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data>");
        tmx("", "", &format!(r#"<layer name="a" width="4" height="2">{data}</layer>"#))
    };
    let tags = [1, 2, 0, 3, 0, 0, 8, 1]
        .map(|id| if id == 0 { "<tile/>".into() } else { format!("<tile gid=\"{id}\"/>") });
    let csv = tmx("", "", &csv_layer("a", 4, &[1, 2, 0, 3, 0, 0, 8, 1]));
    let json = r#"{"type":"map","orientation":"orthogonal","width":4,"height":2,"tilewidth":16,"tileheight":16,
        "tilesets":[{"firstgid":1,"source":"sets\\Sheet.tsj"}],
        "layers":[{"type":"tilelayer","name":"a","width":4,"height":2,"data":[1,2,0,3,0,0,8,1]}]}"#;
    let maps = [
        ("windows.tmx", format!("\u{feff}{}", csv.replace('\n', "\r\n"))),
        ("csv.tmx", csv),
        (
            "tags.tmx",
            tmx(
                "",
                "",
                &format!(
                    r#"<layer name="a" width="4" height="2"><data>{}</data></layer>"#,
                    tags.concat()
                ),
            ),
        ),
        ("plain.tmx", packed("", "AQAAAAIAAAAAAAAAAwAAAAAAAAAAAAAACAAAAAEAAAA=")),
        ("zlib.tmx", packed("zlib", "eJxjZGBgYGKAAGYGBOAAYkYgBgAA+AAQ")),
        ("gzip.tmx", packed("gzip", "H4sIAAAAAAACA2NkYGBgYoAAZgYE4ABiRiAGACebSy8gAAAA")),
        ("zstd.tmx", packed("zstd", "KLUv/QRolQAAYoEChzERAADHV/8cAQEAG1ACiy6deg==")),
        ("map.tmj", json.into()),
        ("map.json", json.into()),
    ];
    let (sheet, set) = (
        chart(64, 32),
        br#"{"name":"sheet","tilewidth":16,"tileheight":16,"image":"../sheet.png"}"#,
    );
    let mut files: Vec<(&str, &[u8])> =
        maps.iter().map(|(name, map)| (*name, map.as_bytes())).collect();
    files.extend([("sheet.png", &sheet[..]), ("sets/sheet.tsj", set)]);
    let mut game = open(&files);
    for (name, _) in &maps {
        let level = level(&mut game, name);
        let shot = shoot(&mut game, move |canvas| canvas.level(&level));
        let seen =
            [(1, 2), (17, 2), (33, 2), (63, 15), (32, 16), (48, 31)].map(|(x, y)| shot.pixel(x, y));
        assert_eq!(
            seen,
            [texel(1, 2), texel(17, 2), [0; 3], texel(47, 15), texel(48, 16), texel(0, 15)],
            "{name}"
        );
    }
    assert_eq!(game.warnings(), [""; 0]);
}

#[test]
fn tiles_flip_in_all_eight_ways() {
    let ids: Vec<u32> = (0..8).map(|flips| 1 | flips << 29).collect();
    let (mut game, level) = open_map(&tmx("", "", &csv_layer("a", 8, &ids)));
    let shot = shoot(&mut game, move |canvas| canvas.level(&level));
    let expected = [(2, 5), (5, 2), (2, 10), (10, 2), (13, 5), (5, 13), (13, 10), (10, 13)];
    for (flips, (x, y)) in (0..).zip(expected) {
        assert_eq!(shot.pixel(flips * 16 + 2, 5), texel(x, y), "{flips:03b}");
    }
}

#[test]
fn animated_tiles_follow_the_worlds_clock() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="400"/></animation></tile>"#;
    let (mut game, level) = open_map(&tmx("", frames, &csv_layer("a", 1, &[1])));
    assert_eq!(shoot(&mut game, move |canvas| canvas.level(&level)).pixel(0, 0), texel(16, 0));
    for (steps, x) in [(10, 32), (15, 32), (7, 16)] {
        game.wait(steps);
        assert_eq!(game.shot().unwrap().pixel(0, 0), texel(x, 0));
    }
}

#[test]
fn groups_pass_on_their_parallax_and_images_repeat() {
    let layers = r#"<group name="Far" parallaxx="0.5" offsety="10"><imagelayer name="Sky" parallaxx="0.5" repeatx="1"><image source="sheet.png"/></imagelayer></group>"#;
    let (mut game, level) =
        open_map(&tmx(r#"parallaxoriginx="160" parallaxoriginy="120""#, "", layers));
    assert_eq!(
        shoot(&mut game, move |canvas| canvas.level_layer(&level, "Far")).pixel(130, 10),
        texel(2, 0)
    );
    game.context(|cx| {
        cx.stage().cut_to(StageCamera::default().center(vec2(160.0 - 1000.0, 120.0)))
    });
    let shot = game.shot().unwrap();
    assert_eq!(
        [shot.pixel(250, 10), shot.pixel(249, 41), shot.pixel(250, 42)],
        [texel(0, 0), texel(63, 31), [0; 3]]
    );
}

#[test]
fn an_infinite_map_reaches_below_zero() {
    let chunk = |x, y, ids| format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">{ids}</chunk>"#);
    let data = chunk(-4, -2, "0,3") + &chunk(6, 1, "4,0");
    let (_, level) = open_map(&tmx(
        r#"infinite="1""#,
        "",
        &format!(
            r#"<layer name="a" width="4" height="2"><data encoding="csv">{data}</data></layer>"#
        ),
    ));
    assert_eq!(level.bounds(), Rect { min: vec2(-48.0, -32.0), max: vec2(112.0, 32.0) });
    let id = |x, y| level.tile_at("a", vec2(x, y)).map(|tile| tile.id);
    assert_eq!(
        [id(-40.0, -20.0), id(100.0, 20.0), id(0.0, 0.0), id(1e30, 0.0)],
        [Some(2), Some(3), None, None]
    );
}

#[test]
fn objects_take_typed_properties_from_their_tile_their_template_and_themselves() {
    let tile = r#"<tile id="1" type="chest"><properties><property name="gold" type="int" value="1"/><property name="heavy" type="bool" value="true"/></properties></tile>"#;
    let objects = r##"<objectgroup name="Things" offsetx="100" draworder="index">
        <object id="1" gid="2" x="0" y="32" width="32" height="32"><properties>
            <property name="gold" type="int" value="7"/><property name="glow" type="color" value="#80ff0000"/>
            <property name="key" type="object" value="2"/><property name="next" type="file" value="./notes.txt"/>
            <property name="words">two
lines</property>
            <property name="lock" type="class"><properties><property name="pins" type="float" value="2.5"/></properties></property>
            <property name="odds" type="list"><item type="int" value="3"/><item type="int" value="4"/></property>
        </properties></object>
        <object id="2" template="kinds/bat.tx" x="5" y="6"><properties><property name="speed" type="float" value="9"/></properties></object>
        <object id="3" name="path" x="10" y="10"><polyline points="0,0 -4,8"/></object>
    </objectgroup>"##;
    let template = br#"<template><object class="bat" width="8" height="4"><properties>
        <property name="speed" type="float" value="1"/><property name="cry" type="file" value="../notes.txt"/></properties></object></template>"#;
    let map = tmx("", tile, objects);
    let mut game = open(&[
        ("map.tmx", map.as_bytes()),
        ("sheet.png", &chart(64, 32)),
        ("kinds/bat.tx", template),
        ("notes.txt", b"hello"),
    ]);
    let level = level(&mut game, "map.tmx");
    let (chest, bat) = (level.object("chest").unwrap(), level.object("bat").unwrap());
    let own = chest.properties;
    assert_eq!((chest.rect, chest.layer), (Rect::new(100.0, 0.0, 32.0, 32.0), "Things"));
    assert_eq!(
        (own.whole("gold"), own.flag("heavy"), own.text("words")),
        (Ok(7), Ok(true), Ok("two\nlines"))
    );
    assert_eq!(own.color("glow").unwrap().to_bytes(), [255, 0, 0, 128]);
    assert_eq!(own.whole("key"), Ok(bat.id.into()));
    assert_eq!(own.group("lock").unwrap().number("pins"), Ok(2.5));
    assert_eq!(own.list("odds", LevelProperties::number), Ok(vec![3.0, 4.0]));
    assert_eq!(&*game.context(|cx| cx.assets().bytes(own.asset("next")?)).unwrap(), b"hello");
    assert_eq!(
        (bat.rect, bat.properties.number("speed")),
        (Rect::new(105.0, 6.0, 8.0, 4.0), Ok(9.0))
    );
    assert_eq!(bat.properties.text("cry"), Ok("notes.txt"));
    assert_eq!(
        Vec::from_iter(level.object("path").unwrap().points()),
        [vec2(110.0, 10.0), vec2(106.0, 18.0)]
    );

    assert_says(
        own.number("golld").unwrap_err(),
        &["assets/map.tmx", "\"chest\"", "did you mean \"gold\"?"],
    );
    assert_says(own.number("words").unwrap_err(), &["\"words\" that is not a number"]);
    assert_says(level.object("chset").unwrap_err(), &["did you mean \"chest\"?"]);
    assert_says(
        game.context(|cx| cx.bodies().add_level(&level, "things")).unwrap_err(),
        &["no layer \"things\"; did you mean \"Things\"?"],
    );
}

#[test]
fn a_concave_object_is_solid_only_where_it_is() {
    let cup = r#"<objectgroup name="a"><object x="0" y="0"><polygon points="0,0 10,0 10,50 50,50 50,0 60,0 60,60 0,60"/></object></objectgroup>"#;
    let (mut game, level) = open_map(&tmx("", "", cup));
    game.context(|cx| cx.bodies().add_level(&level, "a")).unwrap();
    let [inside, on_rim] =
        [30.0, 3.0].map(|x| add(&mut game, Body2d::dynamic(square(x, -20.0, 6.0))));
    game.wait(60);
    assert_near(body(&mut game, inside).position.y, 47.0, 0.01);
    assert_near(body(&mut game, on_rim).position.y, -3.0, 0.01);
}

#[test]
fn a_broken_block_neither_shows_nor_stops() {
    let (mut game, mut level) = open_map(&tmx("", "", &csv_layer("a", 2, &[1, 2])));
    game.context(|cx| cx.bodies().add_level(&level, "a")).unwrap();
    let ball = add(&mut game, Body2d::dynamic(square(8.0, -4.0, 8.0)));
    level.copy_tile("a", vec2(8.0, 8.0), vec2(24.0, 8.0)).unwrap();
    level.remove_tile("a", vec2(8.0, 8.0)).unwrap();
    game.context(|cx| cx.bodies().set_surface(vec2(8.0, 8.0), Surface2d::Open));
    game.wait(30);
    assert!(body(&mut game, ball).position.y > 50.0);
    let shot = shoot(&mut game, move |canvas| canvas.level(&level));
    assert_eq!([shot.pixel(1, 1), shot.pixel(17, 1)], [[0; 3], texel(1, 1)]);
}

#[test]
fn routes_go_round_walls_on_square_and_isometric_maps() {
    for attributes in ["", r#"orientation="isometric""#] {
        let (_, level) = open_map(&tmx(attributes, "", &csv_layer("a", 3, &[0, 1, 0, 0, 0, 0])));
        let middle = |x, y| level.cell_rect("a", ivec2(x, y)).unwrap().center();
        let routes = level.routes("a").unwrap();
        assert_eq!(
            routes.route(middle(0, 0), middle(2, 0)),
            Some(vec![middle(0, 1), middle(1, 1), middle(2, 1), middle(2, 0)])
        );
        assert_eq!(routes.route(middle(0, 0), middle(1, 0)), None);
    }
}
