"""The settings that every method has: what it reads and what it learns."""

import re
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from bibsight.errors import unknown
from bibsight.journals.labels import STRATEGIES
from bibsight.records import Paper
from bibsight.text.style import unstyled
from bibsight.text.tokens import FIELDS, text_of

Count = Annotated[int, Meta(gt=0)]
Positive = Annotated[float, Meta(gt=0)]


@dataclass(frozen=True, kw_only=True)
class CommonSettings:
    labels: str = "auto"
    """One of `STRATEGIES`; `auto` is s3 where the library has references, else own."""
    fields: str = "+".join(FIELDS)
    keep_style: bool = False
    keep_stopped: bool = False
    max_papers: Count = 75_000
    """Learn from this many of the latest papers, and a few more for each small journal."""
    seed: Annotated[int, Meta(ge=0)] = 0

    def __post_init__(self) -> None:
        labels = self.labels.strip().lower()
        if labels not in ("auto", *STRATEGIES):
            raise unknown("label strategy", self.labels, STRATEGIES)
        named = re.findall(r"\w+", self.fields.lower()) or [self.fields]
        for name in named:
            if name not in FIELDS:
                raise unknown("field", name, FIELDS)
        object.__setattr__(self, "labels", labels)
        object.__setattr__(self, "fields", "+".join(name for name in FIELDS if name in named))

    def text(self, paper: Paper) -> str:
        """What a method reads of a paper."""
        return text_of(paper if self.keep_style else unstyled(paper), tuple(self.fields.split("+")))
