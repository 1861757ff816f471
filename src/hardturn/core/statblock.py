"""What an imported file says about a vehicle or creature, in no system's terms, and how a system takes it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from msgspec import Struct

from hardturn.core.geometry import Point
from hardturn.core.library import Raw

Collection = Literal["psrd", "5e", "spreadsheet"]
Medium = Literal["air", "land", "water"]
Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]

SIZES: tuple[Size, ...] = get_args(Size)
METRES_PER_FOOT = 0.3048
HORSE_FT = 50
ABSENT = "the file gives none, so this is a stand-in"
LEFT_OUT = "left out"


class Attack(Struct, kw_only=True):
    name: str
    damage: str
    """Dice, with every modifier in them."""
    to_hit: int | None = None
    range_ft: int = 0
    """0 in melee."""
    long_range_ft: int = 0
    times: int = 1
    """In one turn."""
    arc: str = ""
    energy: str = ""
    save: str = ""
    """The ability that resists it, such as "dex", if there is no roll to hit."""
    dc: int = 0
    limited: bool = False
    """It has to recharge, or has only so many uses a day."""


class Drive(Struct, kw_only=True):
    """One means of propulsion."""

    kind: Literal["pulled", "pushed", "air", "water", "alchemical", "magic"]
    squares: int = 0
    """Of sail, dirigible or engine, or of creatures in harness."""
    rowers: int = 0
    dirigible: bool = False
    speed_ft: int | None = None
    acceleration_ft: int | None = None
    drag_ft: int = 0
    half_acceleration: bool = False
    blocks_weapons: bool = False


class StatBlock(Struct, kw_only=True):
    """None is a figure that the file does not give."""

    name: str
    collection: Collection
    creature: bool = False
    medium: Medium | None = None
    size: Size | None = None
    """On the scale where a person is Medium."""
    squares: int | None = None
    length_ft: int | None = None
    width_ft: int | None = None

    hp: int | None = None
    broken_at: int | None = None
    ac: int | None = None
    hardness: int | None = None
    threshold: int | None = None
    abilities: dict[str, int] = {}
    """Modifiers, by "str", "dex" and so on."""
    saves: dict[str, int] = {}
    """Whole bonuses, by ability."""
    base_save: int | None = None
    cmb: int | None = None
    ram_damage: str = ""
    attacks: list[Attack] = []

    speed_ft: int | None = None
    """In a round, through its `medium`."""
    hover: bool = False
    acceleration_ft: int | None = None
    launch_ft: int | None = None
    drives: list[Drive] = []
    device: str = ""
    crew: int | None = None
    rowed_crew: int | None = None
    pilot: str = ""
    piloting: int | None = None
    mounts: tuple[int, int] | None = None
    """Room for so many Large, or Huge, siege engines."""
    decks: int | None = None
    price_gp: int | None = None

    doubts: dict[str, str] = {}
    """What the reader had to work out, by the field above."""
    left_out: list[str] = []
    line: int = 0
    cells: dict[str, str] = {}
    """A spreadsheet's row by heading. One that is a key of the system's own is taken at its word."""
    understood: list[str] = []
    """The headings that have been read into the fields above."""


class Draft:
    """A scenario block being written from a stat block. What is not the file's own figure gets a reason."""

    def __init__(self, kind: str, stats: StatBlock) -> None:
        self.kind = kind
        self.stats = stats
        self.block: Raw = {"name": stats.name}
        self.guessed: dict[str, str] = {}
        self.left_out = list(stats.left_out)

    def put(self, **values: Any) -> None:
        """Figures that follow from the file. One that is None, False or empty is not written."""
        self.block |= given(**values)

    def guess(self, key: str, value: Any, why: str) -> None:
        self.block[key] = value
        self.explain(key, why)

    def explain(self, key: str, why: str | None) -> None:
        if why and why not in self.guessed.get(key, ""):
            self.guessed[key] = f"{self.guessed[key]}; {why}" if key in self.guessed else why

    def take(self, key: str, field: str, stand_in: Any = None) -> None:
        """Copy a field of the stat block with any doubt about it, or else fall back on a stand-in."""
        if (value := getattr(self.stats, field)) is not None:
            self.guess(key, value, self.stats.doubts.get(field, ""))
        elif stand_in is not None:
            self.guess(key, stand_in, ABSENT)

    def arm(self, weapons: list[Raw], why: str = "") -> None:
        if weapons:
            self.guess("weapon", weapons, self.stats.doubts.get("attacks", ""))
            self.explain("weapon", why)

    def leave_out(self, *fields: str) -> None:
        """Own up to figures that the system has no place for."""
        for field in fields:
            if value := getattr(self.stats, field):
                self.left_out.append(f"{field.replace('_', ' ')} {value}")

    def leave_out_multiattack(self) -> None:
        if any(attack.times > 1 for attack in self.stats.attacks):
            self.left_out.append("repeated attacks in one turn")


@dataclass(frozen=True, kw_only=True)
class Importer:
    """How a system takes what other tools have made."""

    draft: Callable[[StatBlock], Draft]
    """Everything but a side and a place."""
    room: Callable[[Draft], int] = lambda draft: 0
    """How much of the map's width it takes up, if more than the system's usual spacing."""
    wall: Callable[[Sequence[Point]], Raw] = lambda points: {"kind": "wall", "line": list(map(list, points))}
    """A terrain block through points on the map."""
    map_square: float = 1
    """The side of a battle map's square, in the system's own coordinates."""
    map_scale: str = ""
    """What that comes to, if it is not the 5 ft that such maps are drawn at."""


def given(**values: Any) -> Raw:
    return {
        key: value
        for key, value in values.items()
        if value is not None and value is not False and value not in ("", [])
    }


def by_size(stats: StatBlock, *from_medium_up: Any) -> Any:
    """One of five values, for Medium or smaller, Large, Huge, Gargantuan and Colossal. Large if unknown."""
    return from_medium_up[max(SIZES.index(stats.size or "large") - SIZES.index("medium"), 0)]


def usual_hp(stats: StatBlock) -> int:
    """A stand-in on the d20 games' scale."""
    return int(
        by_size(stats, 10, 20, 70, 150, 300) if stats.creature else by_size(stats, 20, 50, 100, 300, 500)
    )
