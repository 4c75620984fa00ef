"""Call the model-selection tasks with stand-in models."""

from collections.abc import Callable
from typing import Any

from grader.course.drivers.models import Recorder, StandIn
from grader.course.drivers.worlds import Array, Params, Splits, Splitter, World
from grader.sandbox.call import Call


def cross_validate(call: Call, world: World, params: Params, splits: Splits) -> Any:
    return call(StandIn(Recorder(world, call.seen), *params), world.X, world.y, splits)


def search(call: Call, world: World, Cs: Array, gammas: Array, splits: Splits | Splitter) -> Any:
    return call(_model_maker(Recorder(world, call.seen)), Cs, gammas, world.X, world.y, splits)


def learn(call: Call, world: World, params: Params, splits: Splits, sizes: Array) -> Any:
    return call(StandIn(Recorder(world, call.seen), *params), world.X, world.y, splits, sizes)


def select(call: Call, world: World, n: int, candidates: dict[str, Params], splits: Splits) -> Any:
    recorder = Recorder(world, call.seen)
    models = {name: StandIn(recorder, *params) for name, params in candidates.items()}
    return call(models, world.X[:n], world.y[:n], world.X[n:], world.y[n:], splits)


def evaluate(
    call: Call, world: World, n: int, params: Params, splits: Splits, max_fpr: float
) -> Any:
    X, y, model = world.X, world.y, StandIn(Recorder(world, call.seen), *params)
    return call(model, X[:n], y[:n], X[n:], y[n:], splits, max_fpr)


def evaluate_twice(
    call: Call, world: World, n: int, params: Params, splits: Splits, max_fpr: float
) -> Any:
    """Also with the test labels turned over, and with a smaller test set."""
    result = evaluate(call, world, n, params, splits, max_fpr)
    X, y, model = world.X, world.y, StandIn(Recorder(world, {}), *params)
    call.seen["again"] = [
        call(model, X[:n], y[:n], *test, splits, max_fpr)
        for test in [(X[n:], world.classes[1 - world.codes[n:]]), (X[n : n + 4], y[n : n + 4])]
    ]
    return result


def _model_maker(recorder: Recorder) -> Callable[[float, float], StandIn]:
    def make_model(C: float, gamma: float) -> StandIn:
        return StandIn(recorder, C, gamma)

    return make_model
