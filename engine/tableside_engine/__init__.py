"""Cards, games and the referee. No camera, screen, clock or file."""
