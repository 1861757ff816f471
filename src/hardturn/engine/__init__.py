"""A battle in progress: steps, the tape, undo, seats and the GM's overrides."""
