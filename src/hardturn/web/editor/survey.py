"""Everything that is wrong with a manuscript, and a map of the part that is right."""

from typing import Literal

from msgspec import Struct, structs

from hardturn.core.library import Raw, value_in
from hardturn.core.scene import Scene, Shape, Token
from hardturn.core.schema import Mistake, Path
from hardturn.engine.encounter import Encounter
from hardturn.engine.plans import faults_contained
from hardturn.engine.scenery import dressed
from hardturn.files import scenarios
from hardturn.files.documents import replaced, value_at
from hardturn.files.statements import folded
from hardturn.web.editor.manuscript import Manuscript

MOST_MISTAKES = 12
_STAND_IN = {"name": "A stand-in on an empty map", "side": "Nobody yet", "at": [0, 0]}


class Problem(Struct, frozen=True):
    level: Literal["bad", "warn"]
    path: Path
    """With its keys folded."""
    cause: str


class Survey:
    """The loader stops at its first mistake, so each is set aside in turn until the rest loads."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self.problems: list[Problem] = []
        self.encounter: Encounter | None = None
        self.scene: Scene | None = None
        self.tokens: list[tuple[Path, Token]] = []
        self.terrain: list[tuple[Path, Shape]] = []
        self._kept: dict[str, list[int]] = {}
        """For each list of blocks, the places in the file of those that have not been set aside."""
        with faults_contained("setting up the scenario"):
            self._load()

    def _load(self) -> None:
        manuscript, raw = self._manuscript, self._manuscript.raw
        for key in (*manuscript.kinds, "terrain", "goal"):
            self._kept[key] = list(range(len(manuscript.blocks((key,)))))
            raw = replaced(raw, (key,), manuscript.at((key,)))
        for _ in range(3 * MOST_MISTAKES):
            is_empty = not any(self._kept[kind] for kind in manuscript.kinds)
            try:
                self.encounter = scenarios.checked(self._peopled(raw) if is_empty else raw)
            except Mistake as mistake:
                self._note("bad", mistake)
                if not mistake.path or len(self.problems) >= MOST_MISTAKES:
                    return
                raw = self._without(raw, folded(mistake.path))
            else:
                self._chart(self.encounter, is_empty)
                return

    def _peopled(self, raw: Raw) -> Raw:
        kind = self._manuscript.kinds[0]
        like = next(iter(value_in(self._manuscript.library, kind, {})), "")
        peopled: Raw = replaced(raw, (kind,), [_STAND_IN | {"like": like}])
        return peopled

    def _note(self, level: Literal["bad", "warn"], mistake: Mistake) -> None:
        path = self._in_file(folded(mistake.path))
        # Setting a required key aside makes its block wrong too, which is no news.
        is_echo = level == "bad" and any(old.path[: len(path)] == path for old in self.problems)
        if not is_echo and (problem := Problem(level, path, mistake.cause)) not in self.problems:
            self.problems.append(problem)

    def _in_file(self, path: Path) -> Path:
        match path:
            case (str(key), int(index), *rest) if index < len(self._kept.get(key, ())):
                return (key, self._kept[key][index], *rest)
        return path

    def _without(self, raw: Raw, path: Path) -> Raw:
        """The key that is wrong, or failing that the block around it."""
        while len(path) > 1 and (
            value_at(raw, path) is None or (len(path) > 2 and isinstance(path[-1], int))
        ):
            path = path[:-1]
        match path:
            case (str(key), int(index)) if key in self._kept:
                del self._kept[key][index : index + 1]
            case (str(key),) if key in self._kept:
                self._kept[key] = []
        rest: Raw = replaced(raw, path, None)
        return rest

    def _chart(self, encounter: Encounter, is_empty: bool) -> None:
        state, scenario = encounter.state, encounter.scenario
        scene = dressed(encounter.system.scene(state), state, state.sides)
        self.scene = structs.replace(scene, tokens=()) if is_empty else scene
        self.terrain = [
            (("terrain", index), feature.shape)
            for index, feature in zip(self._kept["terrain"], scene.features, strict=False)
        ]
        if is_empty:
            return
        tokens = {token.name: token for token in scene.tokens}
        for field in structs.fields(scenario):
            origins = encounter.origins.get(kind := field.encode_name, ())
            for origin, block in zip(origins, getattr(scenario, field.name) if origins else (), strict=True):
                if block.name in tokens:
                    self.tokens.append((self._in_file((kind, origin)), tokens[block.name]))
        is_whole = not self.problems
        for trap in encounter.traps() if is_whole else ():
            self._note("warn", trap)
