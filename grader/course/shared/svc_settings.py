"""The settings of a student's SVC that give another model on some data, if on no case here."""

from typing import Any

USUAL = {"max_iter": -1, "class_weight": None, "break_ties": False}
USUAL_TOL = 0.001  # a lower one only comes closer to the same model


def changed_svc_settings(given: dict[str, Any], **also: Any) -> list[str]:
    """Each setting in `given` that is not SVC's default or its value in `also`, as "name=value"."""
    changed = [key for key, usual in (USUAL | also).items() if given[key] != usual]
    return [f"{key}={given[key]!r}" for key in changed + ["tol"] * (given["tol"] > USUAL_TOL)]
