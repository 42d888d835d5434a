use crate::canvas::*;
use crescent_tests::game_folder;

const FRAMES: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]];

fn sheet() -> SpriteSheet {
    SpriteSheet::new(asset("sheet.png"), 8, 8, 2)
}

fn png(size: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_fn(size, size, |x, y| pixel(x, y).into());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

#[test]
fn a_frame_takes_nothing_from_its_neighbours() {
    let sheet = sheet();
    for (frame, color) in (0..).zip(FRAMES) {
        let shot =
            sketch(move |canvas| canvas.sprite(sheet.frame(frame).scale(9.3), vec2(99.4, 99.7)));
        assert!(shot.pixels().all(|pixel| pixel == color || pixel == [0; 3]));
        assert_eq!(shot.pixel(99, 99), color);
    }
}

#[test]
fn a_shrunk_frame_takes_nothing_from_its_neighbours() {
    for (side, spacing, margin) in
        [(16, 0, 0), (16, 1, 0), (18, 2, 1), (25, 0, 0), (5, 0, 0), (48, 0, 3)]
    {
        let middle = margin + side + spacing..margin + 2 * side + spacing;
        let image = png(3 * side + 2 * (spacing + margin), |x, y| {
            if middle.contains(&x) && middle.contains(&y) {
                [0, 255, 0, 255]
            } else {
                [255, 0, 255, 255]
            }
        });
        let folder = game_folder("", &[("a.png", &image)]);
        let mut game = start(small().folder(folder.path().to_owned()));
        let image = game.context(|cx| cx.assets().find("a.png")).unwrap();
        let sheet = SpriteSheet::new(image, side, side, 3).spacing(spacing).margin(margin);
        let shot = redraw(&mut game, move |canvas| {
            for at in 0..300_u16 {
                let frame = sheet
                    .pixelated(at % 2 == 0)
                    .frame(4)
                    .scale(0.7 * math::exp2(f32::from(at) / -60.0));
                canvas.sprite(
                    frame,
                    vec2(f32::from(at % 20) * 15.37, f32::from(at / 20) * 15.21) + 9.0,
                );
            }
        });
        assert!(
            shot.pixels().all(|pixel| pixel == [0, 255, 0] || pixel == [0; 3]),
            "{side} {spacing}"
        );
        assert!(shot.pixels().any(|pixel| pixel != [0; 3]));
    }
}

#[test]
fn an_animation_loops_or_holds_its_last_frame() {
    let sheet = sheet();
    let walk = sheet.animation(1..=3, 10.0);
    let frames = |it: SpriteAnimation| [-1.0, 0.15, 0.25, 0.35, f32::NAN].map(|time| it.at(time));
    assert_eq!(frames(walk), [1, 2, 3, 1, 1].map(|frame| sheet.frame(frame)));
    assert_eq!(frames(walk.once()), [1, 2, 3, 3, 1].map(|frame| sheet.frame(frame)));
    assert_eq!(sheet.spacing(2).margin(1).frame(3).source, Some(Rect::new(11.0, 11.0, 8.0, 8.0)));
}

#[test]
fn a_shrunk_image_averages_and_hidden_colours_leave_no_fringe() {
    let checks = png(64, |x, y| if (x + y) % 2 == 0 { [255, 0, 0, 255] } else { [0, 255, 0, 0] });
    let folder = game_folder("", &[("checks.png", &checks)]);
    let mut game = start(small().folder(folder.path().to_owned()));
    let checks = Sprite::new(game.context(|cx| cx.assets().find("checks.png")).unwrap());
    let shot = redraw(&mut game, move |canvas| {
        canvas.image(checks, Rect::new(0.0, 0.0, 11.0, 11.0));
        canvas.image(checks, Rect::new(20.0, 0.0, 200.0, 200.0));
    });
    (0..11).for_each(|at| assert_near(shot.pixel(at, at)[0].into(), 127.5, 2.0));
    assert!(shot.pixels().all(|[_, green, _]| green == 0));
}

/// More images than one draw call can mix, each in its own shade.
/// Those of up to 256 pixels a side share a texture.
fn ten_images(side: u32) -> (Playtest, Vec<Asset>, impl Drop) {
    let files: Vec<_> =
        (0..10).map(|at| (format!("{at}.png"), png(side, |_, _| [at * 20, 9, 0, 255]))).collect();
    let listed: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect();
    let folder = game_folder("", &listed);
    let mut game = start(small().folder(folder.path().to_owned()));
    let find = |(name, _): &(String, _)| game.context(|cx| cx.assets().find(name)).unwrap();
    let images = files.iter().map(find).collect();
    (game, images, folder)
}

#[test]
fn a_run_of_like_sprites_looks_as_each_would_alone() {
    let (mut game, images, _folder) = ten_images(2);
    for seed in 0..8 {
        let mut drawing = |apart: bool| {
            let images = images.clone();
            redraw(&mut game, move |canvas| scatter(canvas.scope(), &images, seed, apart))
        };
        let (together, apart) = (drawing(false), drawing(true));
        assert!(area(&apart) > 500.0 && same(&together, &apart), "seed {seed}");
    }
}

/// Draws sprites on and off the screen, and now and then changes one thing about them or the canvas.
fn scatter(mut canvas: Canvas, images: &[Asset], seed: u64, apart: bool) {
    let random = &mut Random::new(seed);
    let mut sprite = Sprite::new(images[9]).scale(6.0);
    for _ in 0..600 {
        let image = *random.pick(images).unwrap();
        let (amount, at) = (random.unit(), vec2(random.unit(), random.unit()) * 260.0 - 30.0);
        match random.range(0..60) {
            0 => sprite.image = image,
            1 => sprite.source = (amount > 0.5).then_some(Rect::new(0.0, 0.0, 1.0, 2.0)),
            2 => sprite.size = (amount > 0.5).then_some(vec2(1.0 + amount, 3.0)),
            3 => sprite.anchor.y = amount,
            4 => sprite.scale = 3.0 + 6.0 * amount,
            5 => sprite.rotation = amount,
            6 => sprite.tint.r = 0.5 + amount / 2.0,
            7 => sprite.flip_y ^= true,
            8 => canvas = canvas.rotate(amount * 0.04),
            9 => canvas = canvas.opacity(0.97),
            10 if amount < 0.1 => canvas = canvas.additive(),
            11 => canvas = canvas.clip(Rect::new(amount * 20.0, 0.0, 190.0, 190.0)),
            12 => canvas.nine_slice(&NineSlice::new(image, 1.0), Rect::new(at.x, at.y, 9.0, 9.0)),
            13 => canvas.scope().scale(0.5).sprite(sprite, at),
            _ if apart => canvas.scope().sprite(sprite, at),
            _ => canvas.sprite(sprite, at),
        }
    }
}

#[test]
fn many_images_keep_their_order_and_share_draw_calls() {
    let (mut game, images, _folder) = ten_images(257);
    let shot = redraw(&mut game, move |canvas| {
        for (&image, at) in images.iter().chain(&images[..3]).zip(0_u8..) {
            canvas.image(image, Rect::new(10.0 * f32::from(at), 0.0, 200.0, 9.0));
            canvas.text(at, vec2(0.0, 50.0), &TextStyle::default());
        }
    });
    (0..13).for_each(|at| assert_eq!(shot.pixel(at * 10 + 5, 4), [at as u8 % 10 * 20, 9, 0]));
    assert_eq!(shot.draws(), 3);
}

#[test]
fn an_image_comes_and_goes_with_its_load_group() {
    let folder =
        game_folder("[groups]\nlate = [\"a.png\"]", &[("a.png", &png(2, |_, _| [255; 4]))]);
    let mut game = start(small().folder(folder.path().to_owned()));
    let image = game.context(|cx| cx.assets().find("a.png")).unwrap();
    let shown =
        |game: &mut Playtest| area(&redraw(game, move |it| it.sprite(image, vec2(9.0, 9.0))));
    assert_eq!(shown(&mut game), 0.0);
    assert!(game.warnings()[0].contains("a.png"));
    game.context(|cx| cx.assets().load_group("late"));
    assert_eq!(shown(&mut game), 4.0);
    game.context(|cx| cx.assets().unload_group("late"));
    assert_eq!(shown(&mut game), 0.0);
}

#[test]
fn a_tile_map_has_no_cracks_and_draws_only_what_is_seen() {
    let mut map = TileMap::new(sheet(), Vec2::splat(16.0), 500, 500).unwrap();
    (0..250_000).for_each(|at| map.set(math::ivec2(at % 500, at / 500), 0));
    let shot = sketch(move |canvas| {
        canvas.scope().rotate(0.3).scale(1.37).translate(Vec2::splat(-3000.3)).tile_map(&map);
    });
    assert!(shot.pixels().all(|pixel| pixel == FRAMES[0]));
    assert!(shot.triangles() < 800, "{}", shot.triangles());
}

#[test]
fn a_box_slides_along_a_tiled_floor_and_stops_at_a_wall() {
    let read = |text| TileMap::from_text(sheet(), Vec2::splat(10.0), "#~", text);
    let map = read("..~.#\n#####").unwrap();
    assert_eq!(read("\u{feff}..~.# \r\n#####\r\n").unwrap(), map);
    let (hero, solid) = (Rect::new(0.0, 2.001, 8.0, 8.0), |frame| frame == 0);
    let (cell, hit) = map.sweep(hero, vec2(64.0, 0.0), solid).unwrap();
    assert_eq!((cell, hit.fraction, hit.normal), (math::ivec2(4, 0), 0.5, -Vec2::X));
    assert_eq!(map.sweep(hero, vec2(0.0, 5.0), solid).unwrap().1.normal, -Vec2::Y);
    assert!(read("##\n#x").unwrap_err().to_string().contains("line 2 of a tile map has 'x'"));
    assert!(TileMap::new(sheet(), Vec2::ONE, u32::MAX, u32::MAX).is_err());
}
