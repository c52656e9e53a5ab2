"""The base of the engine's values. The referee copies and hashes hundreds of them for one view."""

from typing import TYPE_CHECKING, Self, dataclass_transform

from msgspec import Struct, field


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record(Struct, frozen=True, cache_hash=True):
    if TYPE_CHECKING:

        def but(self, **changes: object) -> Self:
            """A copy with those fields changed."""

    else:
        but = Struct.__replace__
