"""The shipped networks: `.onnx` to run, and `.pt` to train on from."""

from pathlib import Path

FOLDER = Path(__file__).parent
