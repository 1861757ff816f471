"""North, the scale and the wind, in the corners of a finished picture. Measured in pixels."""

from html import escape

from hardturn.core.scene import Current, Scene
from hardturn.drawing.framing import Box, inked, round_length
from hardturn.drawing.plates import text_width
from hardturn.drawing.shapes import UNIT, short

LONGEST_BAR_PX = 150
_NORTH = (
    '<g transform="translate(-32 32)"><circle class="dial" r="20"/>'
    '<path class="needle" d="M0-16L5-3L0-6L-5-3Z"/>'
    '<text y="11" text-anchor="middle">N</text></g>'
)


def instruments(scene: Scene, view: Box, ink: float) -> str:
    winds = "".join(_current(current, row) for row, current in enumerate(scene.currents))
    return (
        inked((view.x + view.width, view.y), ink, _NORTH)
        + inked((view.x, view.y), ink, winds)
        + inked((view.x, view.y + view.height), ink, _scale_bar(scene, ink))
    )


def _scale_bar(scene: Scene, ink: float) -> str:
    steps = round_length(LONGEST_BAR_PX * ink / UNIT)
    length = steps * UNIT / ink
    text = f"{steps * scene.scale:,.10g} {scene.unit}"
    if scene.grid and steps > 1 and scene.scale != 1:
        text += f" ({steps:,.0f} squares)"
    return (
        f'<rect class="dial" x="12" y="-36" width="{short(length + text_width(text, 11) + 28)}" height="24"'
        ' rx="12"/>'
        f'<path class="bar" d="M23-28v7h{short(length)}v-7"/>'
        f'<text x="{short(length + 30)}" y="-20">{escape(text)}</text>'
    )


def _current(current: Current, row: int) -> str:
    text = ": ".join(filter(None, (current.name, current.note)))
    return (
        f'<g transform="translate(28 {28 + 36 * row})">'
        f'<rect class="dial" x="-16" y="-16" width="{text_width(text, 11) + 46}" height="32" rx="16"/>'
        f'<path class="bar" transform="rotate({short(current.heading)})"'
        ' d="M0 10V-10m-5 6l5-6l5 6M-5 9V3M5 9V3"/>'
        f'<text x="18" y="4">{escape(text)}</text></g>'
    )
