"""What every rule book is made of: cards, places, moves, scores and messages."""
