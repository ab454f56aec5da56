"""Pictures of mazes in the styles that people make them, drawn with Pillow and without Clew."""

import io
import math
import random
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from clew.formats import Unclear
from clew.formats.pictures import read_pixels

PAPERS = [
    ("black", "white"),
    ("black", "white"),
    ("black", "white"),
    ("navy", "white"),
    ("#aaaaaa", "white"),
    ("#8b4513", "#fff8dc"),
    ("#c02020", "white"),
    ("#206020", "#eeeeee"),
    ("white", "black"),
    ("cyan", "#101018"),
]


@dataclass
class Drawn:
    data: bytes
    walls: np.ndarray
    start: tuple
    goal: tuple
    marked: bool
    style: dict


def answer_for(pixels):
    """Clew's reading, or None if it asks."""
    try:
        reading = read_pixels(np.asarray(pixels))
    except Unclear:
        return None
    return None if reading.needs_ends else reading


def spanning_tree(rng, first, neighbours):
    """{node: parent} from a depth-first walk."""
    parents, stack = {first: None}, [first]
    while stack:
        if fresh := [node for node in neighbours(stack[-1]) if node not in parents]:
            parents[node := rng.choice(fresh)] = stack[-1]
            stack.append(node)
        else:
            stack.pop()
    return parents


def carve(rng, cells, start, goal, loops=0.0):
    """The walls of a maze on a set of cells, as blocks, and a route through it."""

    def neighbours(cell):
        row, column = cell
        near = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
        return [other for other in near if other in cells]

    walls = np.ones([2 * max(axis) + 3 for axis in zip(*cells, strict=True)], bool)
    parents = spanning_tree(rng, start, neighbours)
    for cell, parent in parents.items():
        walls[2 * cell[0] + 1, 2 * cell[1] + 1] = False
        for other in [parent, rng.choice(neighbours(cell)) if rng.random() < loops else None]:
            if other:
                walls[cell[0] + other[0] + 1, cell[1] + other[1] + 1] = False
    route = [goal]
    while parents[route[-1]]:
        route.append(parents[route[-1]])
    return walls, route


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def worn(rng, image, pitch, style):
    """The file, after some of what happens to pictures on their way round the web."""
    wear = style["wear"] = rng.choice(["none", "none", "resize", "resize", "blur", "jpeg", "both", "gif"])
    if pitch < 10:
        wear = style["wear"] = "none"
    if wear in ("resize", "both"):
        factors = [rng.uniform(0.75, 1.8)] * 2
        factors[1] *= rng.choice([1, 1, 1.15])
        method = rng.choice([Image.BILINEAR, Image.BICUBIC, Image.LANCZOS])
        image = image.resize([round(side * f) for side, f in zip(image.size, factors, strict=True)], method)
    if wear == "blur":
        image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.4, min(1.5, pitch / 14))))
    if image.mode == "RGB" and wear in ("jpeg", "both"):
        return saved(image, rng.choice(["JPEG", "JPEG", "WEBP"]), quality=rng.randint(50, 95))
    return saved(image, "GIF" if wear == "gif" else "PNG")


def drawn_maze(seed):
    """A maze of square cells in a random style."""
    rng = random.Random(seed)
    width, height = rng.randint(4, 22), rng.randint(4, 22)
    extras = ["title", "arrows", "route", "ruled", "no posts", "border", "clear", "frame", "butt", "shape"]
    style = {extra: True for extra in extras if rng.random() < 0.12}
    cells = {(row, column) for row in range(height) for column in range(width)}
    if style.get("shape"):
        cells -= {(r, c) for r, c in cells if r < height // 2 and c < width // 2}
    marked = style["marked"] = rng.random() < 0.35
    if marked:
        start, goal = rng.sample(sorted(cells), 2)
    else:
        start, goal = (rng.choice(sorted(c for c in cells if c[0] == row)) for row in (0, height - 1))
    walls, route = carve(rng, cells, start, goal, rng.choice([0, 0, 0, 0.1]))

    pitch = style["pitch"] = rng.choice([rng.randint(5, 36), rng.uniform(8, 36)])
    thick = style["thick"] = max(1, round(pitch * rng.choice([0, 0.08, 0.12, 0.2, 0.3, 0.5, 0.6])))
    is_thin = thick < pitch / 4 and pitch >= 10
    wall, floor = style["colours"] = rng.choice(PAPERS)
    border = 2 * thick + 1 if style.get("border") and is_thin and not style.get("shape") else thick
    has_room = any(map(style.get, ["title", "arrows", "frame", "shape"]))
    margin = style["margin"] = rng.randint(45, 70) if has_room else rng.choice([0, 1, 3, 10, 25])
    origin = margin + border // 2
    xs, ys = ([origin + round(k * pitch) for k in range(count + 1)] for count in (width, height))
    size = [axis[-1] + border - border // 2 + margin for axis in (xs, ys)]
    is_clear = style.get("clear") and floor in ("white", "black")
    image = Image.new("RGBA", size) if is_clear else Image.new("RGB", size, floor)
    pen = ImageDraw.Draw(image)

    def middle(cell):
        return (xs[cell[1]] + xs[cell[1] + 1]) // 2, (ys[cell[0]] + ys[cell[0] + 1]) // 2

    if style.get("ruled") and is_thin and (wall, floor) == PAPERS[0]:
        for line in [(x, ys[0], x, ys[-1]) for x in xs] + [(xs[0], y, xs[-1], y) for y in ys]:
            pen.line(line, "#dddddd")
    if style.get("route") and wall in ("black", "white", "navy"):
        colour = rng.choice(["red", "#ff00ff", "orange"])
        pen.line([middle(cell) for cell in route], colour, max(1, int((pitch - thick) / 4)))
    shown = walls.copy()
    if not marked:
        shown[0, 2 * start[1] + 1] = shown[-1, 2 * goal[1] + 1] = False
    for row, column in np.argwhere(shown).tolist():
        sides = {((row - 1) // 2, (column - 1) // 2), (row // 2, column // 2)}
        if (row + column) % 2 == 0 or not sides & cells:
            continue
        weight = border if row in (0, 2 * height) or column in (0, 2 * width) else thick
        before, after = weight // 2, weight - weight // 2 - 1
        trim = 0
        if is_thin and weight == border == thick:
            trim = thick if style.get("no posts") and not has_room else before if style.get("butt") else 0
        trim_x, trim_y = trim * (column % 2), trim * (row % 2)
        left, right = xs[column // 2] - before + trim_x, xs[(column + 1) // 2] + after - trim_x
        top, bottom = ys[row // 2] - before + trim_y, ys[(row + 1) // 2] + after - trim_y
        pen.rectangle((left, top, right, bottom), wall)

    radius = (pitch - border) * rng.uniform(0.25, 0.45)
    colours = rng.choice(["lime", "blue", "#20a040"]), "red"
    if wall in ("#c02020", "#206020", "navy", "cyan", "#8b4513"):
        colours = {"navy": ("lime", "red"), "cyan": ("blue", "red"), "#206020": ("blue", "red")}.get(
            wall, ("blue", "#ff00ff")
        )
    for cell, colour, outward in zip((start, goal), colours, (-1, 1), strict=True):
        x, y = middle(cell)
        if marked:
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
        elif style.get("arrows"):
            y = (ys[0] if outward < 0 else ys[-1]) + outward * (border + 10)
            pen.polygon([(x - 5, y - 6), (x + 5, y - 6), (x, y + 6)], rng.choice([wall, colour]))
    if style.get("title"):
        pen.text((margin, 8), "Maze 12: Hill", wall, ImageFont.load_default(rng.randint(10, 16)))
    if style.get("frame"):
        pen.rectangle((2, 2, size[0] - 3, size[1] - 3), outline=wall, width=2)
    return Drawn(worn(rng, image, pitch - thick + 2, style), walls, start, goal, marked, style)


def block_maze(seed):
    """Blocks that follow no lattice of cells, inside a wall with two gaps."""
    rng = random.Random(seed)
    width, height = rng.randint(10, 40), rng.randint(10, 40)
    walls = np.array([[rng.random() < 0.35 for _ in range(width)] for _ in range(height)])
    walls[[0, -1]] = walls[:, [0, -1]] = True
    start, goal = (0, rng.randrange(1, width - 1)), (height - 1, rng.randrange(1, width - 1))
    walls[:2, start[1]] = walls[-2:, goal[1]] = False
    style = {"side": rng.choice([1, 1, 2, 5, 10, 16]), "margin": rng.choice([0, 0, 1, 7])}
    wall, floor = style["colours"] = rng.choice(PAPERS)
    pixels = np.pad(walls.repeat(style["side"], 0).repeat(style["side"], 1), style["margin"])
    image = Image.new("RGB", pixels.shape[::-1], floor)
    image.paste(wall, mask=Image.fromarray(pixels))
    if style["side"] >= 10 and rng.random() < 0.4:
        style["ruled"] = colour = rng.choice([wall, floor, "grey"])
        for row, column in np.ndindex(walls.shape):
            x, y = (style["margin"] + style["side"] * at for at in (column, row))
            ImageDraw.Draw(image).rectangle((x, y, x + style["side"], y + style["side"]), outline=colour)
    return Drawn(worn(rng, image, style["side"], style), walls, start, goal, False, style)


def _tiles(kind, count):
    """The corners of each cell, in units of about a cell."""
    if kind == "round":

        def arc(ring, step):
            angles = np.linspace(step, step + 1, 7) * math.tau / 18
            return [(ring * math.cos(angle), ring * math.sin(angle)) for angle in angles]

        return [arc(r, s) + arc(r + 1, s)[::-1] for r in range(2, 3 + count // 2) for s in range(18)]
    places = [(row, column) for row in range(count) for column in range(count)]
    if kind == "hex":
        corners = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]
        return [[((2 * c + r % 2 + x) / 2, (3 * r + y) * 0.29) for x, y in corners] for r, c in places]
    if kind == "triangle":
        return [
            [(c + x, 1.7 * (r + (y + r + c) % 2)) for x, y in [(0, 0), (1, 1), (2, 0)]] for r, c in places
        ]

    def shaken(x, y):
        return x + 0.22 * math.sin(7.1 * x + 2.3 * y), y + 0.22 * math.sin(3.7 * x - 5.9 * y)

    return [[shaken(c + x, r + y) for x, y in [(0, 0), (1, 0), (1, 1), (0, 1)]] for r, c in places]


def freehand_maze(seed, kind, photographed=False):
    """A round, hex, triangle or wobbly maze: its file, and the (row, column) of each cell on its route."""
    rng = random.Random(seed)
    tiles = [np.round(tile, 4) + 0.0 for tile in _tiles(kind, rng.randint(4, 9))]
    owners = {}
    for number, tile in enumerate(tiles):
        for side in zip(map(tuple, tile), map(tuple, np.roll(tile, 1, axis=0)), strict=True):
            owners.setdefault(tuple(sorted(side)), []).append(number)
    pairs = {tuple(pair) for pair in owners.values() if len(pair) == 2}
    parents = spanning_tree(rng, 0, lambda n: sorted(sum(pair) - n for pair in pairs if n in pair))
    route = [len(tiles) - 1]
    while route[-1]:
        route.append(parents[route[-1]])
    rims = [[side for side, cells in owners.items() if cells == [end]] for end in (0, len(tiles) - 1)]
    doors = rims[0] + rims[1] if kind == "round" else [min(rim) for rim in rims]

    scale, corner = rng.randint(18, 30), np.concatenate(tiles).min(axis=0) - 1
    size = ((np.concatenate(tiles).max(axis=0) + 1 - corner) * scale).astype(int).tolist()
    wall, floor = ("#282838", "#f0ece0") if photographed else rng.choice(PAPERS)
    image = Image.new("RGB", size, floor)
    pen, weight = ImageDraw.Draw(image), rng.choice([1, 3, 4])
    for side, cells in owners.items():
        if side not in doors and not any(parents[cell] in cells for cell in cells):
            ends = ((np.array(side) - corner) * scale).round()
            pen.line(ends.ravel().tolist(), wall, weight)
            for x, y in ends.tolist() if weight > 1 else []:
                pen.ellipse((x - 1, y - 1, x + 1, y + 1), wall)
    if photographed:
        light = np.linspace(1, rng.uniform(0.55, 0.8), size[0]) * np.linspace(0.85, 1, size[1])[:, None]
        grain = np.random.default_rng(seed).normal(0, 3, (*light.shape, 1))
        pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(0.5))) * light[..., None] + grain
        image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
    middles = [((tiles[cell].mean(axis=0) - corner) * scale)[::-1].astype(int) for cell in route[::-1]]
    data = saved(image, "JPEG", quality=85) if rng.random() < 0.3 else saved(image)
    return data, [tuple(middle.tolist()) for middle in middles]


def line_drawing(margin=0, seed=2, side=10):
    """A maze of 16-pixel cells with two gaps: its picture, its walls and the middles of its route's cells."""
    walls, route = carve(random.Random(seed), set(np.ndindex(side, side)), (0, 3), (side - 1, 6))
    shown = walls.copy()
    shown[0, 7] = shown[-1, 13] = False
    widths = np.resize([2, 14], 2 * side + 1)
    pixels = np.pad(shown.repeat(widths, 0).repeat(widths, 1), margin)
    middles = [(margin + 9 + 16 * column, margin + 9 + 16 * row) for row, column in route]
    return Image.fromarray(~pixels).convert("RGB"), walls, middles


def photograph(seed, image, size=(1000, 750)):
    """A JPEG of a drawing on a page with text, seen askew in uneven light; and where its (x, y) go there."""
    rng, (width, height) = random.Random(seed), size
    side = max(image.size)
    page = Image.new("RGB", (image.width + side // 2, image.height + side // 2), "white")
    page.paste(image, (side // 4, side // 4))
    font = ImageFont.load_default(side // 16)
    for top, words in (
        (side // 10, "7. Help the mouse home!"),
        (page.height - side // 7, "Answer on page 92"),
    ):
        ImageDraw.Draw(page).text((side // 4, top), words, "black", font)

    corners = np.array([(0, 0), (page.width, 0), page.size, (0, page.height)], float)
    turn = rng.uniform(-0.25, 0.25)
    rotation = np.array([[math.cos(turn), math.sin(turn)], [-math.sin(turn), math.cos(turn)]])
    seen = (corners - corners[2] / 2) @ rotation * min(width / page.width, height / page.height)
    seen += [[width / 2 + rng.uniform(-1, 1) * height / 16, height * rng.uniform(0.44, 0.56)] for _ in seen]

    def projection(sources, targets):
        rows = []
        for (x, y), (u, v) in zip(sources, targets, strict=True):
            rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
        return np.linalg.solve(rows, targets.ravel())

    table = rng.choice(["white", "#8a6038", "#404048"])
    shot = page.transform(size, Image.PERSPECTIVE, projection(seen, corners), Image.BILINEAR, fillcolor=table)
    across, down = np.linspace(0, 1, width, dtype="f"), np.linspace(0, 1, height, dtype="f")[:, None]
    shadow = 1 / (1 + np.exp((across - rng.random() + rng.uniform(-1, 1) * down) * rng.choice([4, 40])))
    light = (1 - rng.uniform(0, 0.5) * shadow) * (1 - rng.uniform(0, 0.25) * down)
    paper = np.array(rng.choice([(235, 235, 235), (240, 228, 200), (205, 215, 235)]), "f") / 255
    pixels = (np.asarray(shot.filter(ImageFilter.GaussianBlur(width / 1600))) * np.float32(0.85) + 38) * paper
    grain = 3 * np.random.default_rng(seed).standard_normal((height, width, 1), "f")
    shot = Image.fromarray((pixels * light[..., None] + grain).clip(0, 255).astype(np.uint8))
    forward = np.append(projection(corners, seen), 1).reshape(3, 3)

    def place(x, y):
        x, y, depth = forward @ (x + side // 4, y + side // 4, 1)
        return x / depth, y / depth

    return saved(shot, "JPEG", quality=85), place


SMALL = np.array([[c == "#" for c in row] for row in ["# #####", "#   # #", "### # #", "#     #", "##### #"]])


def painted(walls, wall=(0, 0, 0), floor=(255, 255, 255)):
    return np.where(walls[..., None], wall, floor).astype(np.uint8)


def textured(walls, seed, side):
    """Two tiles of coarse noise, whose edges far outnumber those of the maze."""
    noise = np.random.default_rng(seed).integers(-45, 45, (2, side, side, 1))
    tiles = (np.array([(190, 200, 150), (120, 60, 50)])[:, None, None] + noise).astype(np.uint8)
    return tiles[walls.astype(int)].swapaxes(1, 2).reshape(side * len(walls), -1, 3)


def awkward_files():
    """Files on which decoders are apt to differ, each with the walls that a browser shows."""
    image, exif = Image.fromarray(painted(SMALL)), Image.Exif()
    exif[0x0112] = 6
    levels = Image.fromarray(np.where(SMALL, 300, 700).astype(np.uint16))
    cover = Image.new("RGB", image.size, "red")
    frames = {"save_all": True, "default_image": True, "append_images": [image, cover]}
    return {
        "turned PNG": (saved(image, exif=exif), np.rot90(SMALL, -1)),
        "turned WebP": (saved(image, "WEBP", lossless=True, exif=exif), SMALL),
        "16-bit grey with transparency": (saved(levels, transparency=700), SMALL),
        "animated PNG": (saved(cover, **frames), SMALL),
    }
