"""A running game: its referee, its journal, and the threads that feed them."""
