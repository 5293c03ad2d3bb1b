"""An SVG drawing in metres from a map's top left. The light comes from the north-west."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, width, height
Style = str | float

_FILTERS = {
    "soft": '<feGaussianBlur stdDeviation=".05"/>',
    "haze": '<feGaussianBlur stdDeviation=".4"/>',
    "rough": '<feTurbulence type="fractalNoise" baseFrequency="1.6" numOctaves="4"/>'
    '<feDisplacementMap in="SourceGraphic" scale=".6" xChannelSelector="R" yChannelSelector="G"/>',
    "raised": '<feDropShadow dx=".07" dy=".09" stdDeviation=".04" flood-opacity=".5"/>',
    "tall": '<feDropShadow dx=".22" dy=".28" stdDeviation=".1" flood-opacity=".45"/>',
}


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.chance = random.Random(1)
        self._parts: list[str] = []
        for name, steps in _FILTERS.items():
            self._filter(name, steps)

    def svg(self, scale: int) -> str:
        return (
            f'<svg viewBox="0 0 {self.width} {self.height}" width="{self.width * scale}" '
            f'height="{self.height * scale}" stroke-linejoin="round" stroke-linecap="round">'
            f"{''.join(self._parts)}</svg>"
        )

    def _filter(self, name: str, steps: str) -> None:
        self._parts.append(
            f'<filter id="{name}" filterUnits="userSpaceOnUse" x="-1" y="-1" '
            f'width="{self.width + 2}" height="{self.height + 2}" '
            f'color-interpolation-filters="sRGB">{steps}</filter>'
        )

    def add(self, tag: str, **style: Style) -> None:
        self._parts.append(f"<{tag} {_attributes(style)}/>")

    @contextmanager
    def group(self, effect: str = "", **style: Style) -> Iterator[None]:
        filtered = {"filter": f"url(#{effect})"} if effect else {}
        self._parts.append(f"<g {_attributes(style | filtered)}>")
        yield
        self._parts.append("</g>")

    def box(self, box: Box, fill: str, **style: Style) -> None:
        self.add("rect", x=box[0], y=box[1], width=box[2], height=box[3], fill=fill, **style)

    def disc(self, x: float, y: float, radius: float, fill: str, **style: Style) -> None:
        self.add("circle", cx=x, cy=y, r=radius, fill=fill, **style)

    def shape(self, points: Iterable[Point], fill: str, **style: Style) -> None:
        self.add("polygon", points=_listed(points), fill=fill, **style)

    def line(self, points: Iterable[Point], colour: str, width: float, **style: Style) -> None:
        self.curve(f"M{_listed(points)}", colour, width, **style)

    def curve(self, path: str, colour: str, width: float, **style: Style) -> None:
        self.add("path", d=path, fill="none", stroke=colour, stroke_width=width, **style)

    def mottle(self, colour: str, frequency: float, opacity: float) -> None:
        """Patches of a colour over everything, about `frequency` to the metre."""
        name = f"mottle{len(self._parts)}"
        self._filter(
            name,
            f'<feTurbulence type="fractalNoise" baseFrequency="{frequency}" numOctaves="4" '
            f'seed="{self.chance.randrange(999)}"/>'
            '<feColorMatrix values="0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 4 0 0 0 -1.7"/>'
            '<feComposite in="SourceGraphic" operator="in"/>',
        )
        self.box((0, 0, self.width, self.height), colour, filter=f"url(#{name})", opacity=opacity)

    def about(self, value: float, spread: float) -> float:
        return value + self.chance.uniform(-spread, spread)

    def scatter(self, count: int, box: Box | None = None) -> list[Point]:
        left, top, width, height = box or (0, 0, self.width, self.height)
        share = self.chance.random
        return [(left + share() * width, top + share() * height) for _ in range(count)]

    def ring(self, x: float, y: float, radius: float, corners: int, spread: float) -> list[Point]:
        """An uneven polygon, clockwise."""
        start = self.chance.uniform(0, math.tau)
        return [
            towards(x, y, start + math.tau * each / corners, radius * self.about(1, spread))
            for each in range(corners)
        ]


def towards(x: float, y: float, angle: float, metres: float) -> Point:
    return x + metres * math.cos(angle), y + metres * math.sin(angle)


def mix(one: str, other: str, share: float) -> str:
    """`share` of the way from one colour to the other."""
    share = max(0, min(1, share))
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def blocks(cells: Iterable[Sequence[int]]) -> list[list[tuple[int, int]]]:
    """The cells, in groups that share edges."""
    left, found = {(column, row) for column, row in cells}, []
    while left:
        block = [min(left)]
        for x, y in block:
            left.discard((x, y))
            beside = left & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            block.extend(sorted(beside))
            left -= beside
        found.append(sorted(block))
    return found


def bounds(block: Sequence[tuple[int, int]]) -> Box:
    columns, rows = zip(*block, strict=True)
    return min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1


def inset(box: Box, metres: float) -> Box:
    return box[0] + metres, box[1] + metres, box[2] - 2 * metres, box[3] - 2 * metres


def _listed(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.3f},{y:.3f}" for x, y in points)


def _attributes(style: dict[str, Style]) -> str:
    return " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in style.items())
