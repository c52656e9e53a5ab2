"""Gives the things on the table their roles in a game, and makes the views."""
