"""A plank bridge over a gorge, between a toll house and a troll's lair."""

import math
from itertools import pairwise
from typing import Any

from example_pictures.canvas import Box, Canvas, Point, blocks, bounds, mix, towards

INK = "#2b2a24"
ROADS = "M-1 8.6C3 8.8 5 6.5 11 6.5M15 6.5C20 6.5 22 5 27 5.4"
PATHS = "M5.5 5.2Q5.4 6.3 6.4 6.9M19 6.5Q21.5 7.5 22.8 10.5"
BRIDGE = (11, 6, 4, 1)
HOUSE = (3, 1, 5, 4)
CAMP = (21.5, 3.5)
LAIR = (23.3, 11.4)


def draw(canvas: Canvas, ground: dict[str, Any]) -> None:
    _meadow(canvas)
    _roads(canvas)
    _camp(canvas, *CAMP)
    for column, row in ground["danger"]:
        if (column, row) != (int(CAMP[0]), int(CAMP[1])):
            _cracks(canvas, column, row)
    _gorge(canvas, ground["chasm"])
    _bridge(canvas, BRIDGE)
    _house(canvas, ground)
    _lair(canvas, *LAIR)
    groups = blocks(ground["obstacles"])
    with canvas.group("raised"):
        for column, row in ground["cover"]:
            _foliage(canvas, column + 0.5, row + 0.5, 0.52, "#2f5a35", "#8fb85a")
        for column, row in (cell for each in groups if len(each) != 4 for cell in each):
            for x, y in canvas.ring(column + 0.5, row + 0.5, 0.38, 3, 0.2):
                _rock(canvas, x, y, canvas.about(0.24, 0.09))
            _rock(canvas, canvas.about(column + 0.5, 0.1), row + 0.5, canvas.about(0.52, 0.1))
    with canvas.group("tall"):
        for left, top, _, _ in (bounds(each) for each in groups if len(each) == 4):
            leaves = ("#27492f", "#9dbb55") if left < BRIDGE[0] else ("#7a3a1c", "#eeb445")
            _foliage(canvas, left + 1, top + 1, 1.2, *leaves)
    canvas.mottle(INK, 14, 0.07)


def _meadow(canvas: Canvas) -> None:
    canvas.box((0, 0, canvas.width, canvas.height), "#93a862")
    with canvas.group("haze"):
        canvas.box((13, -1, canvas.width, canvas.height + 2), "#aca970")
    canvas.mottle("#5f8449", 0.3, 0.5)
    canvas.mottle("#d2cf86", 0.55, 0.4)
    for x, y in canvas.scatter(1100):
        colour = canvas.chance.choice(["#587a42", "#6d8c4a", "#c9d08a"])
        for lean in (-0.06, 0, 0.06):
            tip = x + lean * 1.5, y - canvas.about(0.11, 0.04)
            canvas.line([(x + lean / 2, y), tip], colour, 0.018, opacity=0.7)
    for left, top in canvas.scatter(22):
        colour = canvas.chance.choice(["#fbf6e2", "#f4d35e", "#c9b3e6"])
        for x, y in canvas.scatter(9, (left, top, 0.9, 0.7)):
            canvas.disc(x, y, 0.032, colour)


def _roads(canvas: Canvas) -> None:
    with canvas.group("rough"):
        canvas.curve(ROADS, "#8b8552", 1.75, opacity=0.5)
        canvas.curve(PATHS, "#b9a678", 0.7, opacity=0.8)
        canvas.curve(ROADS, "#c4ad80", 1.4)
        canvas.curve(ROADS, "#d3bf94", 0.75)
    for shift in (-0.3, 0.3):
        rut = {"transform": f"translate(0 {shift})", "stroke_dasharray": "1.7 .4 .6 .3"}
        canvas.curve(ROADS, "#97805a", 0.06, opacity=0.4, **rut)


def _rims(canvas: Canvas, chasm: list[list[int]]) -> list[tuple[float, float, float]]:
    """Down the map: y, and the x of the western and the eastern rim."""
    spans = {}
    for row in {row for _, row in chasm}:
        columns = [column for column, each in chasm if each == row]
        spans[row] = min(columns), max(columns) + 1
    rims = []
    for step in range(-2, 3 * canvas.height + 3):
        y = step / 3
        near = [min(spans, key=lambda row: abs(row + 0.5 - at)) for at in (y - 0.2, y + 0.2)]
        west, east = (sum(spans[row][side] for row in near) / 2 for side in (0, 1))
        rims.append((y, canvas.about(west, 0.1), canvas.about(east, 0.1)))
    return rims


def _gorge(canvas: Canvas, chasm: list[list[int]]) -> None:
    rims = _rims(canvas, chasm)
    west, east = [(x, y) for y, x, _ in rims], [(x, y) for y, _, x in rims]
    with canvas.group("rough"):
        for rim in (west, east):
            canvas.line(rim, "#b8ab8a", 0.75)
    canvas.shape(west + east[::-1], "#17414f")
    course = []
    for index, (y, _, _) in enumerate(rims):
        around = rims[max(0, index - 4) : index + 5]
        course.append((sum(a + b for _, a, b in around) / len(around) / 2, y))
    with canvas.group("soft"):
        canvas.line(course, "#236573", 0.9)
        canvas.line(course, "#348490", 0.4)
    for _ in range(110):
        start, shift = canvas.chance.randrange(len(course) - 3), canvas.about(0, 0.6)
        ripple = [(x + canvas.about(shift, 0.03), y) for x, y in course[start : start + 2]]
        canvas.line(ripple, "#cdeeea", 0.025, opacity=canvas.about(0.4, 0.3))
    _cliff(canvas, west, [(x - 0.55, y) for x, y in course], "#6f675c")
    _cliff(canvas, east, [(x + 0.55, y) for x, y in course], "#c0a680")
    with canvas.group("haze"):
        for x, y in course[4::9]:
            canvas.disc(canvas.about(x, 0.5), y, 0.55, "#d8ecec", opacity=0.22)
    for rim in (west, east):
        canvas.line(rim, INK, 0.05)
    with canvas.group("raised"):
        for rim, outwards in ((west, -0.25), (east, 0.25)):
            for x, y in canvas.chance.sample(rim, 16):
                _rock(canvas, canvas.about(x + outwards, 0.1), y, canvas.about(0.1, 0.05))


def _cliff(canvas: Canvas, rim: list[Point], foot: list[Point], colour: str) -> None:
    """Ledges of facets, each darker than the one above."""
    ledges = [rim] + [
        [
            (x + (low - x) * canvas.about(share, 0.09), canvas.about(y, 0.12))
            for (x, y), (low, _) in zip(rim, foot, strict=True)
        ]
        for share in (0.3, 0.56, 0.8, 1)
    ]
    for depth, (upper, lower) in enumerate(pairwise(ledges)):
        for (a, b), (d, c) in zip(pairwise(upper), pairwise(lower), strict=True):
            shade = mix(colour, "#141f2a", canvas.about(0.12 + depth * 0.23, 0.09))
            canvas.shape([a, b, c, d], shade, stroke=shade, stroke_width=0.015)
        canvas.line(lower, "#11181f", 0.03, opacity=0.5)


def _planks(canvas: Canvas, box: Box, dark: str, light: str, ragged: float) -> None:
    left, top, width, height = box
    for number in range(round(width * 4)):
        x, y = left + number / 4, canvas.about(top, ragged)
        wood = mix(dark, light, canvas.chance.random())
        canvas.box((x, y, 0.235, height), wood, stroke="#4a3420", stroke_width=0.015)
        for at, start in canvas.scatter(round(3 * height), (x + 0.04, y, 0.15, height - 0.4)):
            canvas.line([(at, start), (at, start + 0.35)], "#5a3d22", 0.01, opacity=0.4)


def _bridge(canvas: Canvas, box: Box) -> None:
    left, top, width, height = box
    west, east = left - 0.35, left + width + 0.35
    with canvas.group("soft"):
        shadow = f"M{left + 0.1} {top + 0.8}q{width / 2} 1.7 {width - 0.2} 0"
        canvas.curve(shadow, "#000000", 0.6, opacity=0.3, stroke_linecap="butt")
    with canvas.group("raised"):
        _planks(canvas, (west + 0.1, top, width + 0.5, height), "#a87a48", "#d8b078", 0.04)
        for y, sag in ((top, 0.12), (top + height, -0.12)):
            rope = f"M{west} {y}Q{left + width / 2} {y + sag} {east} {y}"
            canvas.curve(rope, "#4a3420", 0.09)
            canvas.curve(rope, "#e6d3a3", 0.05, stroke_dasharray=".05 .07")
            for x in (west, east):
                canvas.disc(x, y, 0.15, "#8a6238", stroke=INK, stroke_width=0.03)
                canvas.disc(x, y, 0.07, "#c59b63")


def _house(canvas: Canvas, ground: dict[str, Any]) -> None:
    left, top, width, _ = HOUSE
    canvas.box(HOUSE, "#4a3420")
    _planks(canvas, HOUSE, "#9c7549", "#b8905e", 0)
    rug = (left + 1.5, top + 1.3, 2, 1.4)
    canvas.box(rug, "#8f3b32")
    canvas.box(
        (rug[0] + 0.13, rug[1] + 0.13, 1.74, 1.14), "none", stroke="#e0bd78", stroke_width=0.05
    )
    x, y = left + 2.5, top + 2
    canvas.shape([(x - 0.55, y), (x, y - 0.35), (x + 0.55, y), (x, y + 0.35)], "#e0bd78")
    canvas.shape([(x - 0.3, y), (x, y - 0.18), (x + 0.3, y), (x, y + 0.18)], "#34505c")
    with canvas.group("haze"):
        canvas.disc(x, top + 0.8, 0.8, "#ffb347", opacity=0.55)
    with canvas.group("raised", stroke=INK, stroke_width=0.025):
        canvas.box((x - 0.55, top + 0.1, 1.1, 0.6), "#3b342e", rx=0.08)
        _flames(canvas, x, top + 0.45)
        canvas.box((left + 0.25, top + 0.25, 0.75, 1.7), "#e8dcc0", rx=0.1)
        canvas.box((left + 0.25, top + 0.75, 0.75, 1.2), "#4f6f7c", rx=0.06)
        for across, down in ((0.45, 0.45), (0.95, 0.42), (0.45, 0.97)):
            canvas.disc(left + width - across, top + down, 0.23, "#6f4e2c")
            canvas.disc(left + width - across, top + down, 0.16, "#b08850")
    with canvas.group("tall"):
        for wall in ground["walls"]:
            canvas.line(wall, INK, 0.48, stroke_linecap="butt")
            stones = {"stroke_linecap": "butt", "stroke_dasharray": ".42 .03 .27 .03 .5 .03"}
            canvas.line(wall, "#b5afa0", 0.41, **stones)


def _camp(canvas: Canvas, x: float, y: float) -> None:
    with canvas.group("rough"):
        canvas.disc(x, y, 1.15, "#a8946a", opacity=0.8)
    with canvas.group("haze"):
        canvas.disc(x, y, 0.7, "#ffb347", opacity=0.7)
    with canvas.group("raised"):
        canvas.disc(x, y, 0.3, "#3b342e")
        for stone in canvas.ring(x, y, 0.34, 10, 0.05):
            _rock(canvas, *stone, 0.09)
        _flames(canvas, x, y)
        for across, down, turn in ((-1.05, 0.1, 70), (1, 0.35, -60)):
            with canvas.group(transform=f"translate({x + across} {y + down}) rotate({turn})"):
                canvas.box((-0.5, -0.22, 1, 0.44), "#7d6247", rx=0.12)
                canvas.box((-0.5, -0.22, 0.25, 0.44), "#c4b08c", rx=0.12)


def _flames(canvas: Canvas, x: float, y: float) -> None:
    for radius, colour in ((0.22, "#e2622b"), (0.15, "#f7a23b"), (0.08, "#ffe9a8")):
        canvas.shape(canvas.ring(x, y, radius, 14, 0.3), colour, stroke="none")


def _lair(canvas: Canvas, x: float, y: float) -> None:
    with canvas.group("rough"):
        canvas.disc(x, y, 2.1, "#8d7f5e", opacity=0.75)
        canvas.disc(x + 0.3, y + 0.3, 1.55, "#64573f")
    with canvas.group("haze"):
        canvas.disc(x + 0.9, y + 0.9, 1.1, "#17130f", opacity=0.8)
    for at in canvas.scatter(9, (x - 1.5, y - 1.5, 2.4, 2.2)):
        angle = canvas.chance.uniform(0, math.tau)
        ends = [at, towards(*at, angle, 0.28)]
        canvas.line(ends, "#efe6cf", 0.045)
        for end in ends:
            for side in (-1.5, 1.5):
                canvas.disc(*towards(*end, angle + side, 0.028), 0.033, "#efe6cf")


def _cracks(canvas: Canvas, column: int, row: int) -> None:
    with canvas.group("rough"):
        canvas.box((column - 0.05, row, 1, 1), "#ab9a78")
    for x, y in canvas.scatter(16, (column + 0.1, row + 0.1, 0.8, 0.8)):
        slab = mix("#9a8868", "#cdbd98", canvas.chance.random())
        canvas.shape(canvas.ring(x, y, 0.19, 5, 0.25), slab, stroke="#4b4032", stroke_width=0.025)


def _rock(canvas: Canvas, x: float, y: float, radius: float) -> None:
    foot = canvas.ring(x, y, radius, 7, 0.13)
    top = [(x + (a - x) * 0.55 - radius / 9, y + (b - y) * 0.55 - radius / 9) for a, b in foot]
    canvas.shape(foot, "#77746c", stroke=INK, stroke_width=radius / 8)
    for index in range(len(foot)):
        a, b = foot[index - 1], foot[index]
        lit = 0.5 + (2 * x + 2 * y - sum(a) - sum(b)) / radius / 5
        canvas.shape([a, b, top[index], top[index - 1]], mix("#55565a", "#cbc5b4", lit))
    canvas.shape(top, mix("#a5a193", "#bdb8a8", canvas.chance.random()))


def _foliage(canvas: Canvas, x: float, y: float, radius: float, dark: str, light: str) -> None:
    """Clumps of leaves, each lighter towards the sun, and the topmost lightest."""
    outline = mix(dark, "#000000", 0.4)
    canvas.disc(x, y, radius * 0.75, outline)
    clumps = [*canvas.ring(x, y, radius * 0.58, 7, 0.18), *canvas.ring(x, y, radius * 0.2, 2, 0.3)]
    for number, (across, down) in enumerate(clumps):
        size = radius * canvas.about(0.4, 0.05)
        sun = (x + y - across - down) / radius * 0.2 + (0.2 if number >= 7 else 0)
        edge = canvas.ring(across, down, size, 24, 0.1)
        canvas.shape(edge, mix(dark, light, 0.15 + sun), stroke=outline, stroke_width=0.02)
        for _ in range(60):
            angle, out = canvas.chance.uniform(0, math.tau), canvas.chance.random() ** 0.5
            leaf = towards(across, down, angle, out * size * 0.9)
            lit = 0.4 + sun - (math.cos(angle) + math.sin(angle)) * out * 0.25
            colour = mix(dark, light, canvas.about(lit, 0.1))
            canvas.shape(canvas.ring(*leaf, size * 0.2, 5, 0.3), colour)
