"""What a screen may draw. Places are in map coordinates, where a square's centre is a whole number."""

from typing import Literal

from msgspec import Struct

from hardturn.core.geometry import Point
from hardturn.core.grid import Square

Silhouette = Literal[
    "skiff", "airship", "balloon", "glider", "dragon", "bird", "horse",
    "fighter", "transport", "cruiser", "station",
    "boat", "galley", "sailing ship", "chariot", "wagon", "walker",
    "car", "bike", "train", "person",
]  # fmt: skip
Ground = Literal["wall", "rock", "building", "forest", "water", "road", "rough", "cloud", "wreckage"]


class Shape(Struct, frozen=True):
    """Any mix of squares, a polygon, a thick line and a circle."""

    squares: tuple[Square, ...] = ()
    polygon: tuple[Point, ...] = ()
    line: tuple[Point, ...] = ()
    thickness: float = 0.2
    centre: Point | None = None
    radius: float = 0


class FiringArc(Struct, frozen=True):
    weapon: str
    bearing: float
    """Its middle, in degrees clockwise from the token's heading."""
    width: float
    reach: float
    """In map coordinates: the weapon's range, or its first increment."""


class Person(Struct, frozen=True):
    """Someone aboard a token."""

    name: str
    side: str
    post: str
    hp: int | None
    max_hp: int | None
    conditions: tuple[str, ...] = ()


class Token(Struct, frozen=True, kw_only=True):
    name: str
    side: str
    silhouette: Silhouette
    at: Point
    """What `set NAME.at` moves and paths trace."""
    heading: float
    length: float = 1
    width: float = 1
    centre: Point | None = None
    """The middle of the hull, where that is not `at`."""
    squares: tuple[Square, ...] = ()
    """On a grid, every square under it."""
    altitude: str = ""
    """As the game says it: "low", "40 ft"."""
    level: int = 0
    """From 0 on the ground to 3 high up, for drawing."""
    speed: str = ""
    hp: int | None
    max_hp: int | None
    """None when the viewer may not know the figures."""
    health: float = 1
    """The share of hit points left, which the engine fills in: rounded up to a quarter for an enemy."""
    conditions: tuple[str, ...] = ()
    out: bool = False
    """Destroyed or otherwise out of the fight."""
    hidden: bool = False
    crew: tuple[Person, ...] = ()
    arcs: tuple[FiringArc, ...] = ()


class Feature(Struct, frozen=True):
    name: str
    kind: Ground | Literal["goal"]
    shape: Shape
    note: str = ""
    """Such as "reaches medium altitude"."""


class Link(Struct, frozen=True):
    """A tractor beam, a grapple or a mooring."""

    source: str
    target: str
    kind: str


class Current(Struct, frozen=True):
    name: str
    heading: float
    """Where it blows or flows to."""
    note: str = ""


class Gauge(Struct, frozen=True):
    """Something that the acting character has left or owes: ("Speed left", "120 of 240 ft")."""

    label: str
    value: str
    urgent: bool = False


class Scene(Struct, frozen=True, kw_only=True):
    grid: bool
    unit: str
    scale: float
    """How many `unit`s one step of the coordinates is: 30, with "ft"."""
    backdrop: Literal["sky", "space", "land", "sea"]
    tokens: tuple[Token, ...]
    features: tuple[Feature, ...] = ()
    links: tuple[Link, ...] = ()
    currents: tuple[Current, ...] = ()
    gauges: tuple[Gauge, ...] = ()
    acting: str = ""
    """The token that the acting character is, or is aboard. The engine fills in this and `sides`."""
    sides: tuple[str, ...] = ()


class Section(Struct, frozen=True):
    heading: str
    rows: tuple[tuple[str, ...], ...]
    columns: tuple[str, ...] = ()
    """Without column names, each row is a label and its value."""


class Card(Struct, frozen=True):
    """A vessel's sheet or a character's card, for the screen and for paper."""

    name: str
    subtitle: str
    sections: tuple[Section, ...]
