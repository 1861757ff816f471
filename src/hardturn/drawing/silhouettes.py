"""The top-down models of vehicles and creatures, and the colour and emblem of each side."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import cycle

import msgspec
from msgspec import Struct

from hardturn.core.scene import Scene, Silhouette

DATA = files("hardturn.drawing") / "data"
MODEL_SIZE = 100
COLOURS = ("blue", "red", "yellow|gold", "green", "purple", "pink", "teal", "white|silver|grey|gray")
EMBLEMS = (
    "M0-4.5a4.5 4.5 0 0 1 0 9a4.5 4.5 0 0 1 0-9Z",
    "M0-5.5L5.5 0L0 5.5L-5.5 0Z",
    "M-4-4H4V4H-4Z",
    "M0-5L5.3 4.3H-5.3Z",
    "M0-5.7L1.6-1.9L5.6-1.6L2.6 1.1L3.5 5L0 2.9L-3.5 5L-2.6 1.1L-5.6-1.6L-1.6-1.9Z",
    "M-1.8-5H1.8V-1.8H5V1.8H1.8V5H-1.8V1.8H-5V-1.8H-1.8Z",
    "M0 5L5.3-4.3H-5.3Z",
    "M-4.5-5H4.5L1 0L4.5 5H-4.5L-1 0Z",
)


class Model(Struct, frozen=True):
    beam: float
    """The share of the drawing's width that the body takes up, without wings, oars or sails."""
    parts: list[tuple[str, str]]


@cache
def models() -> dict[str, Model]:
    return msgspec.convert(tomllib.loads((DATA / "silhouettes.toml").read_text("utf-8")), dict[str, Model])


def model_id(name: Silhouette) -> str:
    return "model-" + name.replace(" ", "-")


@cache
def painted(name: Silhouette) -> str:
    paths = []
    for paint, path in models()[name].parts:
        paint, _, mirrored = paint.partition(" ")
        if mirrored:
            paths.append(f'<path class="paint-{paint}" d="{path}" transform="scale(-1 1)"/>')
        paths.append(f'<path class="paint-{paint}{" lee" if mirrored else ""}" d="{path}"/>')
    return "".join(paths)


def silhouette(name: Silhouette) -> str:
    """A small icon. It takes its colour from the `side_class` of an element around it."""
    return (
        '<svg class="silhouette" viewBox="-52 -52 104 104" width="24" height="24"'
        f' aria-hidden="true">{painted(name)}</svg>'
    )


def side_class(scene_or_sides: Scene | Sequence[str], side: str) -> str:
    """A class that sets the CSS variables `--side` (a colour) and `--emblem` (a character)."""
    return f"side-{side_number(scene_or_sides, side)}"


def side_number(scene_or_sides: Scene | Sequence[str], side: str) -> int:
    if isinstance(scene_or_sides, Scene):
        scene_or_sides = [*scene_or_sides.sides, *(token.side for token in scene_or_sides.tokens)]
    return _numbered(tuple(dict.fromkeys([*scene_or_sides, side])))[side]


@lru_cache(maxsize=64)
def _numbered(sides: tuple[str, ...]) -> dict[str, int]:
    """A side named for a colour wears it. The others take what is left, in order."""
    numbers: dict[str, int] = {}
    for number, colour in enumerate(COLOURS):
        named = (side for side in sides if re.search(rf"\b({colour})s?\b", side, re.IGNORECASE))
        if wearer := next((side for side in named if side not in numbers), None):
            numbers[wearer] = number
    spare = [number for number in range(len(COLOURS)) if number not in numbers.values()]
    return numbers | dict(zip((side for side in sides if side not in numbers), cycle(spare or [0])))
