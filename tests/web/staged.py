"""Small battles for the table's tests."""

SEATED = {"Traders": "player Ana", "Pirates": "player Ben"}

# Arthak acts first, then Silat. The Hulk lies four squares ahead of the Gull.
MEETING = """
title = "Skimmer and hulk"
system = "vessels"

[[vessel]]
name = "Gull"
side = "Traders"
size = "medium"
speed = 240
maneuverability = "good"
hp = 60
at = [0, 0]
facing = "N"
altitude = "low"

[[vessel.weapon]]
name = "Ballista"
damage = "3d8"
range = 120
arc = "front"
station = "helm"

[[vessel.crew]]
name = "Arthak"
station = "helm"
piloting = 4
bab = 3
dex = 2
initiative_count = 15

[[vessel]]
name = "Hulk"
side = "Pirates"
size = "large"
speed = 120
maneuverability = "average"
hp = 73519
at = [0, 4]
facing = "S"
altitude = "low"

[[vessel.crew]]
name = "Silat"
station = "helm"
piloting = 2
initiative_count = 10
"""
HULKS_HP = "73519"

# Well within the Gull's reach.
GHOST = """
[[vessel]]
name = "Ghost"
side = "Spectres"
hidden = true
size = "medium"
speed = 240
maneuverability = "good"
hp = 40
at = [1, 3]
facing = "E"
altitude = "low"

[[vessel.crew]]
name = "Wraith"
station = "helm"
initiative_count = 5
"""
GHOSTLY = ("Ghost", "Wraith", "Spectres")


def seated(served, text=MEETING, **opening):
    """The GM, Ana, who flies the Gull, and Ben, who flies the Hulk."""
    gm = served.open(text=text, **{"control": SEATED, "seed": 1} | opening)
    return gm, gm.guest("player:Ana"), gm.guest("player:Ben")
