"""Tableside watches a card table, referees the game and keeps the score.

What is promised to stay is the command line with its JSON, and the stored formats.
Every module here is private.
"""

__all__ = ["__version__"]
__version__ = "0.3.0"
