"""Open-pile games in which melds are laid on the table during play."""
