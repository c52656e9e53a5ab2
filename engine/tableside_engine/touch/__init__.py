"""Play with no camera: what the screen asks, and the lines that its taps make."""
