"""The touchscreen. It shows a state and sends commands, and holds no rule."""

import os

# Unless told before its import, Kivy reads the command line, writes to the home folder and takes
# over standard error.
for _name, _value in {
    "KIVY_NO_ARGS": "1",
    "KIVY_NO_CONFIG": "1",
    "KIVY_NO_FILELOG": "1",
    "KIVY_NO_CONSOLELOG": "1",
    "KIVY_LOG_MODE": "MIXED",
}.items():
    os.environ.setdefault(_name, _value)
