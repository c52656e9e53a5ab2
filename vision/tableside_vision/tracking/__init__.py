"""Keeps the cards that lie on the table, from one observation to the next."""
