"""The camera's picture, with an outline round what is being followed."""

from typing import Any

from kivy.graphics import Color, Line, Rectangle
from kivy.graphics.texture import Texture
from kivy.uix.widget import Widget

from tableside_ui.state import Preview
from tableside_ui.widgets import GOLD


class CameraView(Widget):
    def __init__(self, **more: Any) -> None:
        super().__init__(**more)
        self._preview: Preview | None = None
        self._texture: Any = None
        self.bind(pos=self._draw, size=self._draw)

    def show(self, preview: Preview | None) -> None:
        if preview is self._preview:
            return
        self._preview = preview
        if preview:
            size = preview.picture.shape[1::-1]
            if self._texture is None or tuple(self._texture.size) != size:
                self._texture = Texture.create(size=size, colorfmt="rgb")
            self._texture.blit_buffer(preview.picture[::-1, :, ::-1].tobytes(), colorfmt="rgb")
        self._draw()

    def _draw(self, *_: object) -> None:
        self.canvas.clear()
        if self._preview is None:
            return
        scale = min(self.width / self._texture.width, self.height / self._texture.height)
        width, height = self._texture.width * scale, self._texture.height * scale
        left, bottom = self.center_x - width / 2, self.center_y - height / 2
        with self.canvas:
            Color(1, 1, 1)
            Rectangle(texture=self._texture, pos=(left, bottom), size=(width, height))
            Color(*GOLD)
            for outline in self._preview.outlines:
                points = outline.clip(0, 1) * (width, -height) + (left, bottom + height)
                Line(points=points.ravel().tolist(), close=True)
