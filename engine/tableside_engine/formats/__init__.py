"""The JSON forms of a game's lines and of the coach's positions (docs/formats.md)."""
