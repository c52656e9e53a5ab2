"""Frames in, views out: finding and reading cards, and following piles."""

import os

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or ONNX Runtime reports to its makers; it is read on loading
