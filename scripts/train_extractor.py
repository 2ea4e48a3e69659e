"""Trains the built-in extractor's clause classifier on scripts/extractor_data/ and writes its weights.

Each data file is named after a label and holds one clause a line. `{a|b}` offers alternatives. The clauses were
written and labelled by a language model. Run with `--held-out` to score on lines left out of training instead.
"""

import argparse
import random
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wolverine.inference.embedder import Embedder, Vectors, embedder_files
from wolverine.memory.extraction import classifier
from wolverine.memory.extraction.reading.clauses import read_alone
from wolverine.memory.settings import CATEGORIES

DATA = Path(__file__).parent / "extractor_data"
HIDDEN = 128
EPOCHS = 14
BATCH = 128
RATE = 0.003
DECAY = 0.05
SMOOTHING = 0.03
# Unit vectors have small entries, and would otherwise learn far more slowly than the words.
MEANING_SCALE = 8
CHOICE = re.compile(r"\{([^{}]*)\}")

Weights = dict[str, Vectors]


@dataclass(frozen=True)
class Examples:
    words: NDArray[np.bool_]
    meaning: Vectors
    labels: NDArray[np.intp]
    lines: NDArray[np.intp]

    def only(self, rows: NDArray[np.bool_] | NDArray[np.intp]) -> "Examples":
        return Examples(self.words[rows], self.meaning[rows], self.labels[rows], self.lines[rows])


def variants(line: str) -> list[str]:
    """Enough readings of the line to use every alternative, some also as people type them in a hurry."""
    chance = random.Random(line)
    choices = [chance.sample(options := group.split("|"), len(options)) for group in CHOICE.findall(line)]
    count = max(map(len, choices), default=1) + 2 * (len(choices) > 1)
    found = []
    for turn in range(count):
        picked = [options[turn] if turn < len(options) else chance.choice(options) for options in choices]
        text = " ".join(CHOICE.sub("{}", line).format(*picked).split())
        found.append(text.lower() if chance.random() < 0.15 else text)
        if chance.random() < 0.4:
            found.append(re.sub(r"^(?:I'm |I've |I |my )(?=\S+ \S)", "", text))
    return list(dict.fromkeys(found))


def corpus() -> list[tuple[str, str, int]]:
    """Every clause, with its label and the number of the line that it came from."""
    lines = [
        (line, label)
        for label in classifier.LABELS
        for line in (DATA / f"{label}.txt").read_text(encoding="utf-8").splitlines()
        if line and not line.startswith("#")
    ]
    return [(text, label, number) for number, (line, label) in enumerate(lines) for text in variants(line)]


def examples(embedder: Embedder) -> Examples:
    rows = [(clause, label, line) for text, label, line in corpus() if (clause := read_alone(text)).text]
    words = np.zeros((len(rows), classifier.BUCKETS), dtype=np.bool_)
    for row, (clause, _, _) in zip(words, rows, strict=True):
        row[classifier.word_features(clause)] = True
    return Examples(
        words,
        np.stack([classifier.meaning_features(clause, embedder) for clause, _, _ in rows]),
        np.array([classifier.LABELS.index(label) for _, label, _ in rows]),
        np.array([line for _, _, line in rows]),
    )


def forward(weights: Weights, words: Vectors, meaning: Vectors) -> Vectors:
    return np.maximum(words @ weights["words"] + meaning @ weights["meaning"] + weights["hidden_bias"], 0)


def gradients(weights: Weights, batch: Examples, chance: np.random.Generator) -> Weights:
    def kept(shape: tuple[int, ...], share: float) -> Vectors:
        return (chance.random(shape, dtype=np.float32) < share) / np.float32(share)

    # Some rows lose all their meaning and others all their words, so that either half can stand alone.
    half = chance.random((len(batch.labels), 1))
    words = np.zeros(batch.words.shape, dtype=np.float32)
    words[batch.words] = kept((int(batch.words.sum()),), 0.6)
    words *= half > 0.25
    meaning = batch.meaning * MEANING_SCALE * kept(batch.meaning.shape, 0.75) * (half < 0.8)
    dropout = kept((len(half), HIDDEN), 0.7)
    hidden = forward(weights, words, meaning) * dropout
    scores = hidden @ weights["output"] + weights["output_bias"]
    error = np.exp(scores - scores.max(axis=1, keepdims=True))
    error = error / error.sum(axis=1, keepdims=True) - SMOOTHING / len(classifier.LABELS)
    error[np.arange(len(error)), batch.labels] -= 1 - SMOOTHING
    back = (error @ weights["output"].T) * (hidden > 0) * dropout
    return {
        "words": words.T @ back,
        "meaning": meaning.T @ back,
        "hidden_bias": back.sum(axis=0),
        "output": hidden.T @ error,
        "output_bias": error.sum(axis=0),
    }


def train(data: Examples) -> Weights:
    """One hidden layer, by AdamW with a falling rate."""
    chance = np.random.default_rng(0)
    labels = len(classifier.LABELS)
    shapes = {
        "words": (classifier.BUCKETS, HIDDEN),
        "meaning": (classifier.MEANING, HIDDEN),
        "hidden_bias": (HIDDEN,),
        "output": (HIDDEN, labels),
        "output_bias": (labels,),
    }
    weights = {name: chance.normal(0, 0.02, shape).astype(np.float32) for name, shape in shapes.items()}
    mean = {name: np.zeros_like(values) for name, values in weights.items()}
    spread = {name: np.zeros_like(values) for name, values in weights.items()}
    count = len(data.labels)
    batches = [rows for _ in range(EPOCHS) for rows in np.array_split(chance.permutation(count), count // BATCH)]
    for step, rows in enumerate(batches, start=1):
        rate = RATE * (1 - step / len(batches)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for name, gradient in gradients(weights, data.only(rows), chance).items():
            mean[name] += 0.1 * (gradient - mean[name])
            spread[name] += 0.01 * (gradient * gradient - spread[name])
            weights[name] -= rate * (mean[name] / (np.sqrt(spread[name]) + 0.01) + DECAY * weights[name])
    return weights | {"meaning": weights["meaning"] * MEANING_SCALE}


def report(weights: Weights, data: Examples) -> None:
    for name, meaning in (("with the embedder", data.meaning), ("words alone", np.zeros_like(data.meaning))):
        hidden = forward(weights, data.words.astype(np.float32), meaning)
        chosen = (hidden @ weights["output"] + weights["output_bias"]).argmax(axis=1)
        stored = (chosen < len(CATEGORIES)) == (data.labels < len(CATEGORIES))
        print(f"{name}: right label {np.mean(chosen == data.labels):.1%}, right about storing {np.mean(stored):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--held-out", action="store_true", help="score on a fifth of the lines; write nothing")
    held_out = parser.parse_args().held_out
    data = examples(Embedder(*embedder_files()))
    print(len(data.labels), "clauses:", dict(Counter(classifier.LABELS[label] for label in data.labels)))
    if held_out:
        report(train(data.only(data.lines % 5 > 0)), data.only(data.lines % 5 == 0))
    else:
        halves = {name: values.astype(np.float16) for name, values in train(data).items()}
        np.savez_compressed(classifier.WEIGHTS, allow_pickle=False, **halves)


if __name__ == "__main__":
    main()
