"""What the stand-in selector and model work out, for checks that must not load scikit-learn."""

from grader.course.drivers.datasets import Array, Params, Synthetic, fingerprint

UNSELECTED = 0


def stamp(rows: Array) -> int:
    return fingerprint(rows) % 999_983 + 1


def predictions(dataset: Synthetic, fitted: Array, stamps: tuple[int, int], rows: Array) -> Array:
    """`stamps` are those on the model's training rows, and on the rows that it is asked about."""
    return dataset.predict(Params(float(stamps[0]), float(stamps[1])), fitted, rows)
