#!/usr/bin/env python3
"""Remakes the font subsets and the outlines of the chess pieces. Needs npm, fonttools and brotli.

Run it from the repository's root: python3 tools/subset_fonts.py
"""
import json
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from fontTools import subset
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.recordingPen import DecomposingRecordingPen, replayRecording
from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

LATIN = "20-7E,A0-FF,152-153,2009-200A,2011,2013-2014,2018-201E,2022,2026,202F,2070-2089,20AC,2190-2193,2212,2248,2260,2264-2265"
GREEK = "391-3A9,3B1-3C9"
MATH = (
    "20-7E,A0,AC,B0-B1,B7,C1,C9,CD,D1,D3,D7,DA,E1,E9,ED,F1,F3,F7,FA,2C6-2C7,2DC,300-308,391-3A9,3B1-3C9,2016,2026,202F,2032-2033,"
    "203E,2061-2064,20D7,2102,210E,2113,2115,211A,211D,2124,2190-2194,21A6,21D0-21D4,2200-2209,220F,2211-221E,2223-222B,"
    "223C,2245,2248,2260-2265,2282-2287,2295,2297,22A5,22C5,22EE-22F1,2308-230B,23DE-23DF,25A1,27E8-27E9,27F5-27FA,"
    "1D434-1D467,1D6FC-1D71B,"
    # A browser stretches only the glyphs of a formula's first font.
    "30A,30C,332,338,2034,20D6,20E1,20EE-20EF,2210,222C-222E,22C0-22C3,23B4-23B5,23DC-23DD,2A00-2A02,2A04,2A06"
)
# Fetched only by a page that holds one of these. Keep `fonts.css` in step.
MORE_MATH = (
    "3D1,3D5-3D6,3F1,3F5,2100-214F,2195-21FF,220A-22FF,2322-2323,25A0-25CF,2605,2660-266F,2713,27C2,27E6-27FF,2A7D-2A7E,2AAF-2AB0,"
    "1D400-1D433,1D468-1D56B,1D5A0-1D5D3,1D670-1D6A5,1D6A8-1D6FB,1D71C-1D755,1D7CE-1D7E1"
)
# What a card or a PNG falls back on. A page has the other fonts.
SIGNS = f"{GREEK},3D1,3D5-3D6,3F5,2016,202F,2032-2033,2102,2113,2115,211A,211D,2124,2135,2190-2194,21A6,21D0-21D4,2200-22C5,22EF,2308-230B,27E8-27E9"
TEXT_FEATURES = ["kern", "liga", "lnum", "tnum", "mark", "ccmp"]
# Package, file, name of the subset, characters, and whether resvg needs a TTF copy.
FONTS = [
    ("stix-two-text@0.4.2", "STIXTwoText_400Regular", "serif", f"{LATIN},{GREEK}", False),
    ("stix-two-text@0.4.2", "STIXTwoText_400Regular_Italic", "serif-italic", LATIN, False),
    ("stix-two-text@0.4.2", "STIXTwoText_600SemiBold", "serif-bold", LATIN, True),
    ("stix-two-math@0.4.0", "STIXTwoMath_400Regular", "math", MATH, False),
    ("stix-two-math@0.4.0", "STIXTwoMath_400Regular", "math-more", f"202F,{MORE_MATH}", False),
    ("stix-two-math@0.4.0", "STIXTwoMath_400Regular", "signs", SIGNS, True),
    ("source-sans-3@0.4.1", "SourceSans3_400Regular", "sans", LATIN, True),
    ("source-sans-3@0.4.1", "SourceSans3_600SemiBold", "sans-bold", LATIN, True),
]
PIECES = {
    "K": 0x2654, "Q": 0x2655, "R": 0x2656, "B": 0x2657, "N": 0x2658, "P": 0x2659,
    "QN": 0x1FA4E, "k": 0x265A, "p": 0x265F,
}


def unpack(package: str, work: Path) -> Path:
    folder = work / package
    if not folder.exists():
        packed = subprocess.check_output(["npm", "pack", "-s", f"@expo-google-fonts/{package}"], cwd=work, text=True)
        with tarfile.open(work / packed.strip()) as archive:
            archive.extractall(folder, filter="data")
        shutil.copy(folder / "package/LICENSE_FONT", f"static/fonts/OFL-{package.split('@')[0]}.txt")
    return folder


def mend_for_chromium(font: TTFont) -> None:
    cmap = font.getBestCmap()
    # It centres an accent by its advance, and a combining one has none.
    for code in (0x303, 0x332, 0x20D6, 0x20D7):
        name = cmap[code]
        glyph = font["glyf"][name]
        glyph.coordinates.translate((-glyph.xMin, 0))
        glyph.recalcBounds(font["glyf"])
        font["hmtx"][name] = (glyph.xMax, 0)
    # It joins the parts of a long arrow only as far as the shortest connector, and some last parts have theirs on the wrong side.
    for construction in font["MATH"].table.MathVariants.HorizGlyphConstruction:
        last = construction.GlyphAssembly.PartRecords[-1] if construction.GlyphAssembly else None
        if last and last.StartConnectorLength == 0:
            last.StartConnectorLength, last.EndConnectorLength = last.EndConnectorLength, 0
    # It stretches `~`, which has no wide forms, and it raises a prime without asking for its script form.
    lookups = font["GSUB"].table.LookupList.Lookup
    forms = {name: found for lookup in lookups for table in lookup.SubTable for name, found in getattr(table, "alternates", {}).items()}
    remapped = {0x7E: cmap[0x303]} | {prime: forms[cmap[prime]][0] for prime in (0x2032, 0x2033, 0x2034)}
    for table in font["cmap"].tables:
        table.cmap.update(remapped)


def write_subset(source: Path, name: str, characters: str, with_ttf: bool) -> None:
    features = {"math": ["ssty", "dtls", "flac"], "math-more": [], "signs": []}.get(name, TEXT_FEATURES)
    font = TTFont(source, recalcTimestamp=False)
    subsetter = subset.Subsetter(subset.Options(layout_features=features, hinting=False))
    subsetter.populate(unicodes=subset.parse_unicodes(characters))
    subsetter.subset(font)
    # The space between groups of digits is too thin to see.
    font["hmtx"][font.getBestCmap()[0x202F]] = (185, 0)
    if name == "math":
        mend_for_chromium(font)
    # The OFL reserves the original names for unmodified fonts.
    family = "Trebejo " + name.split("-")[0].capitalize()
    for record in font["name"].names:
        if record.nameID in (1, 4, 16):
            record.string = family
        elif record.nameID in (3, 6):
            record.string = f"Trebejo-{name}"
    if with_ttf:
        font.save(f"assets/fonts/{name}.ttf")
    if name != "signs":
        font.flavor = "woff2"
        font.save(f"static/fonts/{name}.woff2")


def outline(font: TTFont, character: int) -> dict[str, str]:
    """The glyph and its filled silhouette, centred in a box of 1000 units."""
    glyphs = font.getGlyphSet()
    recording, bounds = DecomposingRecordingPen(glyphs), BoundsPen(glyphs)
    for pen in (recording, bounds):
        glyphs[font.getBestCmap()[character]].draw(pen)
    left, bottom, right, top = bounds.bounds
    contours: list[list] = []
    for step in recording.value:
        if step[0] == "moveTo":
            contours.append([])
        contours[-1].append(step)

    def area(contour: list) -> float:
        pen = AreaPen()
        replayRecording(contour, pen)
        return abs(pen.value)

    def path(steps: list) -> str:
        pen = SVGPathPen(None, ntos=lambda number: str(round(number)))
        replayRecording(steps, TransformPen(pen, (1, 0, 0, -1, 500 - (left + right) / 2, 500 + (bottom + top) / 2)))
        return pen.getCommands()

    return {"lines": path(recording.value), "silhouette": path(max(contours, key=area))}


with tempfile.TemporaryDirectory() as temporary:
    for package, file, name, characters, with_ttf in FONTS:
        write_subset(next(unpack(package, Path(temporary)).rglob(f"{file}.ttf")), name, characters, with_ttf)
    symbols = TTFont(next(unpack("noto-sans-symbols-2@0.4.1", Path(temporary)).rglob("*.ttf")))
    outlines = {name: outline(symbols, character) for name, character in PIECES.items()}
    Path("assets/pieces.json").write_text(json.dumps(outlines, indent=1) + "\n")
