"""A warehouse with racks, crates, an inspection pit and an office."""

import math
from typing import Any

from example_pictures.canvas import Box, Canvas, blocks, bounds, inset, mix, towards

INK = "#23272b"
YELLOW = "#e3b53a"
OFFICE = (18, 0, 6, 4)
GATE = (4, 10)  # from and to which y, in the western wall


def draw(canvas: Canvas, ground: dict[str, Any]) -> None:
    _floor(canvas)
    _markings(canvas)
    _litter(canvas)
    _pit(canvas, bounds(blocks(ground["danger"])[0]))
    _office(canvas)
    _light(canvas)
    with canvas.group("raised", stroke=INK, stroke_width=0.025):
        for number, (column, row) in enumerate(ground["cover"]):
            (_drums if number % 2 else _crate)(canvas, (column, row, 1, 1))
    with canvas.group("tall", stroke=INK, stroke_width=0.025):
        for box in map(bounds, blocks(ground["obstacles"])):
            (_rack if box[2] == 1 else _container)(canvas, box)
    _walls(canvas, ground["walls"])
    canvas.mottle(INK, 16, 0.07)


def _floor(canvas: Canvas) -> None:
    for x in range(0, canvas.width, 4):
        for y in range(-1, canvas.height, 4):
            concrete = mix("#9fa3a0", "#adafa8", canvas.chance.random())
            canvas.box((x, y, 4, 4), concrete, stroke="#6f7577", stroke_width=0.04)
    canvas.mottle("#69737a", 0.3, 0.35)
    canvas.mottle("#d5d0c0", 0.9, 0.25)
    with canvas.group("rough"):
        for x, y in [(10.2, 8.4), (12.6, 7.9), (3.2, 10.6), *canvas.scatter(6)]:
            canvas.disc(x, y, canvas.about(0.35, 0.15), "#33363c", opacity=0.2)
            canvas.disc(x + 0.1, y, 0.16, "#23252b", opacity=0.3)
    for x, y in canvas.scatter(14):
        angle, crack = canvas.chance.uniform(0, math.tau), [(x, y)]
        for _ in range(7):
            crack.append(towards(*crack[-1], canvas.about(angle, 0.9), 0.2))
        canvas.line(crack, "#555b5e", 0.016, opacity=0.7)


def _markings(canvas: Canvas) -> None:
    with canvas.group(opacity=0.75, stroke_linecap="butt"):
        canvas.line([(0.6, 5.9), (10, 5.9), (10, 1), (17, 1)], YELLOW, 0.09)
        canvas.line([(0.6, 8.1), (10, 8.1), (10, 12.9), (23.4, 12.9)], YELLOW, 0.09)
        for x in (1.6, 5.6):
            head = [(x + 0.9, 6.65), (x + 1.5, 7), (x + 0.9, 7.35)]
            canvas.shape([(x, 6.88), (x + 0.9, 6.88), *head, (x + 0.9, 7.12), (x, 7.12)], "#f0eee4")
        for x, y in [(x, y) for x in (1, 3, 5) for y in (0.9, 11.1)] + [(21.4, 6), (21.4, 9)]:
            canvas.box((x, y, 1.7, 2), "none", stroke="#f0eee4", stroke_width=0.06)
    for shift in (0, 0.9):
        tracks = {"transform": f"translate({shift / 3} {shift})", "stroke_dasharray": ".07 .05"}
        for path in ("M0 6.5C9 6.6 10 6 11 4S15 2 17 5.5", "M0 6.3C6 6 10 7 12.5 9.5S19 9 22 7"):
            canvas.curve(path, INK, 0.17, opacity=0.1, stroke_linecap="butt", **tracks)


def _litter(canvas: Canvas) -> None:
    """Flat things only, since these cells are open ground."""
    with canvas.group("raised"):
        for x, y in ((1.3, 1.3), (3.3, 1.5), (5.3, 11.6), (1.3, 11.5), (21.7, 9.4), (14.4, 11.4)):
            with canvas.group(transform=f"rotate({canvas.about(0, 9)} {x + 0.5} {y + 0.5})"):
                for down in (0, 0.5, 1):
                    canvas.box((x, y + down, 1.08, 0.14), "#7d6547")
                for slat in range(5):
                    wood = mix("#b0946a", "#cbb389", canvas.chance.random())
                    canvas.box((x + slat * 0.23, y, 0.16, 1.14), wood)
        canvas.curve("M12 8.6c1 .2 .6 1.3 1.5 1.2s.4-1-.1-.7 .2 1.2 1.3 .9", "#b8472f", 0.05)
    for x, y in canvas.scatter(16):
        canvas.box(
            (x, y, 0.16, 0.22), "#e9e5d6", transform=f"rotate({x * 90} {x} {y})", opacity=0.8
        )
    for x, y in ((6, 9.4), (16, 3.4)):
        canvas.disc(x, y, 0.3, "#565c5f", stroke="#3c4144", stroke_width=0.04)
        for across in (-0.15, -0.05, 0.05, 0.15):
            canvas.line([(x + across, y - 0.16), (x + across, y + 0.16)], INK, 0.045)


def _pit(canvas: Canvas, box: Box) -> None:
    left, top, width, height = inset(box, 0.08)
    canvas.box(box, "#15181c", stroke=YELLOW, stroke_width=0.16)
    stripes = {"stroke_dasharray": ".15 .15", "stroke_linecap": "butt"}
    canvas.box(box, "none", stroke=INK, stroke_width=0.16, **stripes)
    for step in range(6):
        shade = mix("#80868a", "#15181c", step / 6)
        canvas.box((left, top + height - 0.2 * (step + 1), width, 0.17), shade)


def _office(canvas: Canvas) -> None:
    left, top, width, height = OFFICE
    for x in range(2 * width):
        for y in range(2 * height):
            tile = mix("#6e8a7c" if (x + y) % 2 else "#c9c6ac", INK, canvas.about(0.06, 0.06))
            canvas.box((left + x / 2, top + y / 2, 0.5, 0.5), tile)
    with canvas.group("raised", stroke=INK, stroke_width=0.025):
        canvas.box((left + 4.3, 0.7, 0.85, 1.9), "#7c5433", rx=0.04)
        canvas.box((left + 5.25, 1.35, 0.5, 0.55), "#5b2c28", rx=0.16)
        canvas.box((left + 4.45, 1.35, 0.45, 0.6), "#30363b")
        for note in range(6):
            canvas.box(
                (left + 4.5 + note % 2 * 0.19, 1.4 + note // 2 * 0.17, 0.16, 0.14), "#9cc08a"
            )
        canvas.box((left + 4.5, 2.1, 0.3, 0.36), "#f0eee4")
        canvas.disc(left + 4.7, 1, 0.14, "#2f7a55")
        for cabinet in range(3):
            canvas.box((left + 0.25 + cabinet * 0.55, 0.25, 0.52, 0.5), "#7f8c92")
        canvas.box((left + 0.25, 2, 0.6, 1.6), "#5b2c28", rx=0.14)
        for seat in (2.15, 2.8):
            canvas.box((left + 0.42, seat, 0.43, 0.65), "#7d3f36", rx=0.08)


def _light(canvas: Canvas) -> None:
    with canvas.group("haze"):
        whole = (0, 0, canvas.width, canvas.height)
        canvas.box(whole, "none", stroke="#16222f", stroke_width=1.5, opacity=0.5)
        canvas.disc(OFFICE[0] + 4.6, 1.2, 1.1, "#ffd98a", opacity=0.35)
        daylight = [(-1, GATE[0]), (7, GATE[0] + 1.2), (7, GATE[1] + 1.2), (-1, GATE[1])]
        canvas.shape(daylight, "#fff0c4", opacity=0.25)
    with canvas.group("soft", opacity=0.16):
        for x, y in ((11, 1.8), (14.5, 8), (19, 5.5)):
            for across in (0, 0.8, 1.6):
                for down in (0, 1.2):
                    pane = (x + across - y * 0.2, y + down, 0.7, 1.1)
                    canvas.box(pane, "#fff6d8", transform="skewX(12)")


def _crate(canvas: Canvas, cell: Box) -> None:
    left, top, width, height = boards = inset(cell, 0.18)
    canvas.box(inset(cell, 0.07), "#b5834a")
    canvas.box(boards, "#d2a868")
    for board in (1, 2, 3):
        x = left + board * width / 4
        canvas.line([(x, top), (x, top + height)], "#8a6238", 0.015)
    for colour, thickness in ((INK, 0.13), ("#b5834a", 0.09)):
        canvas.line([(left, top), (left + width, top + height)], colour, thickness)


def _drums(canvas: Canvas, cell: Box) -> None:
    """Neither blue nor red, or they would pass for figures."""
    canvas.box(inset(cell, 0.04), "#a58b62")
    for across, down, paint in (
        (0.27, 0.29, "#5d6b3c"),
        (0.75, 0.36, "#a88a34"),
        (0.45, 0.75, "#4a5257"),
    ):
        x, y = cell[0] + across, cell[1] + down
        canvas.disc(x, y, 0.245, mix(paint, "#ffffff", 0.25))
        canvas.disc(x, y, 0.19, paint, stroke_width=0.012)
        canvas.disc(x + 0.08, y - 0.06, 0.035, "#d9dcd8", stroke_width=0.012)


def _rack(canvas: Canvas, box: Box) -> None:
    left, top, width, height = box
    canvas.box(box, "#3a4147")
    for across in (0.08, 0.51):
        y = top + 0.08
        while (room := top + height - 0.08 - y) > 0.2:
            length = min(room, canvas.about(0.48, 0.16))
            card = canvas.chance.choice(["#c79d63", "#b58850", "#d8b783", "#dfe0d8", "#5f8570"])
            canvas.box((left + across, y, 0.41, length - 0.03), card)
            canvas.box((left + across + 0.17, y, 0.07, length - 0.03), "#f0e2bd", stroke="none")
            y += length
    for x in (left, left + width - 0.07):
        canvas.box((x, top, 0.07, height), "#dd6f2a")
        for post in range(round(height) + 1):
            canvas.box((x - 0.035, top + post - 0.07, 0.14, 0.14), "#2f5f8c")


def _container(canvas: Canvas, box: Box) -> None:
    left, top, width, height = inset(box, 0.12)
    canvas.box(box, "#9c3d2c", rx=0.03)
    for rib in range(9):
        x = left + rib * width / 9
        canvas.box((x, top, 0.09, height), "#c25a3f", stroke="none")
        canvas.box((x + 0.09, top, 0.035, height), "#6f281d", stroke="none")
    for x in (left - 0.12, left + width - 0.06):
        for y in (top - 0.12, top + height - 0.06):
            canvas.box((x, y, 0.18, 0.18), "#4b4f52")


def _walls(canvas: Canvas, walls: list[Any]) -> None:
    width, height = canvas.width, canvas.height
    outer = [(0, GATE[0]), (0, 0), (width, 0), (width, height), (0, height), (0, GATE[1])]
    with canvas.group("raised", stroke_linecap="butt"):
        for colour, dashes in ((YELLOW, "none"), (INK, ".25 .25")):
            canvas.line([(0.1, GATE[0]), (0.1, GATE[1])], colour, 0.2, stroke_dasharray=dashes)
        for wall in (outer, *walls):
            canvas.line(wall, INK, 0.36)
            canvas.line(wall, "#96584a", 0.29, stroke_dasharray=".36 .03")
