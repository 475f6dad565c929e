"""Reading small invented exports."""

from textwrap import dedent

from bibsight.formats import parse


def parsed(text, encoding="utf-8"):
    return parse("export", dedent(text).lstrip("\n").encode(encoding))


def only(text):
    file = parsed(text)
    assert not file.rejected
    (paper,) = file.papers
    return paper


def names(paper):
    return [author.name for author in paper.authors]


def citations(paper):
    return [reference.text for reference in paper.references]


def lines_rejected(file):
    return [rejection.line for rejection in file.rejected]
