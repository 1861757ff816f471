"""Scenes made by hand."""

from hardturn.core.scene import Scene, Token


def token(name="Gull", **changes):
    usual = {"side": "Traders", "silhouette": "skiff", "at": (0, 0), "heading": 0, "hp": 45, "max_hp": 60}
    return Token(name=name, **usual | changes)


def scene(*tokens, **changes):
    usual = {"grid": True, "unit": "ft", "scale": 30, "backdrop": "sky", "sides": ("Traders", "Pirates")}
    return Scene(tokens=tokens, **usual | changes)
