import csv
import io

import pytest

from bibsight.records import Authorship
from tests.formats.fixtures import citations, names, only, parsed


def row(**cells):
    out = io.StringIO()
    cells = {"Title": "Moths", "EID": "2-s2.0-1"} | cells
    csv.writer(out).writerows([cells, cells.values()])
    return only(out.getvalue())


@pytest.mark.parametrize(
    ("authors", "tied", "contact"),
    [
        ("de Quill A., Moss B.C., Jr.", ("de Quill, A.", "Moss Jr., B.C."), "de Quill, A."),
        ("de Quill, A., Moss, B.C., Jr.", ("de Quill, A.", "Moss, B.C."), "de Quill, A."),
        ("de Quill A.; Moss B.C., Jr.", ("de Quill A.", "Moss B.C."), "A. de Quill"),
    ],
)
def test_every_generation_of_names_with_their_addresses(authors, tied, contact):
    paper = row(
        **{
            "Authors": authors,
            "Author(s) ID": "11;22;",
            "Affiliations": "Tide U, Ames; Optics, Tide U, Ames; Reef C, Atoll",
            "Authors with affiliations": f"{tied[0]}, Optics, Tide U, Ames, Reef C, Atoll; "
            f"{tied[1]}, Tide U, Ames",
            "Correspondence Address": f"{contact}; Tide U, Ames; email: aq@tide.example",
        }
    )
    first = {"email": "aq@tide.example", "corresponding": True, "source_id": "SCOPUS:11"}
    assert paper.authors == (
        Authorship("de Quill, A.", ("Optics, Tide U, Ames", "Reef C, Atoll"), **first),
        Authorship("Moss, B.C., Jr.", ("Tide U, Ames",), source_id="SCOPUS:22"),
    )


def test_an_author_without_initials():
    assert names(row(Authors="Surya, Moss B.")) == ["Surya", "Moss, B."]


def test_full_names_placeholders_and_an_issn_that_excel_shortened():
    cells = {"Authors": "Quill A.", "Author full names": "Quill, Ada (11)", "ISSN": "123456"}
    paper = row(**cells, Abstract="[No abstract available]", Volume="NA", **{"Cited by": ""})
    assert (names(paper), paper.issns) == (["Quill, Ada"], ("0012-3456",))
    assert (paper.abstract, paper.volume, paper.times_cited) == ("", "", {})


@pytest.mark.parametrize(
    "references",
    [
        ["Wick, A., Wax; a history (1999) Lantern Rev., 1, pp. 2-9", "van Os, B., (2001) Candles"],
        ["Wick A., Et al., Wax, Lantern Rev, 1, (1999)", "Lamp index", "Os B., Candles, (2001)"],
        ["Wick A.; Li K.-C.; Os B., Wax, Lantern Rev, (1999)", "Wick AB; de Os B, Candles, (2001)"],
    ],
)
def test_every_generation_of_references(references):
    assert citations(row(References="; ".join(references))) == references


def test_rows_with_more_or_fewer_funding_columns():
    file = parsed("""
        Title,Funding Text 1,Funding Text 2,References,EID
        One,a,b,c,"Wick, A., (1999) Wax",2-s2.0-1
        Two,a,"Os, B., (2001) Candles",2-s2.0-2""")
    assert [(citations(paper), paper.source_ids) for paper in file.papers] == [
        (["Wick, A., (1999) Wax"], ("2-s2.0-1",)),
        (["Os, B., (2001) Candles"], ("2-s2.0-2",)),
    ]


def test_ris_has_counts_and_references_in_its_notes():
    paper = only("""
        TY  - JOUR
        TI  - Moths
        UR  - https://www.scopus.com/inward/record.uri?eid=2-s2.0-1&partnerID=40
        N1  - Export Date: 05 August 2024; Cited By: 4
        N1  - References: Wick, A., (1999) Wax;
        Os, B., (2001) Candles
        DB  - Scopus
        ER  -""")
    assert (paper.source_ids, paper.times_cited) == (("2-s2.0-1",), {"scopus": 4})
    assert citations(paper) == ["Wick, A., (1999) Wax", "Os, B., (2001) Candles"]


def test_bibtex_with_a_banner_and_repeated_keys():
    entry = "@ARTICLE{O'Q 2020,\ntitle={Moths},\nnote={cited By 2},\nsource={Scopus},\n}\n"
    file = parsed(f"Scopus\nEXPORT DATE: 08 July 2023\n\n{entry}{entry}")
    assert [paper.times_cited for paper in file.papers] == [{"scopus": 2}] * 2
