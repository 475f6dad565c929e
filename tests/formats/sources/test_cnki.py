import pytest

from bibsight.records import Authorship, Paper, Reference
from tests.formats.fixtures import lines_rejected, only, parsed

PAPER = Paper(
    title="灯笼与飞蛾的研究",
    abstract="本文研究灯笼。 飞蛾趋光。",
    keywords=("灯笼", "飞蛾"),
    journal="灯具学报",
    year=2020,
    issue="2",
    first_page="10",
    last_page="19",
    kind="article",
    authors=(Authorship("李灯"), Authorship("王蛾")),
    affiliations=("潮汐大学", "珊瑚学院"),
)
VALUES = (PAPER.title, "李灯;王蛾;", "潮汐大学;珊瑚学院;", "灯具学报", "灯笼;;飞蛾")
VALUES += ("本文研究灯笼。\n\n飞蛾趋光。", "2020", "02", "10-19+87")
COLUMNS = ["Title-题名", "Author-作者", "Organ-单位", "Source-文献来源", "Keyword-关键词"]
COLUMNS += ["Summary-摘要", "Year-年", "Period-期", "PageCount-页码"]
NOTEEXPRESS = ["Title", "Author", "Author Address", "Journal", "Keywords", "Abstract", "Year"]
NOTEEXPRESS += ["Issue", "Pages"]


def tagged(first, tags):
    return "\n".join([first, *(f"{tag} {v}" for tag, v in zip(tags, VALUES, strict=True)), "\n"])


def notefirst(*values):
    return """<Bibliography><Type>JournalArticle</Type>
<PrimaryTitle><Title Lang="zh-CHS"><![CDATA[{}]]></Title></PrimaryTitle>
<Authors><Author><Info><FullName>{}</FullName><Organization>{}</Organization></Info></Author>
</Authors><Medium><Media>{}</Media></Medium><Keywords><Keyword>{}</Keyword></Keywords>
<Abstracts><Abstract> <![CDATA[{}]]> </Abstract></Abstracts>
<Year>{}</Year><Issue>{}</Issue><PageScope>{}</PageScope></Bibliography>\n""".format(*values)


def table(*rows):
    body = "".join("<tr><td>" + "</td><td style='x'>".join(row) + "</td></tr>" for row in rows)
    return f"<html><body><table>{body}</table></body></html>"


EXPORTS = {
    "refworks": tagged(
        "RT Journal Article", ["T1", "A1", "AD", "JF", "K1", "AB", "YR", "IS", "OP"]
    ),
    "endnote": tagged("%0 Journal Article", [f"%{tag}" for tag in "TA+JKXDNP"]),
    "noteexpress": tagged("{Reference Type}: Journal Article", [f"{{{t}}}:" for t in NOTEEXPRESS]),
    "cnki-text": tagged("SrcDatabase-来源库: CJFD2020", [f"{tag}:" for tag in COLUMNS]),
    "notefirst-xml": f"<Bibliographies>{notefirst(*VALUES)}</Bibliographies>",
    "cnki-html": table(["SrcDatabase-来源库", *COLUMNS], ["期刊", *VALUES]),
}


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize("format", EXPORTS)
def test_every_layout_gives_the_same_paper(format, encoding):
    file = parsed(EXPORTS[format] + "导出完毕\n" + EXPORTS[format], encoding)
    assert (file.format, file.papers, file.rejected) == (format, [PAPER, PAPER], [])


def test_the_database_may_come_last_in_a_record():
    file = parsed("DataType: 1\nTitle-题名: 灯\nSrcDatabase-来源数据库: 博士\n\n" * 2)
    assert (file.papers, file.rejected) == ([Paper(title="灯", kind="thesis")] * 2, [])


def test_headers_recur_with_other_columns():
    file = parsed(
        table(
            ["SrcDatabase-来源库", "Title-题名", "Author-作者", "Source-文献来源"],
            ["博士", "灯 a<b & c", "李灯", "潮汐大学"],
            ["Title-书名", "Year-年", "Author-作者"],
            ["Moths", "2019", "Ada Quill;Bram Moss"],
        )
    )
    assert file.papers == [
        Paper(title="灯 a<b & c", kind="thesis", authors=(Authorship("李灯"),)),
        Paper(title="Moths", year=2019, authors=(Authorship("Ada Quill"), Authorship("Bram Moss"))),
    ]


def test_the_sound_records_of_malformed_xml_come_in():
    sound = notefirst(*VALUES)
    broken = sound.replace("]]> </Abstract> ", "").replace("</Abstracts>", "")
    file = parsed(f"<Bibliographies>\n{sound}{broken}{sound}{sound[:200]}")
    assert (file.papers, lines_rejected(file)) == ([PAPER, PAPER], [10, 26])


@pytest.mark.parametrize(
    ("title", "authors", "abstract", "kind"),
    [
        ("《灯具学报》征稿启事", "李灯", "<正>本刊欢迎来稿", "notice"),
        ("2020年总目录", "李灯", "", "notice"),
        ("灯具新品", "", "<正>近日", "notice"),
        ("灯具新品", "本刊讯;", "<正>近日", "notice"),
        ("灯笼制作的实践与启示", "李灯", "<正>近日", "article"),
        ("试论灯具目录", "李灯", "", "article"),
    ],
)
def test_notices_are_kept_and_opening_text_is_no_abstract(title, authors, abstract, kind):
    record = notefirst(title, authors, *VALUES[2:5], abstract, *VALUES[6:])
    paper = only(f"<Bibliographies>{record}</Bibliographies>")
    assert (paper.kind, paper.abstract) == (kind, "")


@pytest.mark.parametrize(
    "text",
    [
        '{"title": "有作者", "authors": ["李灯"]}\n{"title": "灯具新品"}',
        "题名,作者\n有作者,李灯\n灯具新品,",
        "TY  - JOUR\nTI  - One\nAU  - Quill, A\nER  -\nTY  - JOUR\nTI  - Two\nER  -",
        "Title-题名: 导出时未选作者",
    ],
)
def test_elsewhere_a_missing_author_makes_no_notice(text):
    assert parsed(text).papers[-1].kind != "notice"


def test_wanfang_has_both_languages_and_an_address_for_each_author():
    paper = only("""
        {Reference Type}: Journal Article
        {Title}: 灯笼
        {Translated Title}: Lanterns
        {Author}: 李灯
        {Author}: 王蛾
        {Translated Author}: Deng LI
        {Translated Author}: E WANG
        {Author Address}: 潮汐大学
        {Author Address}: 潮汐大学""")
    assert paper.other_title == "Lanterns"
    assert paper.authors[1] == Authorship("王蛾", ("潮汐大学",), other_name="E WANG")


@pytest.mark.parametrize(("printed", "issue"), [("040", "4"), ("100", "10"), ("10", "10")])
def test_cssci(printed, issue):
    paper = only(f"""
        数字文献处理系统 版本：2.1

        【来源篇名】灯笼
        【英文篇名】Lanterns
        【来源作者】李灯/王蛾
        【期    刊】灯具学报
        【机构名称】[李灯]潮汐大学.光学系/[王蛾]珊瑚学院.
        【年代卷期】2020,38({printed}):10-19,87
        【关 键 词】灯笼/飞蛾
        【参考文献】
        1.赵烛.蜡烛史.灯具学报.2015.29(2)
        2.2019年灯具报告
        -----------------------------------------------------------------------
        """)
    assert paper == Paper(
        title="灯笼",
        other_title="Lanterns",
        authors=(Authorship("李灯", ("潮汐大学光学系",)), Authorship("王蛾", ("珊瑚学院",))),
        journal="灯具学报",
        year=2020,
        volume="38",
        issue=issue,
        first_page="10",
        last_page="19",
        keywords=("灯笼", "飞蛾"),
        kind="article",
        references=(Reference("赵烛.蜡烛史.灯具学报.2015.29(2)"), Reference("2019年灯具报告")),
    )
