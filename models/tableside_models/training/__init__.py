"""Makes the weights. Only this package imports torch or ultralytics."""

import os

# Unless told before its import, Ultralytics sends analytics and installs packages by itself.
os.environ.setdefault("YOLO_OFFLINE", "true")
os.environ.setdefault("YOLO_AUTOINSTALL", "false")
