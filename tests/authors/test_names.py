import pytest
from hypothesis import given
from hypothesis import strategies as st

from bibsight.authors.names import Fit, fit, other_readings, parse


@pytest.mark.parametrize(
    "spellings",
    [
        [
            "Qin, Junping",
            "Qin, Jun-Ping",
            "QIN, JUN PING",
            "Junping Qin",
            "Qin Junping",
            "Junping, Qin",
            "QIN Junping",
            "秦均平",
        ],
        ["Wang, Wei", "Wang Wei", "Wei Wang", "王伟", "王偉", "王 伟", "王伟(译)"],
        ["Lü, Wei", "Lv, Wei", "Lyu, Wei", "Lu, Wei", "吕薇"],
        ["Zeng, Changjiang", "曾長江"],
        ["Shan, Qian", "单乾"],
        ["Ouyang, Hong", "Ou-Yang, Hong", "Hong Ouyang", "欧阳红"],
        ["van Dorn, Anton", "Anton van Dorn", "Dorn, Anton van", "VANDORN, ANTON"],
        ["Grönke, Jürgen", "Groenke, Juergen", "Gronke, Jurgen", "Dr. Jürgen Grönke"],
        ["Park, Han Woo", "Park, Han-Woo", "Park, Hanwoo"],
        ["Stone, John", "Stone, John, Jr.", "John A. Stone"],
    ],
)
def test_spellings_of_one_name_fit_fully(spellings):
    assert {fit(parse(a), parse(b)) for a in spellings for b in spellings} == {Fit.FULL}


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        ("Qin, JP", "秦均平", Fit.INITIALS),
        ("Qin JP", "Qin, Junping", Fit.INITIALS),
        ("STONE, JA", "Stone, John", Fit.INITIALS),
        ("J. Stone", "Stone, John A.", Fit.INITIALS),
        ("Stone, Mike", "Stone, Michael", Fit.ALIKE),
        ("Stone, Chris", "Stone, Christopher", Fit.ALIKE),
        ("Stone, JB", "Stone, John A.", Fit.NONE),
        ("Stone, John", "Stone, James", Fit.NONE),
        ("STONE, IAN", "Stone, Irene A. N.", Fit.NONE),
        ("Wang, WJ", "Wang, Wei", Fit.NONE),
        ("Wang, Wen", "Wang, Wenjie", Fit.NONE),
        ("Kim, Jin-Hwa", "Kim, Jinseok", Fit.NONE),
        ("王伟", "王薇", Fit.NONE),
    ],
)
def test_fit(a, b, expected):
    assert fit(parse(a), parse(b)) == fit(parse(b), parse(a)) == expected


@pytest.mark.parametrize(
    ("text", "other"),
    [("覃明", "Tan, Ming"), ("Yang, Li", "Li, Yang"), ("de Mora-Anton, Felix", "Mora, Felix")],
)
def test_other_readings(text, other):
    assert parse(other).short in {name.short for name in other_readings(parse(text), text)}


@given(st.text() | st.text("Aa ,.-王()Jrvn"))
def test_any_text_is_a_name_that_fits_itself(text):
    assert fit(parse(text), parse(text))
    assert parse(text) not in other_readings(parse(text), text)
