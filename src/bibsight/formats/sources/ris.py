"""RIS, as Web of Science, Ovid, OpenAlex, Zotero, EndNote, bibsight and others write it."""

import re
from itertools import takewhile

from bibsight.formats.byline import Byline
from bibsight.formats.fields import Fields, listed_byline, sequential_byline, wrapped_terms
from bibsight.formats.source import Source
from bibsight.formats.sources import scopus
from bibsight.formats.syntax.record import Record
from bibsight.formats.syntax.tagged import Layout

LAYOUT = Layout(
    mark=r"T[YI1] {1,3}-",
    tag=r"([A-Z][A-Z0-9])(?:  -| {1,3}-(?!\S))",
    first="ty",
    title="ti",
    last="er",
)


def _prepare(fields: Fields) -> None:
    # Ovid's references are under a tag that elsewhere holds a number.
    cited = [value for value in fields.get("miscellany", ()) if value.count(" ") > 2]
    fields["references"] = [*fields.get("references", ()), *cited, ""]
    names = set(fields.get("authors", ()))
    fields["affiliations"] = [_bracketed(value, names) for value in fields.get("affiliations", ())]
    if "WOS:" in fields.all("accessions"):
        # Keywords Plus follow the authors' own, in capitals.
        keywords = fields.get("keywords", [])
        own = len(keywords) - len(list(takewhile(str.isupper, reversed(keywords))))
        fields.update(keywords=keywords[:own], subjects=keywords[own:])


def _bracketed(address: str, names: set[str]) -> str:
    """Ovid starts an address with its author's name."""
    for end in re.finditer(r"[:.,] ", address[:100]):
        if address[: end.start()] in names:
            return f"[{address[: end.start()]}] {address[end.end() :]}"
    return address


def _byline(fields: Fields) -> Byline:
    """OpenAlex follows each author with C1 tags. EndNote, which numbers its records, does not."""
    tags = {tag for tag, _ in fields.pairs}
    if "c1" in tags and not tags & {"id", "ad"}:
        return sequential_byline(fields, ("au",), address="c1")
    return listed_byline(fields)


_ANY = Source(
    {
        "title": "TI|T1|CT",
        "other_title": "TT",
        "abstract": "AB|N2",
        "keywords": "KW",
        "journal": "JF|T2|JO|BT",
        "journal_abbreviations": "J2|JA|J9|JI",
        "issns": "SN",
        "year": "PY|Y1|DA",
        "volume": "VL",
        "issue": "IS",
        "pages": "SP",
        "last_page": "EP",
        "article_number": "C7",
        "doi": "DO|DI|L3",
        "url": "UR",
        "kind": "M3|TY",
        "accessions": "AN",
        "authors": "AU|A1",
        "affiliations": "AD",
        "orcids": "AI",
        "notes": "N1",
        "miscellany": "M1",
        "references": "CR",
    },
    byline=_byline,
    prepare=_prepare,
)

# bibsight's own export adds these, mostly under the tags that RIS leaves to users.
_OWN_TAGS = {
    "source_ids": "U1",
    "counts": "U2",
    "subjects": "U3",
    "corresponding": "U4",
    "other_abstract": "U5",
    "other_names": "TA",
}
_OWN = Source({**_ANY.tags, **_OWN_TAGS}, terms=wrapped_terms)


def source(record: Record) -> Source:
    for tag, value in record.pairs:
        if tag == "dp" and value.strip() == "bibsight":
            return _OWN
        if tag == "db" and value.strip() == "Scopus":
            return scopus.SOURCE
    return _ANY
