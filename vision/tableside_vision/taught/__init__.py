"""Decks taught from photos: their cards are matched against pictures, with no training."""
