"""The camera outside a game: checking its picture, and teaching it a deck."""

from functools import partial

from tableside_engine.core.cards import spoken
from tableside_engine.referee.seat_view import CardView
from tableside_ui.actions import Do, Look
from tableside_ui.area import Area, rows_high
from tableside_ui.colours import FELT, GOLD, MUTED, PANEL
from tableside_ui.drawing import ASPECT, draw_card
from tableside_ui.pages.camera import paint_picture
from tableside_ui.pages.visit import LobbyPage, Visit
from tableside_ui.painter import Painter
from tableside_ui.state import LessonState, StartState


class LookPage(LobbyPage):
    is_live = True

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        fullest = sorted(visit.games, key=lambda game: len(game.deck.codes))  # so that a joker is taught too
        self._decks = {game.deck.name: game for game in fullest}
        chosen = next(game for game in visit.games if game.name == visit.set_up.game)
        self._look(self._decks[chosen.deck.name].name)

    def _look(self, game: str) -> None:
        self._game = game
        self.commands.send(Look(game))

    def _leave(self) -> None:
        self.commands.send(Do.STOP_LOOKING)
        self.visit.back()

    def paint(self, p: Painter, state: StartState) -> None:
        if state.lesson:
            self._lesson(p, state.lesson, state.problem)
            return
        keys, area = p.page.cut_bottom(rows_high(1 + p.portrait))
        fine = "✓ The picture is good. Lay some cards down, to see that they are read."
        paint_picture(p, area, self.commands.preview, state.problem, fine)
        back, *decks, teach = keys.grid(2 + len(self._decks), 2 if p.portrait else 2 + len(self._decks))
        if p.portrait:
            back, decks = decks[1], [back, decks[0]]
        p.key(back, "Back", self._leave, "back")
        for cell, game in zip(decks, reversed(self._decks.values()), strict=True):
            chosen = game.name == self._game
            p.key(cell, f"{'✓ ' * chosen}{game.deck.title}", partial(self._look, game.name), chosen=chosen)
        p.key(teach, "Teach my deck", self.ask(Look(self._game, teach=True)))

    def _lesson(self, p: Painter, lesson: LessonState, problem: str) -> None:
        keys, area = p.page.cut_bottom()
        bar, area = area.cut_bottom(28)
        count, bar = bar.cut_left(110)
        p.text(count, f"{lesson.done} of {lesson.total}", 18)
        p.panel(bar, PANEL, 4)
        if lesson.done:
            p.panel(bar._replace(width=max(8, bar.width * lesson.done / lesson.total)), GOLD, 4)
        side, area = area.cut_top(230) if p.portrait else area.cut_left(250)
        self._wanted(p, side, lesson)
        ask = (
            "Lay it alone in the middle, and take your hand away."
            if lesson.card
            else "That was the last card."
        )
        paint_picture(p, area, self.commands.preview, problem, lesson.advice or ask)
        p.keys(
            keys,
            ("Cancel", partial(self._look, self._game), "back"),
            ("◀ Again", self.ask(Do.REDO_CARD) if lesson.done else None),
            ("Skip ▶", self.ask(Do.SKIP_CARD) if lesson.card else None),
            ("Save", self.ask(Do.KEEP_DECK) if lesson.last else None, "main"),
        )

    def _wanted(self, p: Painter, area: Area, lesson: LessonState) -> None:
        p.panel(area, FELT)
        head, area = area.inset(8).cut_top(56)
        p.text(head, f"Lay down {spoken(lesson.card)}" if lesson.card else "Now save the deck", 26, GOLD)
        card, last = area.columns(1.5, 1)
        draw_card(p, CardView(lesson.card) if lesson.card else None, card.fitting(ASPECT))
        if lesson.last:
            caption, last = Area.round(*last.middle, last.width, min(last.height, 150)).cut_bottom(20)
            p.picture(last, lesson.last.picture, "taught")
            p.text(caption, "✓ Taken", 15, MUTED)
