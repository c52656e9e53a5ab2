"""Rummy, RU-1 to RU-19."""
