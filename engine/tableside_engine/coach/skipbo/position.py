"""What a Skip-Bo player knows, and may do."""

from dataclasses import dataclass
from typing import NamedTuple

from tableside_engine.coach.advice import Step
from tableside_engine.coach.typed import Fields, check_copies
from tableside_engine.errors import BadInput
from tableside_engine.fields import whole_number
from tableside_engine.games.common import cards_in
from tableside_engine.games.skipbo.rules import ALL_CARDS, DECK, FULL, HAND_SIZE, OPTIONS, fits, is_forced
from tableside_engine.games.skipbo.state import BUILDS
from tableside_engine.house_rules import Setting, settle_rules

DISCARD_PILES = 4
LARGEST_STOCK = 30


class Player(NamedTuple):
    stock_top: str | None
    stock_count: int
    discards: tuple[tuple[str, ...], ...]

    @classmethod
    def parse(cls, typed: object) -> "Player":
        fields = Fields(typed, DECK, "Each player")
        top, discards = fields.card("stock_top"), fields.groups("discards")
        count = fields.count("stock_count", LARGEST_STOCK, LARGEST_STOCK if top else 0)
        if len(discards) > DISCARD_PILES:
            raise BadInput(f"A player has {DISCARD_PILES} discard piles, not {len(discards)}.")
        if bool(top) != bool(count):
            raise BadInput('A stock has a "stock_top" exactly when its "stock_count" is above 0.')
        return cls(top, count, discards + ((),) * (DISCARD_PILES - len(discards)))


@dataclass(frozen=True)
class SkipBoPosition:
    hand: tuple[str, ...]
    builds: tuple[int, ...]  # heights, from 0 to 11
    players: tuple[Player, ...]  # from the one who asks
    must_play_stock: Setting = "yes"
    partners: bool = False

    @classmethod
    def parse(cls, fields: Fields) -> "SkipBoPosition":
        hand, rules = fields.cards("hand"), settle_rules(OPTIONS, fields.rules())
        builds = [
            whole_number(height, "A building pile's height", FULL) % FULL
            for height in fields.listed("builds", [])
        ]
        players, partners = tuple(map(Player.parse, fields.listed("players"))), rules["partners"] == "yes"
        if len(hand) > HAND_SIZE:
            raise BadInput(f"A Skip-Bo hand holds at most {HAND_SIZE} cards, not {len(hand)}.")
        if len(builds) > len(BUILDS):
            raise BadInput(f"There are at most {len(BUILDS)} building piles, not {len(builds)}.")
        if len(players) not in ((4, 6) if partners else range(1, 7)):
            needed = "Partners need 4 or 6" if partners else "Skip-Bo needs 2 to 6"
            raise BadInput(f"{needed} players, not {len(players)}.")
        shown = (card for p in players for card in (*cards_in(p.discards), p.stock_top) if card)
        check_copies((*hand, *shown), ALL_CARDS.count)
        position = cls(
            hand, (*builds, 0, 0, 0, 0)[: len(BUILDS)], players, rules["must_play_stock"], partners
        )
        if not position.stocks():
            raise BadInput("The first player's stock is empty, so the round is over.")
        return position

    def _team(self) -> list[tuple[str, Player]]:
        return [("", self.players[0]), *[("partner_", self.players[len(self.players) // 2])] * self.partners]

    def stocks(self) -> dict[str, str]:
        return {f"{whose}stock": player.stock_top for whose, player in self._team() if player.stock_top}

    def discard_piles(self) -> dict[str, tuple[str, ...]]:
        return {
            f"{whose}discard{number}": pile
            for whose, player in self._team()
            for number, pile in enumerate(player.discards, 1)
        }

    def _must_play_the_stock(self) -> bool:
        top = self.players[0].stock_top
        return is_forced(top, self.must_play_stock) and any(fits(top, height) for height in self.builds)

    def legal(self) -> tuple[Step, ...]:
        hand = list(dict.fromkeys(self.hand))
        sources = [*self.stocks().items(), *(("hand", card) for card in hand)]
        sources += [(name, pile[-1]) for name, pile in self.discard_piles().items() if pile]
        steps = [
            Step("play", (card,), source, build)
            for source, card in sources
            for build, height in zip(BUILDS, self.builds, strict=True)
            if fits(card, height)
        ]
        if not self._must_play_the_stock():
            piles = [f"discard{number + 1}" for number in range(DISCARD_PILES)]
            steps += [Step("discard", (card,), "hand", pile) for card in hand for pile in piles]
        return tuple(steps) if hand else (*steps, Step("draw"))
