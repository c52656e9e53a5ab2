"""The shipped weights, and the renderer and training that make them."""
