"""Frames in, views out: finding and reading cards, and following piles."""
