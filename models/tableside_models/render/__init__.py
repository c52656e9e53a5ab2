"""Draws cards, tables and whole games. Needs no training dependency."""
