"""CNKI's own layouts, and the notices that Chinese databases list as articles."""

import re

from msgspec.structs import replace

from bibsight.formats import values
from bibsight.formats.source import Source
from bibsight.formats.syntax.tagged import Layout
from bibsight.records import Paper

CUSTOM_LAYOUT = Layout(
    mark=r"(?:SrcDatabase|Title)-[一-鿿]+[:：]",
    tag=r"([A-Za-z]+)-[一-鿿A-Z][一-鿿A-Z/]{0,11}[:：]",
    first="srcdatabase",
    title="title",
)

CUSTOM = Source(
    "cnki",
    {
        "title": "Title",
        "abstract": "Summary",
        "keywords": "Keyword",
        "journal": "Source",
        "issns": "ISSN",
        "year": "Year|PubTime",
        "volume": "Volume|Roll",
        "issue": "Period",
        "pages": "PageCount|Page",
        "doi": "DOI",
        "url": "URL",
        "kind": "SrcDatabase",
        "authors": "Author",
        "affiliations": "Organ",
    },
)

NOTEFIRST = Source(
    "notefirst",
    {
        "title": "PrimaryTitle/Title",
        "abstract": "Abstracts/Abstract",
        "keywords": "Keywords/Keyword",
        "journal": "Medium/Media",
        "issns": "Bibliography/Code|Bibliography/ISSN",
        "year": "Bibliography/Year|Bibliography/Date",
        "volume": "Bibliography/Volume",
        "issue": "Bibliography/Issue",
        "pages": "Bibliography/PageScope",
        "doi": "Bibliography/DOI",
        "url": "Bibliography/Url",
        "kind": "Bibliography/Type",
        "authors": "Info/FullName",
        "affiliations": "Info/Organization",
    },
)

# Anchored, since papers are also written about catalogues (目录), indexes and statements.
_NOTICE_TITLE = re.compile(
    r"(?:启[事示]|征稿|征文|征订|稿约|通知|公告|总目[录次]|总索引|[稿者]须知|[稿题]指南|[征投]稿简则"
    r"|召开|举行|举办|[开闭]幕|寄语|献词|贺[词辞信]|更正|勘误|[稿权重刊]声明|专家名单)"
    r"(?:[(（][^()（）]{0,20}[)）])?$"
    r"|^(?:卷首语?|刊首语|编者按|编者的话|编后[语记]?|主持人[导按]?语|目[录次]|致谢|声明|序言?|简讯)"
    r"(?:$|[:：—\s])|欢迎订阅"
)
_EDITORIAL_OFFICE = re.compile(r"本刊\w{0,4}|\w{0,20}编辑部")


def mark_notices(papers: list[Paper], *, authorless: bool) -> list[Paper]:
    """Retype the Chinese "articles" that are calls for papers, contents pages or news.

    `authorless` says that a missing author is evidence too: that the export has authors.
    """
    return [replace(p, kind="notice") if _is_notice(p, authorless) else p for p in papers]


def _is_notice(paper: Paper, authorless: bool) -> bool:
    if paper.kind not in ("", "article") or not values.HAN.search(paper.title + paper.journal):
        return False
    if _NOTICE_TITLE.search(paper.title):
        return True
    if not paper.authors:
        return authorless
    return all(_EDITORIAL_OFFICE.fullmatch(author.name) for author in paper.authors)
