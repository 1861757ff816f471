"""The GM's page for simulating, sweeping, comparing and balancing."""

from hardturn.web.pages import Section
from hardturn.web.simulator.routes import ROUTES

SECTION = Section("simulator", "Simulator", "/simulate", ROUTES)
