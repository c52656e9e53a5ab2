"""Follows any game by searching for the likeliest legal story that fits the views."""
