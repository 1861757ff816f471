"""The bots.

`tactical` appraises each vessel by asking the rules (`appraisal`, `armament`), turns a pair of them into
score tables over bearing and range (`rose`, `matchup`), and looks every move up in those at once
(`repertoire`, `sortie`). Only the best few moves are then checked against the live sky (`hazards`).
A pilot's turn is in `helm` and `piloting`, and the crew's in `gunnery`, `duties` and `emergencies`.
"""

from hardturn.core.system import Tactics
from hardturn.systems.vessels.orders import Order
from hardturn.systems.vessels.state import Sky
from hardturn.systems.vessels.tactics.lookahead import Forecast, shortlist, worth
from hardturn.systems.vessels.tactics.simple import simple, wander
from hardturn.systems.vessels.tactics.tactical import tactical

TACTICS = Tactics[Sky, Order](
    simple=simple, tactical=tactical, wander=wander, shortlist=shortlist, worth=worth, forecast=Forecast
)
