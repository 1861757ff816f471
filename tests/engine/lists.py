"""Staged jousts. A strike hits on 11, is parried on 16, and does 1d8."""

import hardturn


def scenario(*extra, **top):
    knights = [{"name": "Rose", "side": "Red", "at": [0, 0]}, {"name": "Thorn", "side": "Blue", "at": [1, 0]}]
    return {"system": "jousting", "knight": [*knights, *extra]} | top


def joust(*extra, faces=(), top=None, **seating):
    """The knights act in the order given."""
    initiative = [15 - number for number in range(2 + len(extra))]
    return hardturn.loads(scenario(*extra, **top or {}), seed=1, faces=[*initiative, *faces], **seating)


def told(entries):
    return [entry.text for entry in entries]
