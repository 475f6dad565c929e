import json

import pytest

from bibsight.formats import UnrecognisedFile
from bibsight.records import Authorship, Paper, Reference
from tests.formats.fixtures import lines_rejected, only, parsed


def test_forgives_what_people_type():
    record = {
        "id": 17,
        "title": "Moths",
        "abstract": None,
        "year": "2019",
        "volume": 3,
        "doi": "https://doi.org/10.5555/ABC",
        "keywords": "dusk; light",
        "authors": [
            "Quill, Ada",
            None,
            {"name": "李灯", "affiliations": "潮汐大学", "orcid": None},
        ],
        "references": ["Wick A, 1999, WAX", "10.5555/X", "p3", {"id": 4, "text": None}],
        "shelf": "B",
    }
    assert only(json.dumps(record)) == Paper(
        id="17",
        title="Moths",
        year=2019,
        volume="3",
        doi="10.5555/abc",
        keywords=("dusk", "light"),
        authors=(Authorship("Quill, Ada"), Authorship("李灯", ("潮汐大学",))),
        references=(
            Reference("Wick A, 1999, WAX"),
            Reference(doi="10.5555/x"),
            Reference(id="p3"),
            Reference(id="4"),
        ),
    )


@pytest.mark.parametrize(
    "bad",
    [
        '{"title": "cut',
        '{"year": 2020}',
        '{"title": " "}',
        '{"title": "x", "year": 99999999999}',
        '{"title": ["x"]}',
        '{"title": "x", "deep": ' + "[" * 100_000 + "]" * 100_000 + "}",
    ],
    ids=range(6),
)
def test_a_bad_line_spoils_no_other(bad):
    file = parsed(f'{bad}\n{{"title": "One"}}\n\n{bad}\n{{"title": "Two\u2028halves"}}')
    assert [paper.title for paper in file.papers] == ["One", "Two\u2028halves"]
    assert lines_rejected(file) == [1, 4]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("document", [{"title": "One"}, [{"title": "One"}]])
def test_an_object_or_an_array_will_do(document, indent):
    assert only(json.dumps(document, indent=indent)) == Paper(title="One")


def test_a_document_that_is_cut_short_says_so():
    with pytest.raises(UnrecognisedFile, match="not valid JSON"):
        parsed(json.dumps([{"title": "One"}] * 2, indent=1)[:-9])
