/// How to turn a file that Crescent does not read into one that it does, going by its name's ending.
pub fn conversion_advice(name: &str) -> Option<&'static str> {
    const ADVICE: [(&str, &str); 4] = [
        ("fbx obj blend dae stl ply usdz", "save it as .glb, which Blender can export"),
        ("m4a aac aif aiff caf wma mid", "convert it to .wav or .mp3"),
        ("svg psd kra xcf gif bmp tga tif tiff avif heic", "export it as .png"),
        ("woff woff2", "convert it to .ttf"),
    ];
    let ending = &name[name.bytes().rposition(|byte| byte == b'.')? + 1..];
    let is_listed = |endings: &str| {
        let mut endings = endings.as_bytes().split(|byte| *byte == b' ');
        endings.any(|known| known.eq_ignore_ascii_case(ending.as_bytes()))
    };
    ADVICE.iter().find(|(endings, _)| is_listed(endings)).map(|(_, advice)| *advice)
}
