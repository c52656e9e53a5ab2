"""The coach for Gin Rummy."""
