"""The published tables: sizes, materials, propulsion objects and driving devices."""

from typing import Literal, NamedTuple

SQUARE_FT = 5

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
Material = Literal["leather", "wood", "stone", "metal", "heavy metal"]
Device = Literal["reins", "rigging", "wheel", "throttle", "rudder", "oars", "levers", "magic item"]
Energy = Literal["acid", "cold", "electricity", "fire", "sonic"]

RANK: dict[Size, int] = {
    "tiny": 0, "small": 1, "medium": 2, "large": 3, "huge": 4, "gargantuan": 5, "colossal": 6,
}  # fmt: skip
SPACE: dict[Size, int] = {
    "tiny": 1, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4, "colossal": 6,
}  # fmt: skip
"""The side of a creature's space, in squares."""


class SizeRow(NamedTuple):
    size: Size
    fewest_squares: int
    ac: int
    cmb: int
    ram_damage: str
    ram_price_gp: int


SIZES = (
    SizeRow("colossal", 21, 2, 8, "8d8", 400),
    SizeRow("gargantuan", 13, 6, 4, "4d8", 200),
    SizeRow("huge", 7, 8, 2, "2d8", 100),
    SizeRow("large", 0, 9, 1, "1d8", 50),
)


def size_row(squares: int) -> SizeRow:
    return next(row for row in SIZES if squares >= row.fewest_squares)


class MaterialRow(NamedTuple):
    hp_per_square: int
    hardness: int
    weight: int
    """How many times the usual propulsion it needs."""


MATERIALS: dict[Material, MaterialRow] = {
    "leather": MaterialRow(10, 0, 1),
    "wood": MaterialRow(15, 5, 1),
    "stone": MaterialRow(20, 8, 4),
    "metal": MaterialRow(20, 10, 2),
    "heavy metal": MaterialRow(20, 10, 4),
}


class PropulsionRow(NamedTuple):
    hp_per_square: int
    hardness: int
    doubled: tuple[Energy, ...] = ()


SAILS = PropulsionRow(5, 0, ("acid", "fire"))
DIRIGIBLE = PropulsionRow(5, 0, ("acid", "electricity", "fire"))
ENGINE = PropulsionRow(20, 8)


class DeviceRow(NamedTuple):
    ac: int
    hp: int
    hardness: int
    stand_in: bool = False


DEVICES: dict[Device, DeviceRow] = {
    "reins": DeviceRow(14, 10, 0),
    "rigging": DeviceRow(9, 5, 0),  # Its hit points are for each square of sail.
    "wheel": DeviceRow(10, 25, 5),
    "throttle": DeviceRow(12, 15, 5),
    "rudder": DeviceRow(10, 25, 5),
    "oars": DeviceRow(10, 25, 5, stand_in=True),
    "levers": DeviceRow(12, 15, 5, stand_in=True),
    "magic item": DeviceRow(12, 30, 10, stand_in=True),
}


def on_grid(feet: int) -> int:
    return feet - feet % SQUARE_FT


def broken_at(hp: int) -> int:
    """The most hit points that are still below half."""
    return (hp - 1) // 2
