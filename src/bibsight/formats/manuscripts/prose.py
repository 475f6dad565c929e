"""A manuscript's parts, told by their headings and their order.

A blank line ends a paragraph; any other line break may be only a wrap. `^1,2^` is a superscript.
"""

import re
from itertools import takewhile

from bibsight.formats import values
from bibsight.formats.fields import listed_terms
from bibsight.formats.manuscripts import front, reference_list
from bibsight.formats.manuscripts.wrapping import unwrap
from bibsight.records import Paper
from bibsight.spelling import is_chinese

_FRONT_LINES = 400
_LONGEST_ABSTRACT = 5000
_LONGEST_TITLE = 300


def _heading(words: str, chinese: str) -> re.Pattern[str]:
    """A line that is this heading, or starts with it as a label; group 1 is what follows."""
    spaced = "|".join(r"\s*".join(word) for word in chinese.split())
    return re.compile(
        rf"(?:[\dIVX一二三四五六七八九十]{{1,4}}[.、]?\s*)?[\[［【〔]?\s*(?:{words}|{spaced})"
        rf"(?:\s*(?:[\]］】〕][:：]?|[:：.—–]|$)|(?<=[^\x00-\x7f])\s"
        r"|(?-i:\s(?=[A-Z][a-z]* [a-z])))(.*)",
        re.I,
    )


_TITLE = _heading("title", "题目 标题 题名 论文题目")
_ABSTRACT = _heading(r"a ?b ?s ?t ?r ?a ?c ?t|summary$", "摘要 内容摘要 中文摘要 内容提要 提要")
_KEYWORDS = _heading(r"key[ -]?words?|index terms", "关键词 关键字 關鍵詞 關鍵字")
_REFERENCES = _heading(
    r"references?(?: list)?$|references?(?=:)|bibliography$|works cited|literature cited",
    "参考文献 主要参考文献 參考文獻",
)
_BODY = _heading(
    r"introduction$|jel(?: classifications?| codes?)?|ccs concepts|doi",
    "引言 前言 绪论 中图分类号 分类号 文献标识码 基金项目 收稿日期 作者简介",
)
_BACK = _heading(
    r"appendi(?:x|ces)\b.*|acknowledge?ments?|supplementary .*|(?:figure|table) (?:\d+|legends)",
    "附录 致谢 作者简介 作者贡献声明 作者贡献说明 收稿日期",
)
_MASTHEAD = re.compile(
    r"(?:running (?:head|title)|(?:original |research )+(?:article|paper)$|manuscript\b.{0,12}$"
    r"|title page$|preprint\b|submitted to|arxiv:|doi\b|https?:|文章编号|第\s*\d+\s*[卷期]"
    r"|[\d\W]+$)",
    re.I,
)
_CLASSIFICATION = re.compile(r"[\[［【〔]?(?:中图)?分类号.*")


def to_paper(text: str) -> Paper:
    lines = [" ".join(line.split()) for line in text.strip().split("\n")]
    listed = [at for at, line in enumerate(lines) if at and _REFERENCES.match(line)]
    opening = lines[: min(listed[-1] if listed else len(lines), _FRONT_LINES)]
    title, rest = _title(opening)
    byline = list(takewhile(lambda line: not _is_heading(line) and not front.is_prose(line), rest))
    abstract = _section(rest, _ABSTRACT) or _section(["Abstract", *front.after(rest)], _ABSTRACT)
    keywords = _keywords(_section(rest, _KEYWORDS))
    return Paper(
        title=_without_marks(title).strip(" *∗†"),
        abstract=_without_marks(unwrap(abstract))[:_LONGEST_ABSTRACT],
        keywords=values.unique(term.strip(" .。") for term in keywords),
        authors=front.authors(byline),
        references=reference_list.entries(
            _section(lines[listed[-1] :], _REFERENCES) if listed else []
        ),
    )


def _title(lines: list[str]) -> tuple[str, list[str]]:
    """The title, and the lines after it."""
    before = list(takewhile(lambda line: not _ABSTRACT.match(line), lines[:20]))
    for at, line in enumerate(before):
        if label := _TITLE.match(line):
            return _wrapped_title([label[1].strip(), *lines[at + 1 :]], labelled=True)
    start = next((at for at, line in enumerate(before) if line and not _MASTHEAD.match(line)), None)
    return ("", lines) if start is None else _wrapped_title(lines[start:], labelled=False)


def _wrapped_title(lines: list[str], *, labelled: bool) -> tuple[str, list[str]]:
    start = next((at for at, line in enumerate(lines) if line), 0)
    if _is_heading(lines[start]) and (start or not labelled):
        return "", lines
    block = [lines[start], *takewhile(bool, lines[start + 1 : start + 5])]
    end = 1
    while end < len(block) and not _is_heading(block[end]) and not front.is_prose(block[end]):
        if front.is_byline(block[end]) and not block[end].startswith("—"):
            break
        if block[end].endswith((".", "。")) or len(unwrap(block[: end + 1])) > _LONGEST_TITLE:
            break
        end += 1
    return unwrap(block[:end]), lines[start + end :]


def _section(lines: list[str], heading: re.Pattern[str]) -> list[str]:
    """The lines from this heading to the next one."""
    for at, line in enumerate(lines):
        if found := heading.match(line):
            following = takewhile(lambda line: not _is_heading(line), lines[at + 1 :])
            return [found[1].strip(), *following]
    return []


def _is_heading(line: str) -> bool:
    return any(part.match(line) for part in (_ABSTRACT, _KEYWORDS, _REFERENCES, _BODY, _BACK))


def _keywords(lines: list[str]) -> list[str]:
    block = "\n".join(lines).strip().partition("\n\n")[0].split("\n")
    if len(block) > 1 and not re.search("[;；,，、·]", block[0]) and len(block[0].split()) < 5:
        return [line for line in block[:10] if len(line) < 60]
    end = 1
    while end < min(len(block), 3) and (
        block[end - 1].endswith(tuple(";；,，、·"))
        or (len(block[end - 1]) > 50 and block[end][:1].islower())
    ):
        end += 1
    text = _CLASSIFICATION.sub("", unwrap(block[:end]))
    terms = list(listed_terms(re.sub("[·•|]", ";", text)))
    spaced = len(terms) == 1 and is_chinese(text)
    return re.split(r"(?<![A-Za-z]) | (?![A-Za-z])", text) if spaced else terms


def _without_marks(text: str) -> str:
    return re.sub(r"\^([^^]{0,20})\^", lambda mark: mark[1] if mark[1].isalpha() else "", text)
