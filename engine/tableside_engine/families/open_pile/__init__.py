"""Games in which a turn takes a card from the draw pile or the open pile, and ends with a discard."""
