//! Layers, blends, events, root motion, and clips from other files.

use crate::models::builder::*;
use crescent::Playtest;
use crescent::prelude::*;
use serde_json::json;

const HIPS: usize = 1;
const ARM: usize = 2;
const LEG: usize = 3;

/// Bones alone, each name with a prefix: Hips, which carry an Arm and a Leg, under an Armature.
fn rig(prefix: &str) -> Gltf {
    let name = |name: &str| format!("{prefix}{name}");
    let nodes = json!([
        { "name": "Armature", "children": [HIPS] },
        { "name": name("Hips"), "children": [ARM, LEG] },
        { "name": name("Arm") },
        { "name": name("Leg") },
    ]);
    let json =
        json!({ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": nodes });
    Gltf { json, binary: Vec::new() }
}

/// Adds a clip that takes each of the bones from its parent to `to`.
fn slide(file: &mut Gltf, name: &str, bones: &[usize], seconds: f32, to: Vec3) {
    let values = [0.0, 0.0, 0.0, to.x, to.y, to.z];
    file.clip(name, (bones[0], "translation"), "LINEAR", &[0.0, seconds], &values);
    let channel = |node| json!({ "sampler": 0, "target": { "node": node, "path": "translation" } });
    let clip = file.json["animations"].as_array_mut().unwrap().last_mut().unwrap();
    clip["channels"] = bones.iter().map(channel).collect();
}

fn actor() -> (Playtest, NodeId) {
    let mut file = rig("");
    slide(&mut file, "walk", &[ARM, LEG], 2.0, Vec3::Y);
    slide(&mut file, "run", &[ARM, LEG], 1.0, Vec3::X);
    slide(&mut file, "swing", &[ARM, LEG], 0.5, Vec3::Z);
    file.spawn()
}

fn bone(game: &mut Playtest, root: NodeId, name: &str) -> Transform {
    game.context(|cx| {
        let bone = cx.scene().find(root, name).unwrap();
        cx.scene().world_transform(bone)
    })
}

/// The steps, of the next `steps`, after which the question is true.
fn when(game: &mut Playtest, steps: u32, question: impl Fn(&Animation) -> bool) -> Vec<u32> {
    let holds = |_: &u32| {
        game.wait(1);
        game.context(|cx| question(&cx.animation()))
    };
    (1..=steps).filter(holds).collect()
}

#[test]
fn a_layer_takes_its_bones_and_no_others_and_gives_them_back() {
    let (mut game, root) = actor();
    game.context(|cx| {
        cx.animation().play(root, "run");
        cx.animation().play_layer(root, "swing", "Arm");
    });
    game.wait(15);
    assert_near(bone(&mut game, root, "Arm").position, Vec3::Z * 0.5);
    assert_near(bone(&mut game, root, "Leg").position, Vec3::X * 0.25);
    game.context(|cx| {
        let clips = cx.animation();
        assert!(clips.is_playing(root, "swing") && clips.current(root) == Some("run"));
    });
    assert_eq!(when(&mut game, 30, |clips| clips.ended(root, "swing")), [15]);
    assert_near(bone(&mut game, root, "Arm").position, Vec3::X * 0.75);

    let half = LayerOptions::default().looped(true).weight(0.5).fade(0.0);
    for _ in 0..9 {
        game.context(|cx| cx.animation().play_layer_with(root, "swing", "Hips", half));
        game.wait(1);
    }
    assert_near(bone(&mut game, root, "Leg").position, vec3(0.45, 0.0, 0.15));
    game.context(|cx| {
        cx.animation().stop(root, 0.0);
        cx.animation().stop_layer(root, "Hips");
        cx.animation().play_layer(root, "swing", "Amr");
    });
    game.wait(2);
    assert_near(bone(&mut game, root, "Leg").position, Vec3::ZERO);
    assert_says(game.warnings().concat(), &["no bone \"Amr\"", "\"Arm\""]);
}

#[test]
fn a_blend_keeps_its_clips_in_step_at_a_pace_between_theirs() {
    for (speed, after_half_a_second) in [
        (0.5, Vec3::Y * 0.25),
        (2.0, vec3(0.25, 0.75, 0.0) * 0.5 / 1.75),
        (4.0, vec3(0.75, 0.25, 0.0) * 0.5 / 1.25),
        (7.5, Vec3::X * 0.75),
    ] {
        let (mut game, root) = actor();
        for _ in 0..30 {
            game.context(|cx| cx.animation().blend(root, &[("walk", 1.0), ("run", 5.0)], speed));
            game.wait(1);
        }
        assert_near(bone(&mut game, root, "Leg").position, after_half_a_second);
    }
    let (mut game, root) = actor();
    let mut last = Vec3::ZERO;
    for step in 0..50 {
        let speed = if step < 25 { 1.0 } else { 5.0 };
        game.context(|cx| cx.animation().blend(root, &[("walk", 1.0), ("run", 5.0)], speed));
        game.wait(1);
        let now = bone(&mut game, root, "Leg").position;
        assert!(now.distance(last) < 0.1, "it jumps in step {step}");
        last = now;
    }
    game.context(|cx| cx.animation().blend(root, &[("run", 5.0), ("walk", 1.0)], 2.0));
    assert_says(game.warnings().concat(), &["speeds that rise"]);
}

#[test]
fn a_time_in_a_clip_is_passed_once_each_time_round() {
    for (speed, mark, steps) in [
        (1.0, 0.26, &[16, 76, 136][..]),
        (1.0, 0.995, &[60, 120]),
        (-1.0, 0.26, &[45, 105]),
        (1.0, 1.5, &[]),
        (0.0, 0.0, &[]),
    ] {
        let (mut game, root) = actor();
        game.context(|cx| {
            cx.animation().play_with(root, "run", ClipOptions::default().speed(speed))
        });
        assert_eq!(when(&mut game, 150, |clips| clips.passed(root, "run", mark)), steps);
    }
    for (mark, step) in [(0.0, 1), (0.21, 13), (0.5, 30)] {
        let (mut game, root) = actor();
        game.context(|cx| cx.animation().play_layer(root, "swing", "Arm"));
        assert_eq!(when(&mut game, 60, |clips| clips.passed(root, "swing", mark)), [step]);
        game.context(|cx| cx.animation().play_once(root, "swing"));
        assert_eq!(when(&mut game, step, |clips| clips.passed(root, "swing", mark)), [step]);
        game.context(|cx| cx.set_paused(true));
        assert_eq!(when(&mut game, 3, |clips| clips.passed(root, "swing", mark)), [0; 0]);
    }
}

#[test]
fn root_motion_carries_the_node_on_past_the_loop_and_leaves_the_rise_in_the_pose() {
    // In centimetres and on its back, as Mixamo's are: its Y is forward, and its −Z up.
    let mut file = rig("mixamorig:");
    file.json["nodes"][0]["rotation"] = json!(Quat::from_rotation_x(PI / 2.0).to_array());
    file.json["nodes"][0]["scale"] = json!([0.01, 0.01, 0.01]);
    slide(&mut file, "stride", &[HIPS], 1.0, vec3(0.0, 200.0, -40.0));
    for (motion, travel) in [(RootMotion::Moves, 5.0), (RootMotion::InPlace, 0.0)] {
        let (mut game, root) = file.spawn();
        game.context(|cx| {
            cx.scene().set_rotation(root, Quat::from_rotation_y(PI / 2.0));
            cx.animation().set_root_motion(root, "Hips", motion);
            cx.animation().play(root, "stride");
        });
        game.wait(150);
        assert_near(game.context(|cx| cx.scene().position(root)), Vec3::X * travel);
        assert_near(bone(&mut game, root, "mixamorig:Hips").position, vec3(travel, 0.2, 0.0));
        assert_near(game.context(|cx| cx.animation().root_motion(root)) * 60.0, Vec3::X * 2.0);
    }
}

#[test]
fn clips_from_another_file_play_on_every_copy_by_their_bones_names() {
    let mut body = rig("mixamorig:");
    slide(&mut body, "mixamo.com", &[LEG], 1.0, Vec3::X);
    let mut rise = rig("mixamorig7");
    let bent = Quat::from_rotation_z(1.0);
    rise.json["nodes"][ARM]["rotation"] = json!(bent.to_array());
    slide(&mut rise, "mixamo.com", &[HIPS], 1.0, Vec3::Y);
    let mut stranger = rig("Spider");
    slide(&mut stranger, "crawl", &[HIPS], 1.0, Vec3::Y);
    let files = [body, rise, stranger, rig("")].map(|file| file.glb());
    let names = ["body.glb", "moves/Rise.glb", "spider.glb", "bare.glb"];
    let mut game =
        start("", &names.into_iter().zip(files.iter().map(Vec::as_slice)).collect::<Vec<_>>());
    let [first, second] = [(); 2].map(|()| spawn(&mut game, "body.glb"));
    let add = |game: &mut Playtest, name: &str| {
        game.context(|cx| {
            let file = cx.assets().find(name)?;
            cx.animation().add_clips(first, file)
        })
    };
    game.context(|cx| cx.animation().play(second, "mixamo.com"));
    game.wait(15);
    add(&mut game, names[1]).unwrap();
    add(&mut game, names[1]).unwrap();
    game.wait(15);
    assert_near(bone(&mut game, second, "mixamorig:Leg").position, Vec3::X * 0.5);
    for root in [first, second, spawn(&mut game, "body.glb")] {
        game.context(|cx| {
            assert!(cx.animation().clips(root).eq(["mixamo.com", "Rise"]));
            cx.animation().play(root, "Rise");
        });
        game.wait(30);
        let arm = bone(&mut game, root, "mixamorig:Arm");
        assert_near(arm.position, Vec3::Y * 0.5);
        assert_near(arm.right(), bent * Vec3::X);
    }
    assert_says(add(&mut game, names[2]).unwrap_err(), &["spider.glb", "body.glb", "one rig"]);
    assert_says(add(&mut game, names[3]).unwrap_err(), &["bare.glb", "no clips"]);
}

#[test]
#[cfg_attr(not(corpus), ignore = "CRESCENT_CORPUS is not set")]
fn a_kaykit_knight_without_its_clips_acts_the_same_with_them_lent() {
    let whole = std::fs::read(crescent_tests::corpus().join("kaykit/Knight.glb")).unwrap();
    let length = u32::from_le_bytes(whole[12..16].try_into().unwrap()) as usize;
    let json = serde_json::from_slice(&whole[20..20 + length]).unwrap();
    let mut bare = Gltf { json, binary: whole[28 + length..].to_vec() };
    bare.json.as_object_mut().unwrap().remove("animations");
    let mut game = start("", &[("whole.glb", &whole), ("bare.glb", &bare.glb())]);
    let knights = ["whole.glb", "bare.glb"].map(|name| spawn(&mut game, name));
    let rest = bone(&mut game, knights[1], "hand.r").position;
    game.context(|cx| {
        let clips = cx.assets().find("whole.glb").unwrap();
        cx.animation().add_clips(knights[1], clips).unwrap();
        for knight in knights {
            cx.animation().blend(knight, &[("Walking_A", 1.5), ("Running_A", 5.0)], 4.0);
            cx.animation().play_layer(knight, "1H_Melee_Attack_Chop", "spine");
        }
    });
    game.wait(25);
    for name in ["foot.l", "head", "hand.r"] {
        let [own, lent] = knights.map(|knight| bone(&mut game, knight, name).position);
        assert_near(lent, own);
    }
    assert!(bone(&mut game, knights[1], "hand.r").position.distance(rest) > 0.2);
    assert_eq!(game.warnings(), [""; 0]);
}
