"""The interface in English and Chinese. English is written in place; `zh.toml` translates it."""

import re
import tomllib
from functools import cache
from importlib import resources
from typing import Literal

Language = Literal["en", "zh"]

BLANK = re.compile(r"\{([mn]?)\}")

_FILLS = {"": "(.{1,600}?)", "m": "(.{1,600}?)", "n": r"(\d+)"}


def preferred(*wishes: str) -> Language:
    """The first language among tags or `Accept-Language` headers that the interface has."""
    found = re.search(r"\b(?:en|zh)\b", ",".join(wishes).lower())
    return "zh" if found and found[0] == "zh" else "en"


def translate(language: Language, text: str, /, **values: object) -> str:
    """`text` may be `singular|plural`, of which the value `n` chooses one."""
    forms = (chinese()["interface"].get(text, text) if language == "zh" else text).split("|")
    shown = {name: f"{v:,}" if name == "n" else v for name, v in values.items()}
    return forms[0 if values.get("n") == 1 else -1].format(**shown)


def relay(language: Language, message: str) -> str:
    """A finished message from the core: in Chinese if its wording is known, else as it is."""
    if language == "zh":
        for pattern, blanks, wording in _wordings():
            if found := pattern.fullmatch(message):
                parts = zip(blanks, found.groups(), strict=True)
                return wording.format(*(relay("zh", p) if b == "m" else p for b, p in parts))
    return message


@cache
def chinese() -> dict[str, dict[str, str]]:
    return tomllib.loads((resources.files(__package__) / "zh.toml").read_text(encoding="utf-8"))


@cache
def _wordings() -> list[tuple[re.Pattern[str], list[str], str]]:
    wordings = []
    for english, wording in (chinese()["messages"] | chinese()["clues"]).items():
        parts = BLANK.split(english)
        pattern = "".join(_FILLS[p] if at % 2 else re.escape(p) for at, p in enumerate(parts))
        wordings.append((re.compile(pattern), parts[1::2], wording))
    return wordings
