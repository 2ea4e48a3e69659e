"""Trains the built-in extractor's clause classifier on scripts/extractor_data/ and writes its weights.

Each data file is named after a label and holds one clause a line. `{a|b}` offers alternatives. The clauses were
written and labelled by a language model. Run with `--held-out` to score on lines left out of training instead.
"""

import argparse
import random
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wolverine.inference.embedder import Embedder, Vectors
from wolverine.inference.embedder_files import embedder_files
from wolverine.memory.extraction.judging import classifier
from wolverine.memory.extraction.reading.clauses import read_alone
from wolverine.memory_settings import CATEGORIES

DATA = Path(__file__).parent / "extractor_data"
# Several small networks side by side, whose scores are averaged: one alone wavers on borderline clauses.
NETWORKS = 3
HIDDEN = 64
EPOCHS = 20
BATCH = 128
# A feature found in a single line would only help to memorise it.
MIN_LINES = 2
WORDS_KEPT = 0.7
RATE = 0.005
DECAY = 0.05
SMOOTHING = 0.03
# Unit vectors have small entries, and would otherwise learn far more slowly than the words.
MEANING_SCALE = 6
CHOICE = re.compile(r"\{([^{}]*)\}")
WHEN = re.compile(r" (?:today|yesterday|this morning|last night|earlier)$")

Weights = dict[str, Vectors]


@dataclass(frozen=True)
class Examples:
    words: NDArray[np.bool_]
    meaning: Vectors
    labels: NDArray[np.intp]
    lines: NDArray[np.intp]

    def only(self, rows: NDArray[np.bool_] | NDArray[np.intp]) -> "Examples":
        return Examples(self.words[rows], self.meaning[rows], self.labels[rows], self.lines[rows])


def variants(line: str, label: str) -> list[str]:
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
        if label in CATEGORIES and chance.random() < 0.2:
            found.append(f"{text} {chance.choice(('now', 'too', 'these days', 'as well', 'at the moment'))}")
        if label == "passing" and not re.match(r"I (?:want|need|have|only|don't|can't)|I'm|no ", text):
            found.append(WHEN.sub("", text))
    return list(dict.fromkeys(found))


def corpus() -> list[tuple[str, str, int]]:
    """Every clause, with its label and the number of the line that it came from."""
    lines = [
        (line, label)
        for label in classifier.LABELS
        for line in (DATA / f"{label}.txt").read_text(encoding="utf-8").splitlines()
        if line and not line.startswith("#")
    ]
    return [(text, label, number) for number, (line, label) in enumerate(lines) for text in variants(line, label)]


def examples(embedder: Embedder) -> tuple[list[str], Examples]:
    """The vocabulary, and the corpus in its terms."""
    rows = [(clause, label, line) for text, label, line in corpus() if (clause := read_alone(text)).text]
    features = [classifier.word_features(clause) for clause, _, _ in rows]
    uses = {(feature, line) for found, (_, _, line) in zip(features, rows, strict=True) for feature in found}
    lines = Counter(feature for feature, _ in uses)
    vocabulary = sorted(feature for feature, count in lines.items() if count >= MIN_LINES)
    column = {feature: at for at, feature in enumerate(vocabulary)}
    words = np.zeros((len(rows), len(vocabulary)), dtype=np.bool_)
    for row, found in zip(words, features, strict=True):
        row[[column[feature] for feature in found if feature in column]] = True
    return vocabulary, Examples(
        words,
        np.stack([classifier.meaning_features(clause, embedder) for clause, _, _ in rows]),
        np.array([classifier.LABELS.index(label) for _, label, _ in rows]),
        np.array([line for _, _, line in rows]),
    )


def forward(weights: Weights, words: Vectors, meaning: Vectors) -> Vectors:
    return np.maximum(words @ weights["words"] + meaning @ weights["meaning"] + weights["hidden_bias"], 0)


def gradients(weights: Weights, batch: Examples, chance: np.random.Generator) -> Weights:
    def kept(shape: tuple[int, ...], share: float) -> Vectors:
        return (chance.random(shape, dtype=np.float32) < share).astype(np.float32) / np.float32(share)

    # Some rows lose all their meaning and others all their words, so that either half can stand alone.
    half = chance.random((len(batch.labels), 1))
    words = np.zeros(batch.words.shape, dtype=np.float32)
    words[batch.words] = kept((int(batch.words.sum()),), WORDS_KEPT)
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
    networks = [train_one(data, seed) for seed in range(NETWORKS)]
    wide = {
        name: np.concatenate([each[name] for each in networks], axis=-1) for name in ("words", "meaning", "hidden_bias")
    }
    return wide | {
        "output": np.concatenate([each["output"] for each in networks]) / np.float32(NETWORKS),
        "output_bias": np.mean([each["output_bias"] for each in networks], axis=0),
    }


def train_one(data: Examples, seed: int) -> Weights:
    """One hidden layer, by AdamW with a falling rate."""
    chance = np.random.default_rng(seed)
    labels = len(classifier.LABELS)
    shapes = {
        "words": (data.words.shape[1], HIDDEN),
        "meaning": (classifier.MEANING, HIDDEN),
        "hidden_bias": (HIDDEN,),
        "output": (HIDDEN, labels),
        "output_bias": (labels,),
    }
    weights = {name: chance.normal(0, 0.02, shape).astype(np.float32) for name, shape in shapes.items()}
    mean = {name: np.zeros_like(values) for name, values in weights.items()}
    spread = {name: np.zeros_like(values) for name, values in weights.items()}
    # A line with twenty readings teaches less than twenty lines do.
    share = np.bincount(data.lines)[data.lines] ** -0.4
    batches = chance.choice(len(share), (EPOCHS * len(share) // BATCH, BATCH), p=share / share.sum())
    for step, rows in enumerate(batches, start=1):
        rate = RATE * (1 - step / len(batches)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        batch = data.only(rows)
        # A batch uses few of the words, so only their rows are read and updated.
        used = np.flatnonzero(batch.words.any(axis=0))
        batch = replace(batch, words=batch.words[:, used])
        for name, gradient in gradients(weights | {"words": weights["words"][used]}, batch, chance).items():
            part = used if name == "words" else slice(None)
            mean[name][part] += 0.1 * (gradient - mean[name][part])
            spread[name][part] += 0.01 * (gradient * gradient - spread[name][part])
            change = mean[name][part] / (np.sqrt(spread[name][part]) + 0.05)
            weights[name][part] -= rate * (change + DECAY * weights[name][part])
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
    vocabulary, data = examples(Embedder(*embedder_files()))
    print(len(data.labels), "clauses:", dict(Counter(classifier.LABELS[label] for label in data.labels)))
    if held_out:
        report(train(data.only(data.lines % 5 > 0)), data.only(data.lines % 5 == 0))
    else:
        halves = {name: values.astype(np.float16) for name, values in train(data).items()}
        np.savez_compressed(classifier.WEIGHTS, allow_pickle=False, vocabulary=np.array(vocabulary), **halves)


if __name__ == "__main__":
    main()
