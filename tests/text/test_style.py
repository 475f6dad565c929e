import pytest

from bibsight.records import Paper
from bibsight.text.style import unstyled, without_style


@pytest.mark.parametrize(
    ("styled", "plain"),
    [
        ("[目的/意义]本文研究茶叶。[方法 /过程]问卷。【结论】有效。", "研究茶叶。问卷。有效。"),
        ("〔研究目的〕文章分析茶叶,笔者认为有效。", "分析茶叶,认为有效。"),
        ("目的:了解茶叶。结果与结论：有效。", "了解茶叶。有效。"),
        ("为此本文提出方法。图1。表2。参考文献13。", "为此提出方法。"),
        ("有效。图3幅，参考文献12篇。", "有效。"),
        (
            "Purpose - Tea is studied. Design/methodology/approach - A poll.",
            "Tea is studied. A poll.",
        ),
        ("BACKGROUND: Tea. Methods and Results: It works.", "Tea. It works."),
        ("In this paper, we show it. The authors argue so.", "show it. argue so."),
        ("This article shows it. Here I agree.", "shows it. agree."),
        ("Tea works. (C) 2015 Teapot Ltd. All rights reserved.", "Tea works."),
        ("Tea works. © The Author(s) 2019.", "Tea works."),
        ("Tea works. Copyright 2003 Teapot Press", "Tea works."),
        ("Tea works. Published by Teapot Ltd.", "Tea works."),
        ("", ""),
    ],
)
def test_house_style_goes(styled, plain):
    assert without_style(styled) == plain


@pytest.mark.parametrize(
    "content",
    [
        "日本文化与文本文件的基本研究方法。",
        "学位论文的参考文献数量与该文献的被引。",
        "结果表明:区间[0,1]内有效[1]。",
        "Copyright law changed, as did (a) tea, (b) coffee and (c) 2010 prices.",
        "Papers published by women count the authors of each article.",
        "World War I ended. Results vary by method: we see some work.",
    ],
)
def test_content_stays(content):
    assert without_style(content) == content


def test_a_title_is_left_alone():
    paper = Paper(title="This paper", abstract="The authors vote.")
    assert unstyled(paper) == Paper(title="This paper", abstract="vote.")


def test_a_chinese_paper_loses_its_translated_keywords():
    paper = Paper(title="RFID与茶叶", keywords=("RFID", "茶叶", "tea"))
    assert unstyled(paper).keywords == ("RFID", "茶叶")
