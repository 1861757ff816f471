"""A battle as pictures and pages: SVG, the terminal, cards and reports."""
