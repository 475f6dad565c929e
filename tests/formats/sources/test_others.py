import json

import pytest

from bibsight.records import Authorship, Paper, Reference
from tests.formats.fixtures import citations, lines_rejected, names, only, parsed

SAME = {
    "ris": """
        TY  - JOUR
        ID  - 7
        TI  - Möths & lanterns
        AU  - van Quill, Ada
        T2  - Lantern Review
        DA  - 2020///
        SP  - 10
        EP  - 19
        DO  - https://dx.doi.org/10.5555/A_1
        ER  -""",
    "bibtex": r"""
        % my library
        @string{lr = "Lantern"}
        @Article{quill2020,
          title = "M{\"o}ths \& {{lanterns}}", author = {van Quill, Ada and others},
          journal = lr # { Review}, year = 2020, month = dec, pages = {10--19}, doi = {10.5555/a_1}
        }""",
    "endnote": """
        %0 Journal Article
        %T Möths & lanterns
        %A van Quill, Ada
        %J Lantern Review
        %D 2020
        %P 10–19
        %U https://doi.org/10.5555/a_1""",
    "endnote-xml": """
        <xml><records><record><rec-number>7</rec-number><ref-type name="Journal Article"/>
        <contributors><authors><author><style>van Quill, Ada</style></author></authors>
        <secondary-authors><author>Editor, Ed</author></secondary-authors></contributors>
        <titles><title><style>Möths </style><style>&amp; lanterns</style></title>
        <secondary-title>Lantern Review</secondary-title></titles><pages>10-9</pages>
        <dates><year>2020</year></dates>
        <electronic-resource-num>10.5555/a_1</electronic-resource-num></record></records></xml>""",
    "csl-json": json.dumps(
        [
            {
                "id": "quill2020",
                "type": "article-journal",
                "title": "<i>Möths</i> &amp; lanterns",
                "author": [{"family": "Quill", "non-dropping-particle": "van", "given": "Ada"}],
                "container-title": "Lantern Review",
                "issued": {"date-parts": [[2020, 1]]},
                "page": "10-19",
                "DOI": "10.5555/a_1",
            }
        ]
    ),
    "spreadsheet-csv": """
        我的论文;;

        序号;论文题目;作者;期刊名称;发表时间;页码;文献类型;doi
        1;Möths & lanterns;van Quill, Ada;Lantern Review;2020年3月;10-19;期刊论文;10.5555/a_1
        ;;;""",
}


@pytest.mark.parametrize("format", SAME)
def test_the_same_paper_from_each_program(format):
    file = parsed(SAME[format])
    (paper,) = file.papers
    assert file.format == format
    assert paper == Paper(
        title="Möths & lanterns",
        authors=(Authorship("van Quill, Ada"),),
        journal="Lantern Review",
        year=2020,
        first_page="10",
        last_page="19",
        doi="10.5555/a_1",
        kind="article",
        url=paper.url,
    )


def test_a_broken_bibtex_entry_spoils_no_other():
    file = parsed("@book{a, title={One}}\n@book{b, title={Two,\n@book{c, title={Three \\href}}")
    assert ([p.title[:3] for p in file.papers], lines_rejected(file)) == (["One", "Thr"], [2])


def test_medline_ties_details_to_the_name_above():
    paper = only("""
        PMID- 42
        TI  - Moths and
              lanterns.
        LID - S1 [pii]
        LID - 10.5555/A [doi]
        FAU - Quill, Ada
        AU  - Quill A
        FAU - Moss, Bram
        AU  - Moss B
        AUID- ORCID: 0000-0001-0000-0001
        AD  - Tide U,
              Ames. Electronic address: bm@tide.example.
        PT  - Journal Article
        PT  - Review
        MH  - *Moths/physiology
        DP  - 2020 Feb""")
    assert paper == Paper(
        title="Moths and lanterns.",
        doi="10.5555/a",
        authors=(
            Authorship("Quill, Ada"),
            Authorship("Moss, Bram", ("Tide U, Ames",), "0000-0001-0000-0001", "bm@tide.example"),
        ),
        kind="review",
        subjects=("Moths/physiology",),
        year=2020,
        source_ids=("PMID:42",),
    )


def test_pubmed_csv():
    paper = only("""
        PMID,Title,Authors,Citation,Journal/Book
        42,Moths,"van Quill AB, Moss B Jr.",Lantern Rev. 2020 Feb;63(2):10-9. doi: x.,Lantern""")
    assert names(paper) == ["van Quill, AB", "Moss, B, Jr"]
    assert (paper.volume, paper.issue, paper.last_page) == ("63", "2", "19")


def test_ovid_names_the_owner_of_each_detail_and_has_references():
    paper = only("""
        1.
        TY  - JOUR
        T1  - Moths
        A1  - Quill, Ada
        A1  - Moss, Bram
        AI  - Moss, Bram; ORCID: https://orcid.org/0000-0001-0000-0001
        AD  - Moss, Bram: Tide U, Ames
        AD  - Moss, Bram, bm@tide.example
        M1  - Wick, A. (1999). Wax; a history. Lantern Review, 1, 2-9
        ER  -
        Link to the full text: http://example.org""")
    assert paper.authors[1] == Authorship(
        "Moss, Bram", ("Tide U, Ames",), "0000-0001-0000-0001", "bm@tide.example"
    )
    assert citations(paper) == ["Wick, A. (1999). Wax; a history. Lantern Review, 1, 2-9"]


def test_ris_from_openalex_and_web_of_science():
    first, second = parsed("""
        TY  - JOUR
        TI  - One
        AU  - Quill, Ada
        AU  - Moss, Bram
        C1  - Tide U
        ER  -
        TY  - JOUR
        TI  - Two
        KW  - LED
        KW  - moths
        KW  - DUSK
        AN  - WOS:000000000000001
        N1  - Times Cited in Web of Science Core Collection:  3
        Total Times Cited:  5
        ER  -""").papers
    assert [author.affiliations for author in first.authors] == [(), ("Tide U",)]
    assert (second.keywords, second.subjects) == (("LED", "moths"), ("DUSK",))
    assert (second.source_ids, second.times_cited) == (("WOS:000000000000001",), {"wos": 3})


def test_a_repeated_title_is_the_second_language():
    paper = only("TY  - JOUR\nTI  - 灯笼\nTI  - Lanterns\nER  -")
    assert (paper.title, paper.other_title) == ("灯笼", "Lanterns")


@pytest.mark.parametrize("number", ["2019", "2019.0", "２０１９", "2,019", "2 019", "2.019E+03"])
def test_numbers_as_spreadsheets_print_them_above_a_total(number):
    paper = only(f"id;title;year;citations\nm1;Moths\0;{number};{number}\n;Total;;7")
    assert paper == Paper(title="Moths", year=2019, times_cited={"other": 2019}, source_ids=("m1",))


@pytest.mark.parametrize("header", ["Staff ID,Name,Title", "工号,姓名,TITLE", "No,Last_Name,Title"])
def test_job_titles_are_not_papers(header):
    file = parsed(f"{header}\n1,Quill,Professor\n2,Moss,Lecturer")
    assert (file.papers, lines_rejected(file)) == ([], [1])


@pytest.mark.parametrize(
    "header", ["Name,Article Title,No", "Name,Title,Year", "姓名,论文题目,序号"]
)
def test_papers_listed_by_person_are_papers(header):
    assert only(f"{header}\nQuill,Moths,2020").title == "Moths"


def test_lens_and_zotero_tables():
    lens = only("""
        Lens ID,Title,Author/s,References,Citing Works Count
        000-000-000-000-001,Moths,null Quill; Bram Moss,000-000-000-000-00X,2""")
    assert (names(lens), lens.times_cited) == (["Quill", "Bram Moss"], {"lens": 2})
    assert lens.source_ids == ("LENS:000-000-000-000-001",)
    assert lens.references == (Reference(id="LENS:000-000-000-000-00X"),)
    zotero = only('Key,Item Type,Title,Author\nAB12,bookSection,Moths,"Paz Luna, Ada Maria"')
    assert (names(zotero), zotero.kind) == (["Paz Luna, Ada Maria"], "chapter")
    assert zotero.source_ids == ("ZOTERO:AB12",)


def test_arxiv():
    paper = only("""
        <feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">
        <title>Query</title><entry><id>http://arxiv.org/abs/2202.00001v3</id><title>Moths</title>
        <published>2022-02-24T15:05:19Z</published><category term="cs.DL"/>
        <author><name>Ada Quill</name><arxiv:affiliation>Tide U</arxiv:affiliation></author>
        </entry></feed>""")
    assert (paper.source_ids, paper.year, paper.kind) == (("ARXIV:2202.00001",), 2022, "preprint")
    assert (paper.subjects, paper.authors) == (("cs.DL",), (Authorship("Ada Quill", ("Tide U",)),))


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Quill, Ada", ["Quill, Ada"]),
        ("Ada Quill, Bram Moss and Dao Lin", ["Ada Quill", "Bram Moss", "Dao Lin"]),
        ("Quill, A., Moss, B. C., & Lin, D.", ["Quill, A.", "Moss, B. C.", "Lin, D."]),
        ("Quill, Ada and dos Rios, Bram Jo", ["Quill, Ada", "dos Rios, Bram Jo"]),
        ("Quill, Ada, Jr.", ["Quill, Ada, Jr."]),
        ("李灯，王蛾、赵烛", ["李灯", "王蛾", "赵烛"]),
        ("李灯 王蛾", ["李灯", "王蛾"]),
        ("李 灯", ["李 灯"]),
    ],
)
def test_authors_as_people_type_them(cell, expected):
    assert names(only(f"title\tauthors\nMoths\t{cell}")) == expected
