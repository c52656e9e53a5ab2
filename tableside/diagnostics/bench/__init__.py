"""Measures how fast a table is read and followed, and in how much memory (docs/measurements.md)."""
