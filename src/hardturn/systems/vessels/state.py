"""Where a battle stands. A creature is a vessel that also takes turns; everyone else is aboard one."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from msgspec import Struct, field

from hardturn.core import grid
from hardturn.core.fields import Name
from hardturn.core.grid import Facing, Square
from hardturn.core.state import Figure, Piece, State
from hardturn.systems.vessels.sheets import HELM, CrewSheet, VesselSheet
from hardturn.systems.vessels.tables import Altitude, Rules
from hardturn.systems.vessels.terrain import Landscape

Health = Literal["sound", "spent", "helpless", "lost"]
"""Above 0 hit points; at 0; below 0; and destroyed or dead."""


class _Unit(Struct, kw_only=True, omit_defaults=True):
    name: str
    side: Name
    hp: int
    health: Health = "sound"
    """What its hit points last came to, so that each change of state is acted on once."""
    stable: bool = False
    """Below 0 hit points, but no longer dying."""
    fixed_count: int | None = None
    """The `initiative_count` that it last took its place by."""
    lock: str = ""
    spells_cast: dict[str, int] = {}


class Character(_Unit, kw_only=True):
    sheet: CrewSheet
    aboard: str
    """Empty once fallen overboard."""
    station: str
    secured: bool = False
    prone: bool = False


class Fall(Struct, frozen=True):
    """Where and when a plummet began."""

    altitude: Altitude
    round: int


class Vessel(_Unit, kw_only=True):
    sheet: VesselSheet
    at: Square
    facing: Facing
    altitude: Altitude
    colours: str
    """The side that its crew last knew it to be on."""
    passengers: tuple[str, ...] = ()
    pilot: str = ""
    """Who last had the helm. The vessel drifts on their count even when they are dead."""
    fighting: bool = True
    fled: bool = False
    powered: bool = True
    out_of_control: bool = False
    plummeting: bool = False
    fall: Fall | None = None
    """Kept until the end of a round in which the vessel recovers and also flies its Minimum Speed."""

    flown_ft: int = 0
    last_round_ft: int = 0
    carried_ft: int = 0
    """Flown towards the next square."""
    odd_diagonal: bool = False
    bends: int = 0
    """Turns and slides since the last square forward."""
    steers: int = 0
    drifted: bool = False
    stunts: dict[str, int] = field(default_factory=dict)
    """Who has flown a stunt since their last turn began, and the dodge bonus that it earned."""
    aids: tuple[str, ...] = ()
    approach_actions: int = 0
    approach_rounds: int = 0
    rollout_ft: int = 0

    met: dict[str, Facing] = field(default_factory=dict)
    """Vessels whose space it has been checked against and still shares, and the side that each is on."""
    among: tuple[int, ...] = ()
    """The same for obstacles."""
    shots: dict[str, int] = field(default_factory=dict)
    moored: bool = False
    held_by: str = ""
    holding: str = ""
    loose: tuple[str, ...] = ()

    station: ClassVar[str] = HELM

    @property
    def aboard(self) -> str:
        """A creature is its own passenger."""
        return self.name

    def hull(self) -> tuple[Square, ...]:
        footprint = self.sheet.footprint
        return (self.at,) if footprint == (1, 1) else grid.hull(self.at, self.facing, footprint)


Unit = Vessel | Character


class Turn(Struct):
    """What the acting character has left."""

    actions: int = 2
    standard: bool = True
    attacks: int = 0
    may_full_attack: bool = True


class Readied(Struct, frozen=True):
    weapon: str
    target: str
    for_dive: bool
    round: int


class Boarder(Struct, frozen=True):
    name: str
    side: str
    at: Square


class Sky(State, kw_only=True):
    rules: Rules
    landscape: Landscape
    vessels: dict[str, Vessel] = field(default_factory=dict)
    crew: dict[str, Character] = field(default_factory=dict)
    turn: Turn = field(default_factory=Turn)
    readied: dict[str, Readied] = field(default_factory=dict)
    opportunities_taken: dict[str, int] = field(default_factory=dict)
    diving: tuple[str, ...] = ()
    """Who has the Dive Attack bonus this round."""
    boarders: tuple[str, ...] = ()
    obstacle_damage: dict[str, int] = field(default_factory=dict)
    rounds_ended: int = 0

    def find(self, name: str) -> Unit:
        return self.crew.get(name) or self.vessels[name]

    def actor(self) -> Unit:
        name = self.initiative.acting
        return self.crew.get(name) or self.vessels[name]

    def aboard(self, vessel: Vessel) -> list[Character]:
        return [self.crew[name] for name in vessel.passengers]

    def can_act(self, unit: Unit) -> bool:
        """Conscious, and on a vessel that is still in the battle."""
        vessel = self.vessels.get(unit.aboard)
        return unit.hp >= 0 and vessel is not None and vessel.health != "lost" and not vessel.fled

    def figures(self) -> Iterator[Figure]:
        for vessel in self.vessels.values():
            creature = vessel.sheet.creature
            active = self.can_act(vessel) if creature else vessel.health != "lost" and not vessel.fled
            yield Figure(vessel.name, vessel.side, "", creature, active)
        for person in self.crew.values():
            yield Figure(person.name, person.side, person.aboard, True, self.can_act(person))

    def contenders(self) -> Sequence[Piece]:
        pieces: list[Piece] = [vessel for vessel in self.vessels.values() if vessel.fighting]
        for name in self.boarders:
            boarder = self.crew[name]
            pieces.append(Boarder(name, boarder.side, self.vessels[boarder.aboard].at))
        return pieces

    def muster(self, vessel: Vessel) -> None:
        """Work out whom a vessel keeps in the battle. Asked after each change, as `contenders` must be quick.

        A disabled vessel counts while it is falling with someone aboard who might yet mend it.
        """
        able = [person for person in self.aboard(vessel) if self.can_act(person)]
        afloat = vessel.hp >= 0 or vessel.plummeting
        manned = any(person.side == vessel.side for person in able)
        vessel.fighting = afloat and (manned or (vessel.sheet.creature and self.can_act(vessel)))
        elsewhere = (name for name in self.boarders if self.crew[name].aboard not in ("", vessel.name))
        here = (person.name for person in able if afloat and person.side != vessel.side)
        self.boarders = tuple(dict.fromkeys((*elsewhere, *here)))

    def disembark(self, person: Character) -> None:
        if vessel := self.vessels.get(person.aboard):
            vessel.passengers = tuple(name for name in vessel.passengers if name != person.name)
            vessel.aids = tuple(name for name in vessel.aids if name != person.name)
            vessel.stunts.pop(person.name, None)
            if vessel.pilot == person.name:
                vessel.pilot = ""
            person.aboard = ""
            self.muster(vessel)

    def remove(self, name: str) -> None:
        if name in self.crew:
            self.disembark(self.crew[name])
            del self.crew[name]
        else:
            for passenger in self.vessels[name].passengers:
                self.remove(passenger)
            del self.vessels[name]
        self.initiative.leave(name)
        self.readied = {who: shot for who, shot in self.readied.items() if name not in (who, shot.target)}
        self.opportunities_taken.pop(name, None)
        self.diving = tuple(other for other in self.diving if other != name)
        for unit in (*self.vessels.values(), *self.crew.values()):
            if unit.lock == name:
                unit.lock = ""
        for vessel in self.vessels.values():
            vessel.met.pop(name, None)
            if vessel.held_by == name:
                vessel.held_by = ""
            if vessel.holding == name:
                vessel.holding = ""
