"""The authors and affiliations that stand between a title and its abstract."""

import re
from itertools import dropwhile

from bibsight.formats import values
from bibsight.formats.byline import Byline, split_typed_names
from bibsight.records import Authorship
from bibsight.spelling import HAN, PARTICLES, is_chinese

_INSTITUTION = re.compile(
    r"\b(?:univ(?:\b|ersi)|institu|college|school|department|dept\b|facult|academ[yi]|laborator"
    r"|cent(?:er|re|ro)\b|hospital|librar(?:y|ies)\b|polytechni|[eé]cole|ministry|inc\b|ltd\b)"
    r"|大学|学院|研究[院所]|中心|实验室|图书馆|医院|公司|学系|科学院",
    re.I,
)
_LABEL = re.compile(r"^(?:by |(?:authors?|affiliations?|作者(?:单位)?|单位)\s*[:：]\s*)", re.I)
_MARKS = re.compile(r"\^([^^]{0,40})\^|(?<![\d-])(\d{1,2}(?:\s?[,，]\s?\d{1,2})*)(?!\d)[)）]?")
_LEADING_MARK = re.compile(r"\^([^^]{1,20})\^\s*|(\d{1,2})(?!\d)[.．、)）]?\s*|([a-h])\s(?=[A-Z])")
_BEFORE_MARK = re.compile(r"[;；]|(?<=\S) (?=\^|\d[.．、]\s?[^\W\d])")
_SYMBOLS = re.compile(r"[*∗†‡§¶#✉]")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_CHINESE_NAME = re.compile(rf"[{HAN}]{{2,4}}|[{HAN}]+·[{HAN}·]+")
_PADDED = re.compile(rf"(?<![{HAN}])([{HAN}]) ([{HAN}])(?![{HAN}])")
_PROSE_WORDS = 30


def authors(lines: list[str]) -> tuple[Authorship, ...]:
    """A marked affiliation goes to those with its mark, any other to the names just before it."""
    people: list[tuple[str, list[str]]] = []
    addresses: list[tuple[str | range, str]] = []
    waiting = 0
    for line in filter(None, map(_tidy, lines)):
        if named := _names(line):
            waiting = len(people) if addresses and addresses[-1][0] != range(0) else waiting
            people += named
            addresses.append((range(0), ""))
        elif is_affiliation(line):
            for part in filter(None, map(str.strip, _BEFORE_MARK.split(line.strip("()（）")))):
                _add_address(addresses, part, range(waiting, len(people)))
    byline = Byline([name for name, _ in people])
    for owner, address in addresses:
        for position, (_, marks) in enumerate(people):
            if owner in marks if isinstance(owner, str) else position in owner:
                byline.affiliate(position, address)
    byline.add_emails(values.EMAIL.findall(" ".join(lines)))
    return byline.authorships()


def _add_address(addresses: list[tuple[str | range, str]], part: str, unmarked: range) -> None:
    if mark := _LEADING_MARK.match(part):
        addresses.append(((mark[1] or mark[2] or mark[3]).strip(), part[mark.end() :]))
    elif addresses and addresses[-1][1] and not is_chinese(part):
        addresses[-1] = addresses[-1][0], f"{addresses[-1][1].rstrip(',')}, {part}"
    else:
        addresses.append((unmarked, part))


def after(lines: list[str]) -> list[str]:
    """The lines that follow the byline."""
    return list(dropwhile(lambda line: not line or is_byline(line) or "@" in line, lines))


def is_byline(line: str) -> bool:
    return is_affiliation(line) or bool(_names(_tidy(line)))


def is_affiliation(line: str) -> bool:
    return bool(_INSTITUTION.search(line)) and not is_prose(line) and _reads_as_a_name(line)


def _reads_as_a_name(line: str) -> bool:
    """Institutions are capitalised, whereas a sentence about a university is not."""
    words = re.findall(r"(?<![\w@.])[A-Za-z]{4,}", line)
    return sum(word.islower() for word in words) <= len(words) / 2


def is_prose(line: str) -> bool:
    return "。" in line[:-1] or len(re.findall(r"\b[a-z]{2,}", line)) > _PROSE_WORDS


def _tidy(line: str) -> str:
    return _LABEL.sub("", _SYMBOLS.sub("", line.translate(_SUPERSCRIPTS))).strip()


def _names(line: str) -> list[tuple[str, list[str]]]:
    """Each name with its marks, or nothing if this is not a line of names."""
    if _INSTITUTION.search(line) or "@" in line:
        return []
    people: list[tuple[str, list[str]]] = []
    parts = _MARKS.split(_PADDED.sub(r"\1\2", line))
    for at in range(0, len(parts), 3):
        text = re.sub(r"^[\s,，;；、·]*(?:(?:and|&) )?|[\s,，;；、]{1,9}$", "", parts[at])
        people += [(name, []) for name in split_typed_names(text.replace(" · ", ", "))]
        if people and at + 1 < len(parts):
            people[-1][1].extend(re.findall(r"\w+", parts[at + 1] or parts[at + 2] or ""))
    return people if all(_is_name(name) for name, _ in people) else []


def _is_name(name: str) -> bool:
    if is_chinese(name):
        return bool(_CHINESE_NAME.fullmatch(name))
    words = [word for word in name.replace(",", " ").split() if word not in PARTICLES]
    return 2 <= len(words) <= 4 and all(
        word[0].isupper() and re.fullmatch(r"[\w.'’-]+", word) for word in words
    )
