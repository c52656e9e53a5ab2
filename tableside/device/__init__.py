"""The buttons, light, sound, power and memory of the machine."""
