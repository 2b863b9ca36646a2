"""Rounds, levels, the tutor and the records. Nothing here knows of HTTP."""
