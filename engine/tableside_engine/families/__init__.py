"""What several games have in common. Each game builds on these, and none of them names a game."""
