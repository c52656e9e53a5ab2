"""Gin Rummy, GR-1 to GR-15."""
