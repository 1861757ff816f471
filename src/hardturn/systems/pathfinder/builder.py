"""The vehicle builder: a whole stat block from squares, material and propulsion."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, structs

from hardturn.core.fields import Count, Name, OnGrid
from hardturn.core.scene import Card
from hardturn.core.schema import Mistake
from hardturn.core.system import Built
from hardturn.systems.pathfinder import cards
from hardturn.systems.pathfinder.fittings import Few, Kind, Propulsion, note
from hardturn.systems.pathfinder.propulsion import rated
from hardturn.systems.pathfinder.setup import check_sheet
from hardturn.systems.pathfinder.sheets import Settings, VehicleSheet
from hardturn.systems.pathfinder.traps import design_faults


class Design(VehicleSheet, frozen=True, kw_only=True):
    """A vehicle's block that needs no name or place, with shorter ways to say its propulsion."""

    name: Name = "New vehicle"
    side: Name = "Party"
    at: OnGrid = (0, 0)
    propulsion: Annotated[tuple[Kind | Propulsion, ...], Meta(max_length=8), note("Kinds, or blocks.")] = ()  # type: ignore[assignment]
    how_many: Annotated[Few | None, note("Creatures in the team.")] = msgspec.field(
        default=None, name="animals"
    )
    rowers: Annotated[Count | None, note("Creatures that push it.")] = None


def build(design: Design) -> Built:
    sheet = _sheet_of(design)
    problems = [f"It {problem}." for _, problem in design_faults(sheet)]
    try:
        check_sheet(sheet, ())
    except Mistake as mistake:
        problems.append(mistake.cause)
    sections = [cards.stat_block(sheet), cards.propulsion_section(rated(sheet, Settings(), "N"))]
    if any(method.kind in ("air", "water", "weird") for method in sheet.methods):
        fair = cards.propulsion_section(rated(sheet, Settings(wind_toward="N", current_toward="N"), "N"))
        sections.append(structs.replace(fair, heading="With the wind and a 30-ft current"))
    card = Card(sheet.name, cards.subtitle(sheet), (*sections, cards.parts_section(sheet)))
    return Built(card, "vehicle", _block(structs.replace(sheet, crew=design.crew)), problems)


def _sheet_of(design: Design) -> VehicleSheet:
    methods = [Propulsion(kind=each) if isinstance(each, str) else each for each in design.propulsion]
    if design.rowers is not None:
        if all(method.kind != "pushed" for method in methods):
            methods.append(Propulsion(kind="pushed"))
        methods = [structs.replace(m, rowers=design.rowers) if m.kind == "pushed" else m for m in methods]
    team = design.team
    if design.how_many is not None:
        if len(team) != 1:
            raise Mistake(("animals",), "Name one kind of creature to count, such as team=horse.")
        team = (structs.replace(team[0], count=design.how_many),)
    values: dict[str, Any] = {name: getattr(design, name) for name in VehicleSheet.__struct_fields__}
    values.update(propulsion=tuple(methods), team=team, crew=())
    return VehicleSheet(**values)


def _block(record: Any) -> Any:
    """A record as a scenario would give it: complete without the library, and with no default spelled out."""
    if isinstance(record, tuple):
        return [_block(item) for item in record]
    if not isinstance(record, msgspec.Struct):
        return record
    values = ((field, getattr(record, field.name)) for field in structs.fields(record))
    return {
        field.encode_name: _block(value)
        for field, value in values
        if value not in (field.default, {}) and field.name not in ("like", "about")
    }
