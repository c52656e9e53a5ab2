"""Cameras, picture files, buttons, the light and the buzzer."""
