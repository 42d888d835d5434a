#!/usr/bin/env python3
"""Makes the engine's Nunito faces and its icons (those in icons.txt) from their npm packages.

Needs npm, cargo and `pip install fonttools brotli skia-pathops`. Its output is committed.
"""

import io
import re
import subprocess
import tarfile
import tempfile
from pathlib import Path

from fontTools import subset
from fontTools.pens.recordingPen import RecordingPen
from fontTools.svgLib.path import parse_path
from fontTools.ttLib import TTFont, removeOverlaps

ROOT = Path(__file__).resolve().parent.parent
FACES = ROOT / "engine/crescent/src/text/faces"
ICONS = ROOT / "engine/crescent/src/canvas/icons"
TEST_FONT = ROOT / "tests/games/canvas/assets/nunito-italic.ttf"
VARIABLE_TEST_FONT = ROOT / "tests/engine/tests/canvas/nunito-variable.ttf"
BAKE = ["cargo", "run", "-q", "-p", "crescent-tests", "--example", "bake_font"]

# Basic Latin, Latin-1 and Latin Extended-A, then Romanian's letters and common punctuation.
CHARACTERS = [*range(0x20, 0x7F), *range(0xA0, 0x180), *map(ord, "ȘșȚț–—‘’‚“”„•…‹›€™−")]


def package(name: str) -> dict[str, bytes]:
    """The files of an npm package, by their paths inside it."""
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["npm", "pack", "--silent", name], cwd=folder, check=True)
        with tarfile.open(next(Path(folder).iterdir())) as archive:
            return {
                member.name.removeprefix("package/"): file.read()
                for member in archive
                if (file := archive.extractfile(member))
            }


def cut(file: bytes, characters: list[int]) -> bytes:
    """A font with only these characters. Contours are merged, so that soft shadows show no seams."""
    font = TTFont(io.BytesIO(file), recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False))
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    removeOverlaps.removeOverlaps(font)
    saved = io.BytesIO()
    font.save(saved)
    return saved.getvalue()


def make_faces() -> None:
    files = package("@expo-google-fonts/nunito@0.4.2")
    for name, style in [("bold", "700Bold"), ("black", "900Black")]:
        font = cut(files[f"{style}/Nunito_{style}.ttf"], CHARACTERS)
        baked = subprocess.run(BAKE, cwd=ROOT, input=font, stdout=subprocess.PIPE, check=True)
        (FACES / f"nunito-{name}.bin").write_bytes(baked.stdout)
    italic = files["300Light_Italic/Nunito_300Light_Italic.ttf"]
    TEST_FONT.write_bytes(cut(italic, [*map(ord, " AHVadefilnortwyЖ")]))
    (FACES / "LICENSE").write_bytes(files["LICENSE_FONT"])


def make_variable_test_font() -> None:
    """Its contours stay as they are, since merging them would part them from their variations."""
    files = package("@fontsource-variable/nunito@5.3.1")
    font = TTFont(io.BytesIO(files["files/nunito-latin-wght-normal.woff2"]), recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(layout_features=["kern"], hinting=False))
    subsetter.populate(text=" AHVceors")
    subsetter.subset(font)
    font.flavor = None
    font.save(VARIABLE_TEST_FONT)


def rounded(outline: str) -> str:
    """The same path with whole numbers, which download far smaller. An icon is 960 of them across."""
    pen = RecordingPen()
    parse_path(outline, pen)
    letters = {"moveTo": "m", "lineTo": "l", "qCurveTo": "q", "curveTo": "c", "closePath": "z", "endPath": ""}
    text, here, start = "", 0j, 0j
    for command, points in pen.value:
        places = [complex(round(x), round(y)) for x, y in points]
        numbers = (int(part) for place in places for part in ((place - here).real, (place - here).imag))
        text += letters[command] + " ".join(map(str, numbers))
        here = start if command == "closePath" else [here, *places][-1]
        start = here if command == "moveTo" else start
    return text.replace(" -", "-")


def make_icons() -> None:
    files = package("@material-symbols/svg-700@0.47.5")
    lines = ["// Material Symbols, rounded and filled. Made by scripts/fonts-and-icons.py.", "icons! {"]
    for name in sorted((ROOT / "scripts/icons.txt").read_text().split()):
        (outline,) = re.findall(r' d="([^"]+)"', files[f"rounded/{name}-fill.svg"].decode())
        lines.append(f'    {name.title().replace("_", "")} "{name}" "{rounded(outline)}"')
    (ICONS / "outlines.rs").write_text("\n".join([*lines, "}", ""]))
    (ICONS / "LICENSE").write_bytes(files["LICENSE"])


if __name__ == "__main__":
    make_faces()
    make_variable_test_font()
    make_icons()
