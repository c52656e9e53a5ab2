"""The coach for Rummy."""
