"""The pins as docs/setup.md has them."""

from tableside_engine.formats.lines import Press

BUTTON_PINS = {Press.OK: 17, Press.NO: 27, Press.UNDO: 22, Press.HINT: 23}
LIGHT_PIN, BUZZER_PIN = 24, 25
