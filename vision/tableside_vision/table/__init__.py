"""Follows a table from frame to frame. It knows a game only by its places."""
