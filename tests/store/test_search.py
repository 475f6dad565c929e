import pytest

from bibsight import Authorship, Paper

PAPERS = [
    Paper(title="Measuring tides", abstract="Ink is mentioned."),
    Paper(title="Ink and the tide", authors=(Authorship("Müller, Ann"),)),
    Paper(title="网络舆情的VR研究"),
    Paper(title="舆论与情报"),
]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("INK", [1, 0]),
        ("tides muller", [1]),
        ('"measuring tides"', [0]),
        ("舆情", [2]),
        ("报", [3]),
        ("网络 ｖｒ", [2]),
        ('ink OR NOT title:* "', []),
        ("?!", []),
    ],
)
def test_search(empty_library, query, expected):
    empty_library.imports.records(PAPERS)
    assert [p.title for p in empty_library.papers.search(query)] == [
        PAPERS[n].title for n in expected
    ]


def test_the_index_follows_a_merge_and_its_undoing(empty_library):
    empty_library.imports.records([Paper(title="Ink", doi="10.1/a")])
    empty_library.imports.records([Paper(title="Ink", doi="10.1/a", abstract="Sand")])
    assert len(empty_library.papers.search("sand")) == 1
    empty_library.imports.undo()
    assert (len(empty_library.papers.search("sand")), len(empty_library.papers.search("ink"))) == (
        0,
        1,
    )
