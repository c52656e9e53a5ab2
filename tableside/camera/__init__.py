"""From frames to lines for the referee, and to pictures for the screen."""
