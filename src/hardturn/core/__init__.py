"""The toolbox that rule systems call. It knows no game and does no I/O."""
