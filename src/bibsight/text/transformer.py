"""Running a pretrained transformer. Importing this loads PyTorch."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer

from bibsight.errors import InputError
from bibsight.text.devices import pick_device


@lru_cache(maxsize=1)
def _model(name: str, device: str) -> SentenceTransformer:
    try:
        model: SentenceTransformer = SentenceTransformer(name, device=str(pick_device(device)))
    except (OSError, ValueError) as error:
        raise InputError(
            f"The encoder {name!r} could not be loaded: {str(error).splitlines()[0]} Give a model "
            "hub name or a model's folder; set HF_ENDPOINT to download through a mirror."
        ) from error
    return model.eval()


def text_vectors(name: str, device: str, texts: Sequence[str]) -> NDArray[np.float32]:
    vectors = _model(name, device).encode(list(texts), normalize_embeddings=True, batch_size=16)
    return np.asarray(vectors, np.float32)


def word_vectors(
    name: str, device: str, texts: Sequence[str], max_words: int
) -> list[NDArray[np.float16]]:
    vectors = _model(name, device).encode(list(texts), output_value="token_embeddings")
    return [torch.as_tensor(text)[1:-1][:max_words].half().cpu().numpy() for text in vectors]
