"""Where a battle stands for one seat. The API sends this, and the page is drawn from it."""

from msgspec import Struct

from hardturn.api.battle import Battle
from hardturn.core.scene import Scene
from hardturn.engine.outlook import Option, Outlook, Slot
from hardturn.engine.records import Entry, Question, Trail

RECENT_STEPS = 100


class Sight(Struct, frozen=True, kw_only=True):
    title: str
    system: str
    seat: str
    revision: int
    step: int
    steps: int
    round: int
    acting: str
    result: str | None
    may_act: bool
    question: Question | None
    waiting_for: str
    real_dice: bool
    can_redo: bool
    scene: Scene
    initiative: list[Slot]
    offers: list[Option]
    warnings: list[str]
    log: list[Entry]
    trails: list[Trail]


def sight(battle: Battle, outlook: Outlook, since: int | None = None) -> Sight:
    """With the log and trails of the steps after `since`, or of the recent ones."""
    head = battle.head
    since = outlook.step - RECENT_STEPS if since is None else since
    return Sight(
        title=battle.title,
        system=battle.system.name,
        seat=outlook.seat,
        revision=head.revision,
        step=outlook.step,
        steps=head.cursor,
        round=outlook.state.initiative.round,
        acting=outlook.acting,
        result=outlook.state.result,
        may_act=outlook.may_act,
        question=outlook.question,
        waiting_for=outlook.waiting_for,
        real_dice=outlook.seat in head.real_dice,
        can_redo=head.cursor < head.length or bool(head.taken_back),
        scene=outlook.scene(),
        initiative=outlook.initiative(),
        offers=outlook.offers(),
        warnings=outlook.warnings(),
        log=outlook.log(since),
        trails=outlook.trails(since),
    )
