"""An encoder in 8-bit integers, quicker on a CPU than even bfloat16. It runs on CTranslate2.

The `neural` extra installs that on x86-64 Linux only: on Windows and macOS its OpenMP runtime is
known to clash with PyTorch's, which ends the process.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from tempfile import TemporaryDirectory

import ctranslate2
import numpy as np
import torch
from sentence_transformers import SentenceTransformer

_LEAST_COSINE = 0.99
_PROBES = [
    "We compare the citations of Open Access articles with those of other articles in the same "
    "journals, and find that their advantage shrinks once the authors' records are accounted for.",
    "本文比较了同一期刊中开放获取论文与其他论文的被引频次，发现在控制作者因素之后，其优势有所缩小。",
]


class Int8Encoder:
    """The model's transformer, quantised, with its own tokenizer before and pooling after."""

    def __init__(self, name: str, model: SentenceTransformer) -> None:
        self._model, self._threads = model, torch.get_num_threads()
        self._head = [deepcopy(module).float() for module in list(model)[1:]]
        with TemporaryDirectory() as folder:
            ctranslate2.converters.TransformersConverter(name).convert(folder, None, "int8", True)
            self._engine = ctranslate2.Encoder(folder, inter_threads=self._threads, intra_threads=1)
        torch.set_num_threads(self._threads)  # the engine has set the whole process to one

    def encode(self, texts: Sequence[str]) -> torch.Tensor:
        """A text to a thread: nothing is padded, and no thread waits for another."""
        limit = self._model.max_seq_length
        pieces = self._model.tokenizer(list(texts), truncation=True, max_length=limit)["input_ids"]
        with ThreadPoolExecutor(self._threads) as pool:
            states = list(pool.map(self._states, pieces))
        return torch.cat(list(map(self._pooled, states)))

    def is_faithful(self) -> bool:
        exact = self._model.encode(_PROBES, convert_to_tensor=True)
        return bool(torch.cosine_similarity(self.encode(_PROBES), exact).min() >= _LEAST_COSINE)

    def _states(self, pieces: list[int]) -> torch.Tensor:
        return torch.from_numpy(np.array(self._engine.forward_batch([pieces]).last_hidden_state))

    @torch.inference_mode()
    def _pooled(self, states: torch.Tensor) -> torch.Tensor:
        features = {"token_embeddings": states, "attention_mask": torch.ones(states.shape[:2])}
        for module in self._head:
            features = module(features)
        return features["sentence_embedding"]


def quantised(name: str, model: SentenceTransformer) -> Int8Encoder | None:
    """None for a model that cannot be converted, or whose vectors would change too much."""
    try:
        encoder = Int8Encoder(name, model)
    except (OSError, RuntimeError, ValueError):
        return None
    return encoder if encoder.is_faithful() else None
