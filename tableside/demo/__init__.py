"""Rendered games, for trying Tableside with no camera."""
