"""The list that the library's answers come in."""

from typing import TYPE_CHECKING, TypeVar

import msgspec

if TYPE_CHECKING:
    import pandas

T = TypeVar("T")


class Results(list[T]):
    """A list of typed rows."""

    def to_frame(self) -> "pandas.DataFrame":
        """One row a result, one column a field."""
        import pandas

        return pandas.DataFrame(msgspec.to_builtins(list(self)))
