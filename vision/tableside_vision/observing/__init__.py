"""The only step of following a table that touches pixels."""
