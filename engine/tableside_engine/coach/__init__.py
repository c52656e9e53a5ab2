"""Advises a player, from only what that player may know."""
