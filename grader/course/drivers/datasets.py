"""Data sets whose rows carry their own number, and how a model fitted on some rows scores others.

The checks and the stand-in models both ask a dataset, so they agree on what any fit would give.
"""

import hashlib
import itertools
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Splits = list[tuple[Array, Array]]


class Params(NamedTuple):
    C: float = 1.0
    gamma: float = 1.0
    kind: str = "rbf"


def rounded_params(C: float, gamma: float = 1.0, kind: str = "rbf") -> Params:
    """Twelve digits let a grid value survive a trip through its logarithm."""
    return Params(float(f"{C:.12g}"), float(f"{gamma:.12g}"), kind)


Fits = dict[tuple[Params, int, str], Array]  # by parameters, fitted rows and method


@cache
def _weights() -> Array:
    noise = np.frombuffer(hashlib.shake_128(b"rows").digest(8 * 5000), dtype="<i8")
    return np.asarray(noise >> 16)


def fingerprint(rows: Array) -> int:
    """The same for the same rows in any order, and different if one is repeated."""
    return int(_weights()[rows].sum())


@dataclass(eq=False)
class Dataset:
    """Column 0 of `X` is the row's number. Where a task has a test set, it is the last rows."""

    y: Array

    @property
    def X(self) -> Array:
        raise NotImplementedError

    @property
    def shape(self) -> tuple[int, ...]:
        return self.X.shape

    @cached_property
    def rows(self) -> Array:
        return np.arange(len(self.y))

    @cached_property
    def classes(self) -> Array:
        return np.array(sorted(set(self.y.tolist())))

    @cached_property
    def codes(self) -> Array:
        return np.searchsorted(self.classes, self.y)

    def predictions(self, params: Params, fitted: Array) -> Array:
        """For every row, as positions in `classes`."""
        raise NotImplementedError

    def predict(self, params: Params, fitted: Array, rows: Array) -> Array:
        return np.asarray(self.predictions(params, fitted)[rows])

    def scores(self, params: Params, fitted: Array, rows: Array) -> Array:
        raise NotImplementedError

    def accuracy(self, params: Params, fitted: Array, rows: Array) -> float:
        right = (self.predictions(params, fitted) == self.codes)[rows]
        return float(np.divide(np.count_nonzero(right), len(right)))


@dataclass(eq=False)
class Synthetic(Dataset):
    """Made-up rows. Predictions are a hash of the parameters and fitted rows, so a leak shows.

    A fit on fewer than `final` rows is right on the share `skill` of the rows, and its parameters
    matter only on the share `sway`: that makes near and exact ties. `levels` ties the scores,
    and with `zeros` some of them are 0. With `repeats`, half the rows are copies of earlier ones.
    """

    salt: int = 0
    dtype: type = float
    skill: float = 0.6
    sway: float = 1.0
    final: int = 10**6
    levels: int = 256
    columns: int = 2
    features: tuple[float, ...] = ()  # values that fill the other columns, in turn
    zeros: bool = False
    repeats: bool = False

    def __post_init__(self) -> None:
        self.y = self.y[self.originals]

    @cached_property
    def originals(self) -> Array:
        """For each row, the number that it carries: its own, or that of the row which it copies."""
        return np.asarray(self.rows - self.repeats * np.resize([0, 1, 2, 0, 0, 1], len(self.y)))

    @cached_property
    def X(self) -> Array:
        features = np.outer(self.rows * 7, np.arange(1, self.columns)) % 11 + 20
        if self.features:
            features = np.resize(self.features, features.shape)
        return np.column_stack([self.rows, features]).astype(self.dtype)[self.originals]

    def predictions(self, params: Params, fitted: Array) -> Array:
        key, bar, right, wrong, other = _taught(self, self.originals[fitted].tobytes())
        luck = self._noise(params, key)
        if self.sway < 1 and len(fitted) < self.final:
            luck = np.where(self._noise("sway") < 256 * self.sway, luck, self._noise(key))
        if len(self.classes) > 2:  # two models can then be wrong in different ways
            wrong = np.where(luck % 2, wrong, other)
        predicted = np.where(luck < bar, right, wrong)
        return predicted[self.originals] if self.repeats else predicted

    def scores(self, params: Params, fitted: Array, rows: Array) -> Array:
        fitted, rows = self.originals[fitted], self.originals[rows]
        size = self._noise("size", params, fingerprint(fitted))[rows] * 1.0
        # Right answers are the surer ones, as with a real model.
        predicted = self.predict(params, fitted, rows)
        size = size % self.levels + (not self.zeros)
        size *= np.where(predicted == self.codes[rows], 2, 1)
        return np.asarray(np.where(predicted, size, -size) * (2 / self.levels + 2**-20))

    def _noise(self, *key: object) -> Array:
        digest = hashlib.shake_128(repr((self.salt, key)).encode()).digest(len(self.y))
        return np.frombuffer(digest, dtype=np.uint8)


@lru_cache(256)
def _taught(dataset: Synthetic, rows: bytes) -> tuple[int, Array, Array, Array, Array]:
    """What all fits on these rows share: a fingerprint, and each row's bar and three answers."""
    fitted = np.frombuffer(rows, int)
    unseen = 256.0 * (0.6 if len(fitted) >= dataset.final else dataset.skill)
    bar = np.empty(len(dataset.y))
    bar[:], bar[fitted] = unseen, unseen * 1.4  # a model does better on rows that it has seen
    return fingerprint(fitted), bar, *_answers(dataset, frozenset(dataset.codes[fitted].tolist()))


@lru_cache(256)
def _answers(dataset: Dataset, taught: frozenset[int]) -> tuple[Array, Array, Array]:
    """A right class and two wrong ones for each row, from among those that were taught."""
    order, codes = np.array(sorted(taught)), dataset.codes
    at, after = (np.searchsorted(order, codes, side) for side in ("left", "right"))
    own, wrong, other = order.take([at, after, at - 1], mode="wrap")
    return own, wrong, other


@dataclass(eq=False)
class RealFits(Dataset):
    """Real fits, each made once. `kind` is rbf, linear or logistic, all scaled, or raw (RBF).

    `memo` travels with the case. `shared` has the fits of every case on the same rows, and stays.
    """

    features: Array = field(default_factory=lambda: np.zeros((0, 0)))
    memo: Fits = field(default_factory=dict)
    shared: Fits = field(default_factory=dict)

    def __getstate__(self) -> dict[str, Any]:
        small = self.features.astype(np.int8)
        features = small if (small == self.features).all() else self.features
        return {"y": self.y, "features": features, "memo": self.memo, "shared": {}}

    @cached_property
    def X(self) -> Array:
        """The fits look a row up by its number, so one feature spares the copying of the rest."""
        return np.column_stack([self.rows.astype(float), self.features[:, 0]])

    def predictions(self, params: Params, fitted: Array) -> Array:
        return self._answer(params, fitted, "predict")

    def scores(self, params: Params, fitted: Array, rows: Array) -> Array:
        return np.asarray(self._answer(params, fitted, "decision_function")[rows])

    def _answer(self, params: Params, fitted: Array, method: str) -> Array:
        """For every row, as right solutions also ask about rows that they need not."""
        key = params, fingerprint(fitted), method
        if key not in self.memo:
            if key not in self.shared:
                answer = self._fit(params, np.sort(fitted), method)
                self.shared[key] = answer.astype(np.int8) if method == "predict" else answer
            self.memo[key] = self.shared[key]
        return self.memo[key]

    def _fit(self, params: Params, fitted: Array, method: str) -> Array:
        from sklearn.linear_model import LogisticRegression
        from sklearn.svm import SVC

        from grader.course.drivers.svm import QuickSVM, standardised

        X, y = self.features.astype(float, copy=False), self.codes
        if params.kind == "raw":
            model = SVC(C=params.C).fit(X[fitted], y[fitted])
        elif params.kind == "logistic":
            X = standardised(X, X[fitted])
            model = LogisticRegression(C=params.C, max_iter=1000).fit(X[fitted], y[fitted])
        else:
            gamma = params.gamma if params.kind == "rbf" else None
            model = QuickSVM(params.C, gamma).fit_among(X, y, fitted)
        return np.asarray(getattr(model, method)(X))


@dataclass(eq=False)
class Splitter:
    """The `split` of nested CV. Its folds depend on the labels and on their order.

    `style` is tidy (dealt in order), shuffled, sparse (each train also lacks a row), or single.
    """

    k: int
    style: str = "shuffled"
    known: dict[bytes, Splits] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<a split into {self.k} folds>"

    def __call__(self, labels: Any) -> Splits:
        key = self.key(labels)
        if key not in self.known:
            self.known[key] = deal(len(labels), self.k, self.style, key)
        return [(train.copy(), validation.copy()) for train, validation in self.known[key]]

    @staticmethod
    def key(labels: Any) -> bytes:
        if np.ndim(labels) != 1:
            raise ValueError("split takes a flat array of labels")
        return bytes(np.searchsorted(np.unique(labels), labels).astype("<i2").tobytes())


def deal(n: int, k: int, style: str, seed: bytes = b"") -> Splits:
    """k folds that partition n rows. Unless tidy, they are unsorted and of unequal sizes.

    The style "single" gives only the first tidy fold.
    """
    rows = np.arange(n)
    if style == "single":
        return deal(n, k, "tidy")[:1]
    if style == "tidy":
        return [(rows[rows % k != fold], rows[fold::k]) for fold in range(k)]
    rows = np.argsort(np.frombuffer(hashlib.shake_128(seed).digest(4 * n), "<u4"), kind="stable")
    extra = max(0, min(n // k - 2, n // k // 3))
    edges = [0, *(n * fold // k + extra for fold in range(1, k)), n]
    return [
        (np.concatenate([rows[end:], rows[:start]])[int(style == "sparse") :], rows[start:end])
        for start, end in itertools.pairwise(edges)
    ]
