"""The list that the library's answers come in."""

from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec.structs import asdict

if TYPE_CHECKING:
    import pandas

T = TypeVar("T")


class Results(list[T]):
    """A list of typed rows."""

    def to_frame(self) -> "pandas.DataFrame":
        """One row a result, one column a field. Without results there are no columns."""
        import pandas

        # A record leaves out its empty fields when it is encoded whole.
        rows = [asdict(row) if isinstance(row, msgspec.Struct) else row for row in self]
        return pandas.DataFrame(msgspec.to_builtins(rows))
