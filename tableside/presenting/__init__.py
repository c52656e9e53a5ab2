"""What the screen shows of a game, of the set-up and of the history."""
