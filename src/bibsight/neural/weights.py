"""A network's weights as the plain arrays that a saved state holds."""

import torch
from torch import nn

from bibsight.methods import State


def weights_of(network: nn.Module) -> State:
    return {name: value.detach().cpu().numpy() for name, value in network.state_dict().items()}


def load_weights(network: nn.Module, weights: State) -> None:
    network.load_state_dict({name: torch.tensor(value) for name, value in weights.items()})
