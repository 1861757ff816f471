"""The GM's page for building an encounter. The TOML text is the document, and the browser holds it."""

from hardturn.web.editor.routes import ROUTES
from hardturn.web.pages import Section

SECTION = Section("editor", "Editor", "/editor", ROUTES)
