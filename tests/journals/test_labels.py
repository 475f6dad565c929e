import numpy as np
import pytest
from scipy.sparse import csr_array

from bibsight.errors import NotEnoughDataError
from bibsight.journals.labels import best_threshold, choose_strategy, label, sample_averages

CITED = csr_array(np.float32([[0, 1, 3, 2, 1], [5, 1, 1, 0, 0], [0, 0, 0, 0, 0]]))
OWN = np.int32([0, 0, 4])


@pytest.mark.parametrize(
    ("strategy", "expected"),
    [
        ("own", [[0], [0], [4]]),
        ("s1", [[0, 2], [0], [4]]),
        ("s2", [[0, 2, 3], [0, 1], [4]]),
        ("s3", [[0, 2, 3], [0], [4]]),
        ("s4", [[0, 1, 2, 3, 4], [0, 1, 2], [4]]),
    ],
)
def test_each_strategy_adds_its_cited_journals(strategy, expected):
    labels = label(strategy, OWN, CITED).toarray()
    assert [np.flatnonzero(row == 1).tolist() for row in labels] == expected


def test_the_strategy_follows_the_references():
    assert choose_strategy("auto", CITED) == "s3"
    assert choose_strategy("auto", CITED[[2]]) == "own"
    with pytest.raises(NotEnoughDataError, match="come from references"):
        choose_strategy("s1", CITED[[2]])


def test_measures_are_averaged_over_papers():
    given, true = np.bool_([[1, 1, 0], [1, 0, 0]]), np.bool_([[1, 0, 0], [1, 1, 1]])
    assert sample_averages(given, true) == pytest.approx((3 / 4, 2 / 3, (2 / 3 + 1 / 2) / 2))


def test_the_threshold_separates_right_from_wrong():
    assert best_threshold(np.float32([[0.9, 0.32, 0.27]]), np.bool_([[1, 1, 0]])) == pytest.approx(
        0.3
    )
