import io
import json
import zipfile

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import rc_context
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from bibsight import InputError
from bibsight.formats.citation import parse
from bibsight.formats.manuscripts import parse_manuscript, read_manuscript
from bibsight.progress import reporting_to

TITLE = "Tidal patterns in the borrowing of Imaginary Books"
ABSTRACT = "We count the loans of books that do not exist. They rise and fall with the moon."
KEYWORDS = ("library loans", "tides", "fiction")
NORTH, SOUTH = "School of Tides, North University", "South Institute of Fiction"
BYLINE = [("Ada Quill", (NORTH,)), ("Bo van Reed", (NORTH, SOUTH))]
CITED = [
    "Moss, A., & Fern, B. (2010). Loans at low water. Journal of Tides, 29(3), 1-9.",
    "Wren, C. (2012). Shelving the unwritten. Fiction Quarterly, 4, 10-19.",
]
PLAIN = f"""{TITLE}
Ada Quill1*, Bo van Reed1,2
1 {NORTH}
2 {SOUTH}

Abstract: {ABSTRACT}
Keywords: library loans; tides; fiction

1. Introduction
Books come and go.

References
{CITED[0]}
{CITED[1]}

Appendix A
More tables, as promised in 2012.
"""
WRAPPED = (
    PLAIN.replace("the borrowing", "the\nborrowing")
    .replace("not exist", "not ex-\nist")
    .replace("Journal of", "\nJournal of")
)
MARKDOWN = f"""# {TITLE}

Ada Quill^1^ and Bo van Reed<sup>1,2</sup>

^1^ {NORTH}

^2^ {SOUTH}

## Abstract

{ABSTRACT}

**Keywords:** library loans, tides, fiction

## References

- {CITED[0].replace("Journal of Tides", "*Journal of Tides*")}
- {CITED[1]}
"""
LATEX = rf"""\documentclass{{article}}
% \title{{An older title}}
\title{{Tidal patterns in the borrowing\\ of \emph{{Imaginary}} Books\thanks{{To {{no}} one.}}}}
\author[1]{{Ada Quill}} \author[1,2]{{Bo van Reed}}
\affil[1]{{{NORTH}}} \affil[2]{{{SOUTH}}}
\begin{{document}}
\begin{{abstract}} {ABSTRACT} \end{{abstract}}
\keywords{{library loans \and tides \and fiction}}
As \citep[p.~3]{{moss, wren}} show.
BIBLIOGRAPHY
\end{{document}}
"""
ITEMS = rf"""\begin{{thebibliography}}{{9}}
\bibitem[Moss(2010)]{{moss}} {CITED[0].replace("&", chr(92) + "&")}
\bibitem{{wren}} {CITED[1]}
\end{{thebibliography}}"""
CHINESE = """虚构图书借阅的潮汐规律研究*
张 三1，欧阳四海1,2
（1. 北方大学潮汐学院，北城 100000；2. 南方虚构研究所，南城 200000）
摘　要：本文统计不存在的图书的借阅量。
借阅量随月相涨落。
关键词：图书借阅　潮汐　虚构
中图分类号：G250
0 引言
正文。
参考文献：
［1］王五, 赵六. 低潮时的借阅[J]. 潮汐学报, 2010,
29(3): 1-9.
［2］钱七. 未写之书的排架[J]. 虚构季刊, 2012(4): 10-19.
作者简介：张三，教授。
"""


def word_file():
    document = docx.Document()
    document.add_paragraph("A cover line")
    document.add_paragraph(TITLE, "Title")
    for runs in (["Ada Quill", "a", ", Bo van Reed", "a,b"], ["", "a", NORTH], ["", "b", SOUTH]):
        paragraph = document.add_paragraph()
        for at, text in enumerate(runs):
            paragraph.add_run(text).font.superscript = bool(at % 2)
    document.add_table(1, 1).cell(0, 0).text = f"ABSTRACT\n{ABSTRACT}"
    for text in ("Key words: library loans, tides, fiction.", "References", *CITED):
        document.add_paragraph(text)
    document.save(file := io.BytesIO())
    return file.getvalue()


def pdf_file(text, large=(1, 2)):
    with rc_context({"pdf.fonttype": 42}), PdfPages(file := io.BytesIO()) as pages:
        figure = Figure((8, 11))
        for at, line in enumerate(text.split("\n")):
            figure.text(0.1, 0.95 - at * 0.025, line, size=16 if at in large else 9)
        pages.savefig(figure)
    return file.getvalue()


def summary(paper):
    byline = [(author.name, author.affiliations) for author in paper.authors]
    cited = [entry.text for entry in paper.references]
    return paper.title, paper.abstract, paper.keywords, byline, cited


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", PLAIN.encode),
        ("windows.TXT", lambda: PLAIN.replace("\n", "\r\n").encode("utf-16")),
        ("wrapped.txt", WRAPPED.encode),
        ("labelled", f"Title\n{PLAIN}".encode),
        ("a.md", MARKDOWN.encode),
        ("copied.md", MARKDOWN.replace(" ", "\xa0").encode),
        ("a.tex", LATEX.replace("BIBLIOGRAPHY", ITEMS).encode),
        ("a.docx", word_file),
        ("a.pdf", lambda: pdf_file(f"Journal of Drafts, volume one\n{WRAPPED}")),
    ],
)
def test_every_kind_of_file_gives_the_same_manuscript(name, content):
    assert summary(parse_manuscript(name, content())) == (TITLE, ABSTRACT, KEYWORDS, BYLINE, CITED)


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_chinese_manuscript(encoding):
    north, south = "北方大学潮汐学院，北城 100000", "南方虚构研究所，南城 200000"
    assert summary(parse_manuscript("稿件.txt", CHINESE.encode(encoding))) == (
        "虚构图书借阅的潮汐规律研究",
        "本文统计不存在的图书的借阅量。借阅量随月相涨落。",
        ("图书借阅", "潮汐", "虚构"),
        [("张三", (north,)), ("欧阳四海", (north, south))],
        [
            "王五, 赵六. 低潮时的借阅[J]. 潮汐学报, 2010, 29(3): 1-9.",
            "钱七. 未写之书的排架[J]. 虚构季刊, 2012(4): 10-19.",
        ],
    )


@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_title_and_a_paragraph_need_no_headings(between):
    paper = parse_manuscript("", f"{TITLE}{between}{ABSTRACT}".encode())
    assert summary(paper) == (TITLE, ABSTRACT, (), [], [])


def test_front_matter_and_unmarked_affiliations():
    text = f"""---
title: "{TITLE}"
author:
  - name: Ada Quill
    affiliation: {NORTH}
  - name: Bo van Reed
    affiliation: {SOUTH}
abstract: |
  {ABSTRACT}
keywords: [library loans, tides, fiction]
---
Books come and go.
"""
    byline = [("Ada Quill", (NORTH,)), ("Bo van Reed", (SOUTH,))]
    assert summary(parse_manuscript("a.md", text.encode())) == (
        TITLE,
        ABSTRACT,
        KEYWORDS,
        byline,
        [],
    )


@pytest.mark.parametrize(
    "byline",
    [
        r"""\author{\IEEEauthorblockN{1\textsuperscript{st} Ada Quill}
        \IEEEauthorblockA{\textit{North University} \\ New York \\ ada@north.example} \and
        \IEEEauthorblockN{2\textsuperscript{nd} J\"org Reed} \IEEEauthorblockA{Tide Research}}""",
        r"""\author{Ada Quill\inst{1} \and J\"org Reed\inst{2}}
        \institute{North University, New York \email{a@north.example} \and Tide Research}""",
        r"""\author[n]{Ada Quill} \affiliation[n]{organization={North University}, city={New York}}
        \author[t]{J\"org Reed} \affiliation[t]{organization={Tide Research}}""",
        r"""\author{Ada Quill} \affiliation{\institution{North University} \city{New York}}
        \author{J\"org Reed} \affiliation{\institution{Tide Research}}""",
    ],
)
def test_the_bylines_of_publishers_latex_classes(byline):
    paper = parse_manuscript("a.tex", rf"\title{{Summary: ``tides''}} {byline}".encode())
    assert paper.title == "Summary: “tides”"
    assert summary(paper)[3] == [
        ("Ada Quill", ("North University, New York",)),
        ("Jörg Reed", ("Tide Research",)),
    ]


@pytest.mark.parametrize(
    "entry",
    [
        'Moss, A. and Fern, B. (2010), "Low water", Tide Notes, Vol. 29 No. 3, pp. 7-9.',
        "Al Moss and Bo Fern. Low water. Tide Notes, 29(3):7–9, 2010.",
        "A. J. Moss, B. Fern, and C. Wren. Low water. Tide Notes, 29:7–9, May 2010.",
        "Al Moss. 2010. Low water. Tide Notes 29, 3 (2010), 7–9.",
    ],
)
def test_the_styles_that_manuscripts_cite_in_can_be_linked(entry):
    [cited] = parse_manuscript("", f"{TITLE}\n\nReferences\n[1] {entry}".encode()).references
    assert parse(cited.text)[:6] == ("Moss, A", "2010", "Low water", "Tide Notes", "29", "7")


def test_word_endnotes_are_references():
    document = docx.Document()
    document.add_paragraph(TITLE)
    notes = f"<w:endnotes {nsdecls('w')}><w:p><w:r><w:t>{CITED[1]}</w:t></w:r></w:p></w:endnotes>"
    part = Part(PackURI("/word/endnotes.xml"), CONTENT_TYPE.WML_ENDNOTES, notes.encode())
    document.part.relate_to(part, RELATIONSHIP_TYPE.ENDNOTES)
    document.save(file := io.BytesIO())
    assert summary(parse_manuscript("a.docx", file.getvalue())) == (TITLE, "", (), [], CITED[1:])


def test_degrees_remarks_and_places_are_not_authors():
    text = f"{TITLE}\nAda Quill, PhD\n{NORTH}\nNew York\nCorresponding Author\n\nAbstract: Tides."
    assert summary(parse_manuscript("", text.encode()))[3] == [
        ("Ada Quill", (f"{NORTH}, New York",))
    ]


def test_a_chinese_subtitle_and_an_abstract_of_one_sentence():
    paper = parse_manuscript("", "借阅的潮汐\n——以北方大学为例\n本文调查了三十所图书馆。".encode())
    assert (paper.title, paper.abstract) == (
        "借阅的潮汐——以北方大学为例",
        "本文调查了三十所图书馆。",
    )


def test_latex_takes_the_cited_entries_of_the_bib_file_beside_it(tmp_path):
    (tmp_path / "a.tex").write_text(LATEX.replace("BIBLIOGRAPHY", r"\bibliography{refs}"), "utf-8")
    (tmp_path / "refs.bib").write_text(
        "@article{moss, author={Moss, Al and Fern, B.}, title={Loans at low water}, year=2010,\n"
        "  journal={Journal of Tides}, volume=29, pages={1--9}, doi={10.5555/moss}}\n"
        "@book{unused, title={Never cited}, year=1999}\n",
        "utf-8",
    )
    [entry] = read_manuscript(tmp_path / "a.tex").references
    assert parse(entry.text) == (
        *("Moss, A", "2010", "Loans at low water", "Journal of Tides", "29", "1"),
        ("10.5555/moss",),
    )


def test_latex_falls_back_on_its_bbl_file_and_says_when_there_is_none(tmp_path):
    notes = []
    listener = type("Notes", (), {"note": staticmethod(notes.append)})
    (tmp_path / "a.tex").write_text(LATEX.replace("BIBLIOGRAPHY", r"\bibliography{refs}"), "utf-8")
    with reporting_to(listener):
        assert read_manuscript(tmp_path / "a.tex").references == ()
    assert "not found beside it" in notes[0]
    (tmp_path / "a.bbl").write_text(ITEMS, "utf-8")
    assert summary(read_manuscript(tmp_path / "a.tex"))[4] == CITED


def test_latex_reads_inputs_from_its_own_folder_only(tmp_path):
    (tmp_path / "paper").mkdir()
    (tmp_path / "outside.tex").write_text(r"\keywords{private}", "utf-8")
    (tmp_path / "paper/inside.tex").write_text(r"\abstract{Shared.}", "utf-8")
    (tmp_path / "paper/a.tex").write_text(r"\title{Tides}\input{inside}\input{../outside}", "utf-8")
    assert summary(read_manuscript(tmp_path / "paper/a.tex")) == ("Tides", "Shared.", (), [], [])


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", json.dumps({"title": TITLE, "year": 2020})),
        ("a.txt", f"TY  - JOUR\nTI  - {TITLE}\nPY  - 2020\nER  - \n"),
    ],
)
def test_one_record_of_an_export_is_a_manuscript(name, text):
    paper = parse_manuscript(name, text.encode())
    assert (paper.title, paper.year) == (TITLE, 2020)


def swollen_word_file():
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=9
    ) as packed:
        packed.writestr("word/document.xml", bytes(130 * 2**20))
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", lambda: b'{"title": "One"}\n{"title": "Two"}\n', "2 readable records"),
        ("a.txt", lambda: b" \n", "No title"),
        ("a.txt", lambda: b"Abstract: only this.", "No title"),
        ("a.txt", lambda: b"word " * 700_000, "over 3,000,000 characters"),
        ("a.doc", lambda: b"\xd0\xcf\x11\xe0", "as docx or PDF"),
        ("a.docx", lambda: b"PK\3\4 cut short", "Save it again"),
        ("a.docx", swollen_word_file, "times its size"),
        ("a.pdf", lambda: b"%PDF-1.4 cut short", "cannot be read as a PDF"),
        ("a.pdf", lambda: pdf_file(""), "no text layer"),
    ],
)
def test_what_cannot_be_read_says_why(name, content, message):
    with pytest.raises(InputError, match=message):
        parse_manuscript(name, content())


@given(st.lists(st.sampled_from((PLAIN + CHINESE + LATEX + MARKDOWN).split("\n"))))
def test_any_order_of_lines_is_read_or_refused(lines):
    try:
        title = parse_manuscript("a.txt", "\n".join(lines).encode()).title
    except InputError as error:
        title = str(error)
    assert title


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (TITLE, f"Article type: Research Article\n{TITLE}"),
        ("Appendix A", "Table 1\nReference\nMoss 2010\nA study of loans"),
        ("Appendix A", "References\nWe thank a reviewer for this point.\nAppendix A"),
        ("Appendix A", "Author Biographies"),
    ],
)
def test_what_surrounds_the_parts_changes_nothing(old, new):
    paper = parse_manuscript("a.txt", PLAIN.replace(old, new).encode())
    assert summary(paper) == (TITLE, ABSTRACT, KEYWORDS, BYLINE, CITED)


@pytest.mark.parametrize(
    ("text", "abstract"),
    [
        ("Loans rise.\nBackground\nBooks come.", "Loans rise."),
        ("Loans rise.\n1. Theory and hypotheses\nBooks come.", "Loans rise."),
        ("Loans rise.\n1 million\nare counted.", "Loans rise. 1 million are counted."),
        ("We list\nkeywords. They rise.", "We list keywords. They rise."),
        ("借阅增加。\n一、问题的提出\n正文。", "借阅增加。"),
        (
            "Introduction\nLoans rise.\nMethods\nWe count.\nIntroduction\nBooks come.",
            "Introduction: Loans rise. Methods: We count.",
        ),
    ],
)
def test_an_abstract_ends_where_the_body_begins(text, abstract):
    assert parse_manuscript("a.txt", f"{TITLE}\nAbstract\n{text}".encode()).abstract == abstract


@pytest.mark.parametrize("layout", ["{number} {line}", "{line} {number}"])
def test_a_pdfs_line_numbers_are_no_text(layout):
    lines = enumerate(filter(None, WRAPPED.split("\n")), 1)
    numbered = "\n".join(layout.format(number=number, line=line) for number, line in lines)
    paper = parse_manuscript("a.pdf", pdf_file(numbered, large=()))
    assert summary(paper)[:3] == (TITLE, ABSTRACT, KEYWORDS)
    assert [entry.text for entry in paper.references] == CITED


def test_a_subtitle_and_companies_are_no_authors():
    lines = ["Tides:", "Two Libraries", "Ada Quill", "ETH Zurich", "Bo Reed", "Lakeside Tech"]
    paper = parse_manuscript("a.txt", "\n\n".join([*lines, f"Abstract: {ABSTRACT}"]).encode())
    assert paper.title == "Tides: Two Libraries"
    assert summary(paper)[3] == [("Ada Quill", ("ETH Zurich",)), ("Bo Reed", ("Lakeside Tech",))]
