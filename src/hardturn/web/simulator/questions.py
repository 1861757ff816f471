"""What the page asks. Nothing in it is ever taken as a file's path."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct
from starlette.concurrency import run_in_threadpool

from hardturn.api import simulating
from hardturn.core.errors import Malformed
from hardturn.engine.edits import editable
from hardturn.simulation.jobs import percentage
from hardturn.simulation.results import Result
from hardturn.simulation.starts import Start
from hardturn.web.hall import Hall
from hardturn.web.lobby import Opening

MOST_HINTS = 1500
_Changes = Annotated[dict[str, str], Meta(max_length=100)]


class Subject(Struct, forbid_unknown_fields=True):
    """A table as it stands, a built-in scenario, or a scenario's text or file."""

    table: str | None = None
    scenario: str | None = None
    text: str | None = None
    file: bytes | None = None
    name: Annotated[str, Meta(max_length=255)] = "The scenario"

    async def start(self, hall: Hall) -> Start:
        if self.table is not None:
            return await (await hall.table(self.table)).ask(simulating.start_of)
        opening = Opening(scenario=self.scenario, text=self.text, file=self.file, name=self.name)
        return await run_in_threadpool(lambda: Start.of(opening.source()))


class Question(Struct, forbid_unknown_fields=True):
    subject: Subject
    kind: Literal["simulate", "sweep", "compare", "balance"] = "simulate"
    battles: int = simulating.USUAL_BATTLES
    seed: int | None = None
    bots: dict[str, str] = {}
    changes: _Changes = {}
    path: str = ""
    values: str = ""
    side: str = ""
    percent: str = "50"

    def answered(self, start: Start, options: simulating.Options) -> Result:
        options = options | {"seed": self.seed, "bots": self.bots, "changes": self.changes}
        if self.kind == "sweep":
            return simulating.sweep(start, self.path, self.values, self.battles, **options)
        if self.kind == "balance":
            aim = (self.path, self.values, self.side, percentage(self.percent))
            return simulating.balance(start, *aim, self.battles, **options)
        if self.kind == "simulate":
            return simulating.simulate(start, self.battles, **options)
        if not self.changes:
            raise Malformed("Add a change, to compare with the battle as it stands.")
        del options["changes"]
        return simulating.compare(start, self.changes, battles=self.battles, **options)


def hints(start: Start) -> Iterator[tuple[str, object]]:
    """Paths worth changing, with their present values."""
    state = start.state
    records = [("rules", editable(state.rules))]
    for figure in state.figures():
        record = state.find(figure.name)
        # Before play, a change goes to the scenario's block; in play, to the unit as it is now.
        shown = record if state.initiative.round else getattr(record, "sheet", record)
        values = editable(shown)
        records.append((figure.name, values))
        for weapon in values.get("weapon") or ():
            if isinstance(weapon, Struct):
                records.append((f"{figure.name}.weapon.{getattr(weapon, 'name', 1)}", editable(weapon)))
    for name, values in records:
        for key, value in values.items():
            if isinstance(value, int | float | str) and value != "" and key != "about":
                yield f"{name}.{key}", str(value).lower() if isinstance(value, bool) else value
