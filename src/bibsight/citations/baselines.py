"""What a forecast has to beat."""

import numpy as np

from bibsight.citations.history import Floats
from bibsight.citations.lessons import Lesson
from bibsight.citations.method import Method
from bibsight.citations.network import Network
from bibsight.methods import State


class Mean(Method):
    """Every paper gains what the training papers gained on average."""

    def learn(self, lessons: list[Lesson]) -> State:
        outcomes = np.concatenate([lesson.outcomes[lesson.training] for lesson in lessons])
        return {"mean": float(outcomes.mean())}

    def expect(self, network: Network) -> Floats:
        return np.full(len(network), self.learned["mean"], np.float32)


class Rate(Method):
    """The rate of the last three years, or of as many as the paper has had, goes on."""

    def learn(self, lessons: list[Lesson]) -> State:
        return {}

    def expect(self, network: Network) -> Floats:
        years = np.count_nonzero(network.usual[:, -3:], axis=1).clip(min=1)
        rate: Floats = network.counts[:, -3:].sum(axis=1) / years.astype(np.float32)
        return rate * network.ahead.shape[1]
