"""How bots play this game."""

from hardturn.core.system import Tactics
from hardturn.systems.starships.tactics import courses, lookahead, simple, tactical

TACTICS = Tactics(
    simple=simple.simple,
    tactical=tactical.tactical,
    wander=courses.wander,
    shortlist=lookahead.shortlist,
    worth=lookahead.worth,
    forecast=lookahead.Forecast,
)
