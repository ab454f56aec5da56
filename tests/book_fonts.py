"""Makes py/clew/drawing/pdf/fonts/ from Nunito's static TrueType files:

    python tests/book_fonts.py Nunito-Medium.ttf Nunito-ExtraBold.ttf

The fonts are subset and measured here, once, so that the page need not load fontTools.
"""

import json
import sys
import unicodedata
import zlib
from itertools import product
from pathlib import Path

import numpy as np
from fontTools import subset
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageFont

from clew.drawing.pdf.font import CAPITAL_EM, CAPITAL_SIDE

FOLDER = Path(__file__).parents[1] / "py/clew/drawing/pdf/fonts"
KERNED = (
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz.,’'",
    "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдежзиклмнопрстуфхцчшщъыьэюя",
)
LEAST_KERNING = 10
"""In thousandths of an em. Less is not seen."""


def kerning(source):
    """Each pair's adjustment, as HarfBuzz sets it."""
    font = ImageFont.truetype(source, 1000, layout_engine=ImageFont.Layout.RAQM)

    def width(text):
        return font.getlength(text, features=["-liga", "-calt"])

    pairs = {
        a + b: round(width(a + b) - width(a) - width(b)) for each in KERNED for a, b in product(each, each)
    }
    return {pair: shift for pair, shift in pairs.items() if abs(shift) >= LEAST_KERNING}


def prepare(source, name):
    font = TTFont(source, recalcTimestamp=False)
    # Marks need shaping, so text that has them is left to the system's fonts.
    codes = [code for code in font.getBestCmap() if unicodedata.category(chr(code))[0] not in "MC"]
    subsetter = subset.Subsetter(
        subset.Options(
            hinting=False, layout_features=[], name_IDs=["*"], drop_tables=["GSUB", "GPOS", "GDEF", "STAT"]
        )
    )
    subsetter.populate(unicodes=codes)
    subsetter.subset(font)
    font.save(FOLDER / f"{name}.ttf")
    glyphs, head = font.getBestCmap(), font["head"]
    assert head.unitsPerEm == 1000
    measures = {
        "name": font["name"].getDebugName(6),
        "box": [head.xMin, head.yMin, head.xMax, head.yMax],
        "glyphs": {
            chr(code): [font.getGlyphID(glyphs[code]), font["hmtx"][glyphs[code]][0]] for code in codes
        },
        "kerning": kerning(source),
    }
    text = json.dumps(measures, ensure_ascii=False, separators=(",", ":"))
    (FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8")


def draw_capitals(source):
    """Thickened, so that each stroke has room for corridors."""
    font, squares = ImageFont.truetype(source, CAPITAL_EM), []
    letters = [
        each
        for each in map(chr, TTFont(source).getBestCmap())
        if each.isupper() or each in "0123456789-'’.!?&+"
    ]
    letters = [letter for letter in letters if font.getlength(letter) < 1.25 * CAPITAL_EM]
    for letter in letters:
        square = Image.new("L", (CAPITAL_SIDE, CAPITAL_SIDE))
        ImageDraw.Draw(square).text((CAPITAL_SIDE / 2, 88), letter, 255, font, "ms", stroke_width=3)
        squares.append(np.asarray(square) > 127)
    content = "".join(letters).encode() + b"\n" + np.packbits(squares).tobytes()
    (FOLDER / "capitals.bin").write_bytes(zlib.compress(content, 9))


if __name__ == "__main__":
    for source, name in zip(sys.argv[1:], ("regular", "bold"), strict=True):
        prepare(source, name)
    draw_capitals(sys.argv[2])
