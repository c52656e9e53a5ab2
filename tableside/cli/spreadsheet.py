"""CSV that a spreadsheet opens with its accents, and in which no name is a formula, a number or a date."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence

_FORMULA = r"""[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20]"""
# Where the list separator is a semicolon, a cell also starts after each of those.
_NOT_TEXT = re.compile(rf"^(?={_FORMULA}|[\d.,($'#]|(?:true|false)$)|(?<=;)(?={_FORMULA})", re.IGNORECASE)


def as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]], typed: str) -> bytes:
    """`typed` is the column that holds what people typed."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns)
    writer.writeheader()
    writer.writerows({**row, typed: _NOT_TEXT.sub("'", str(row[typed]))} for row in rows)
    return text.getvalue().encode("utf-8-sig")
