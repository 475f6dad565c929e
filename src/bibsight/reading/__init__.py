"""What should I read next?"""

from typing import TYPE_CHECKING

from bibsight.methods import MethodTable

if TYPE_CHECKING:
    from bibsight.reading.method import Method

DEFAULT = "content"

METHODS: "MethodTable[Method]" = MethodTable(
    {
        "content": "bibsight.reading.content:Content",
    }
)
