"""A scene as a grid of characters, zoomed out until it fits the terminal."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text

from hardturn.core.geometry import Point, distance_to_segment, towards
from hardturn.core.grid import INDEX, facing_of
from hardturn.core.offers import Area
from hardturn.core.scene import Scene, Shape, Token
from hardturn.drawing.terminal import ARROWS, arrow, marks, side_colour, text

Cell = tuple[int, int]

CELL_WIDTH = 4
MARGIN = 2
ROWS_KEPT_FREE = 10
"""For the status lines and the prompt, besides one for each token."""
_LEVELS = "_LMH"
_GROUND = {
    "wall": ("####", "white"),
    "rock": ("^^^^", "yellow"),
    "building": ("[##]", "white"),
    "forest": ("TTTT", "green"),
    "water": ("~~~~", "blue"),
    "road": ("====", "dim"),
    "rough": (",',.", "yellow"),
    "cloud": ("(__)", "dim"),
    "wreckage": ("%%%%", "yellow"),
    "goal": (" ** ", "bold magenta"),
}
_REACH = {"free": (" o  ", "green"), "stunt": (" ?  ", "yellow"), "bad": (" !  ", "red")}


@dataclass(frozen=True)
class _Window:
    """The cells on show, each `zoom` map units across."""

    zoom: int
    columns: range
    rows: range

    def cell(self, point: Point) -> Cell:
        return math.floor((point[0] + 0.5) / self.zoom), math.floor((point[1] + 0.5) / self.zoom)

    def centre(self, cell: Cell) -> Point:
        return (cell[0] + 0.5) * self.zoom - 0.5, (cell[1] + 0.5) * self.zoom - 0.5

    def cells_near(self, points: Sequence[Point], margin: float) -> Iterator[Cell]:
        xs, ys = zip(*points, strict=True)
        left, bottom = self.cell((min(xs) - margin, min(ys) - margin))
        right, top = self.cell((max(xs) + margin, max(ys) + margin))
        columns = range(max(left, self.columns.start), min(right + 1, self.columns.stop))
        return itertools.product(columns, range(max(bottom, self.rows.start), min(top + 1, self.rows.stop)))


def grid_map(scene: Scene, reach: Sequence[Area], width: int, height: int) -> Text:
    points = [point for token in scene.tokens for point in _hull(token)]
    points += [point for area in reach for point in _extent(area.shape)]
    points += [
        feature.shape.centre for feature in scene.features if feature.kind == "goal" and feature.shape.centre
    ]
    if not points:
        return text("The map is empty.", "dim")
    rows = max(12, min(30, height - ROWS_KEPT_FREE - len(scene.tokens)))
    window = _fitted(points, max(8, (width - 10) // CELL_WIDTH), rows)
    cells: dict[Cell, tuple[str, str]] = {}
    for feature in scene.features:
        cells |= dict.fromkeys(_covered(feature.shape, window), _GROUND[feature.kind])
    # On a grid, areas share a cell only when zoomed out, and then the safer one shows.
    for area in sorted(reach, key=lambda area: -list(_REACH).index(area.risk)) if scene.grid else reach:
        cells |= dict.fromkeys(_covered(area.shape, window), _REACH[area.risk])
    cells |= _tokens(scene, window)
    return Text("\n").join([Text(), *_lines(cells, window), _key(scene, window, bool(reach))])


def _fitted(points: Sequence[Point], most_columns: int, most_rows: int) -> _Window:
    xs, ys = zip(*points, strict=True)
    room = 2 * MARGIN
    zoom = max(
        1,
        math.ceil((max(xs) - min(xs)) / (most_columns - room)),
        math.ceil((max(ys) - min(ys)) / (most_rows - room)),
    )
    scale = _Window(zoom, range(0), range(0))
    (left, bottom), (right, top) = scale.cell((min(xs), min(ys))), scale.cell((max(xs), max(ys)))
    side = max(1, (min(most_columns, 15) - (right - left)) // 2)
    return _Window(zoom, range(left - side, right + side + 1), range(bottom - 1, top + 2))


def _hull(token: Token) -> Sequence[Point]:
    if token.squares:
        return token.squares
    half = max(0, round(token.length / 2 - 0.5))
    return [towards(token.centre or token.at, token.heading, along) for along in range(-half, half + 1)]


def _extent(shape: Shape) -> list[Point]:
    circle = (
        [towards(shape.centre, heading, shape.radius) for heading in range(0, 360, 90)]
        if shape.centre
        else []
    )
    return [*shape.squares, *shape.polygon, *shape.line, *circle]


def _covered(shape: Shape, window: _Window) -> Iterator[Cell]:
    yield from map(window.cell, shape.squares)
    near = max(window.zoom, shape.thickness) / 2
    for start, end in itertools.pairwise(shape.line):
        cells = window.cells_near((start, end), near)
        yield from (cell for cell in cells if distance_to_segment(window.centre(cell), start, end) <= near)
    if shape.polygon:
        yield from (
            cell
            for cell in window.cells_near(shape.polygon, 0)
            if _inside(window.centre(cell), shape.polygon)
        )
    if centre := shape.centre:
        yield window.cell(centre)
        cells = window.cells_near((centre,), shape.radius)
        yield from (cell for cell in cells if math.dist(window.centre(cell), centre) <= shape.radius)


def _inside(point: Point, polygon: Sequence[Point]) -> bool:
    x, y = point
    edges = itertools.pairwise((*polygon, polygon[0]))
    return (
        sum(
            (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges
        )
        % 2
        == 1
    )


def _tokens(scene: Scene, window: _Window) -> dict[Cell, tuple[str, str]]:
    hulls: dict[Cell, tuple[str, str]] = {}
    labels: dict[Cell, tuple[str, str]] = {}
    mark_of = marks(scene)
    for token in sorted(scene.tokens, key=lambda token: (token.name == scene.acting, not token.out)):
        colour, cell = side_colour(scene, token.side), window.cell(token.at)
        hulls |= dict.fromkeys(map(window.cell, _hull(token)), ("▒▒▒▒", f"dim {colour}"))
        last = "+" if cell in labels else _LEVELS[token.level] if token.altitude else " "
        style = f"{'dim' if token.out else 'bold'} {colour}{' reverse' * (token.name == scene.acting)}"
        labels[cell] = (mark_of[token.name][-2:] + ("x" if token.out else arrow(token)) + last, style)
    return hulls | labels


def _lines(cells: dict[Cell, tuple[str, str]], window: _Window) -> Iterator[Text]:
    gutter = max(len(str(row * window.zoom)) for row in window.rows) + 1
    for row in reversed(window.rows):
        line = Text.assemble((f"{row * window.zoom:>{gutter - 1}} ", "dim"), no_wrap=True)
        for column in window.columns:
            line.append(*cells.get((column, row), (" ·  ", "dim")))
        yield line
    every = max(len(str(column * window.zoom)) for column in window.columns) // CELL_WIDTH + 1
    numbers = (f"{column * window.zoom:>2}".ljust(CELL_WIDTH * every) for column in window.columns[::every])
    yield text(" " * gutter + "".join(numbers), "dim")


def _key(scene: Scene, window: _Window, with_reach: bool) -> Text:
    across = window.zoom * scene.scale
    parts = [
        f"North is up; a cell is {across:,.0f} {scene.unit.removesuffix('s') if across == 1 else scene.unit}"
    ]
    if any(token.altitude for token in scene.tokens):
        parts.append("_ ground, L low, M medium, H high")
    if len({window.cell(token.at) for token in scene.tokens}) < len(scene.tokens):
        parts.append("+ shared")
    parts += [f"{current.name} {ARROWS[INDEX[facing_of(current.heading)]]}" for current in scene.currents]
    parts += [f"{link.source} holds {link.target} ({link.kind})" for link in scene.links]
    if with_reach:
        parts.append("o free, ? needs a check, ! ends badly")
    return text(". ".join(parts) + ".", "dim")
