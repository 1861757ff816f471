"""A battle as one page that plays itself back."""

import base64
import zlib
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

import msgspec
from msgspec.structs import replace

from hardturn.drawing.framing import PAGE_PX, Box, around, bounds, ink_for
from hardturn.drawing.ground import Underlay
from hardturn.drawing.instruments import instruments
from hardturn.drawing.moments import HEADINGS, Moment
from hardturn.drawing.pages import page
from hardturn.drawing.shapes import spot
from hardturn.drawing.svg import layer_parts
from hardturn.drawing.tokens import token_id

T = TypeVar("T", bound=Hashable)
LOOSEST_FIT = 1.6
"""The camera closes in once its view is this many times wider than the action needs."""


class Numbering(Generic[T]):
    """Each distinct thing is stored once: most of the board is the same from one turn to the next."""

    def __init__(self) -> None:
        self.numbers: dict[T, int] = {}

    def of(self, thing: T) -> int:
        return self.numbers.setdefault(thing, len(self.numbers))


def replay(title: str, viewpoint: str, story: Iterable[Moment], picture: Underlay | None) -> str:
    pieces, layers = Numbering[str](), Numbering[tuple[int, ...]]()
    # The page holds the picture once, and its script hands it to each frame.
    blank = picture and replace(picture, href="")
    frames, view, backdrop = [], None, ""
    for moment in story:
        view, backdrop = _camera(view, moment), moment.scene.backdrop
        ink = ink_for(view)
        parts = layer_parts(moment.scene, moment.trails, blank, view)
        parts["instruments"] = [instruments(moment.scene, view, ink)]
        frames.append(
            {
                "round": moment.round,
                "view": tuple(view),
                "ink": ink,
                "layers": {
                    name: layers.of(tuple(map(pieces.of, part))) for name, part in parts.items() if part
                },
                "moves": _moves(moment),
                "log": [
                    (e.rule if e.rule in (*HEADINGS, "victory") else "roll" if e.roll else "", e.text)
                    for e in moment.log
                ],
            }
        )
    film = msgspec.json.encode(
        {"pieces": list(pieces.numbers), "layers": list(layers.numbers), "frames": frames}
    )
    return page(
        "replay.html",
        title=title,
        viewpoint=viewpoint,
        backdrop=backdrop,
        picture=picture.href if picture else "",
        film=base64.b64encode(zlib.compress(film, 9)).decode(),
    )


def _camera(view: Box | None, moment: Moment) -> Box:
    """It holds still for as long as it can, which is easier to watch and smaller to store."""
    x, y, width, height = bounds(moment.scene)
    paths = [spot(pose) for trail in moment.trails for pose in trail.path]
    needed = around([(x, y), (x + width, y + height), *paths])
    shape = PAGE_PX[0] / PAGE_PX[1]
    across = max(needed.width, needed.height * shape)
    core = needed.grown(-0.03 * across, -0.03 * across)
    fits = view and view.holds((core.x, core.y)) and view.holds((core.x + core.width, core.y + core.height))
    if view and fits and view.width < LOOSEST_FIT * across:
        return view
    return Box(*map(round, Box(*needed.middle, 0, 0).grown(across * 0.52, across * 0.52 / shape)))


def _moves(moment: Moment) -> dict[str, list[tuple[int, int, int]]]:
    moves: dict[str, list[tuple[int, int, int]]] = {}
    for trail in moment.trails:
        poses = ((*spot(pose), pose[2]) for pose in trail.path)
        moves.setdefault(token_id(trail.unit), []).extend(
            (round(x), round(y), round(to)) for x, y, to in poses
        )
    return moves
