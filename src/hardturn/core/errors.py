"""Every way that Hard Turn says no. A message gives the place, the cause and what would be right."""


class Refused(Exception):
    """Input was turned away, and nothing changed."""


class Malformed(Refused):
    """An order, a dice expression or an answer cannot be read."""


class Illegal(Refused):
    """An order was understood, but the rules do not allow it now."""


class Forbidden(Refused):
    """This seat may not do that."""


class BadFile(Refused):
    """A scenario, save or imported file cannot be used."""


class RuleFault(Refused):
    """A rule raised an error. That is our bug, and only the step in progress is lost."""
