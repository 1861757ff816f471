"""The rows of the form that says who plays whom."""

from msgspec import Struct

from hardturn.core.state import State
from hardturn.engine.seats import GM, Control


class Row(Struct, frozen=True):
    name: str
    seat: str
    """Empty for a vessel or character that goes with its side."""
    aboard: str = ""


def seating_rows(state: State, control: Control) -> dict[Row, list[Row]]:
    """Each side, with its vessels and the characters aboard them."""
    figures = [figure for figure in state.figures() if figure.name not in state.sides]
    place = {figure.name: index for index, figure in enumerate(figures)}
    figures.sort(key=lambda figure: (place.get(figure.aboard or figure.name, 0), bool(figure.aboard)))
    return {
        Row(side, control.get(side, GM)): [
            Row(figure.name, control.get(figure.name, ""), figure.aboard)
            for figure in figures
            if figure.side == side
        ]
        for side in state.sides
    }
