import numpy as np
import pytest
from scipy.sparse import csr_array

from bibsight.neural import seeded
from bibsight.neural.graphs import GCN, Graph, normalised_adjacency

# 0 and 2 link to 1; 3 stands alone.
LINKS = csr_array(([1.0, 1.0], ([0, 2], [1, 1])), shape=(4, 4))


def test_adjacency_has_self_loops_and_is_normalised_symmetrically():
    side = 6**-0.5
    expected = [[1 / 2, side, 0, 0], [side, 1 / 3, side, 0], [0, side, 1 / 2, 0], [0, 0, 0, 1]]
    assert normalised_adjacency(LINKS).toarray() == pytest.approx(np.array(expected))


@pytest.mark.parametrize("kind", [np.asarray, csr_array])
def test_some_nodes_get_the_rows_that_the_dense_formula_gives_them(kind):
    features = np.random.default_rng(0).normal(size=(4, 3)).astype(np.float32)
    with seeded(0):
        network = GCN(3, 5, 2)
    w1, b1, w2, b2 = (weight.detach().numpy() for weight in network.parameters())
    a = normalised_adjacency(LINKS).toarray()
    expected = a @ np.maximum(a @ features @ w1.T + b1, 0) @ w2.T + b2

    graph, some = Graph(LINKS, kind(features)), np.array([3, 0])
    assert network(graph).detach().numpy() == pytest.approx(expected, abs=1e-6)
    assert network(graph, some).detach().numpy() == pytest.approx(expected[some], abs=1e-6)
