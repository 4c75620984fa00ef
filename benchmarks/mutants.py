"""Mutate the reference solutions with Cosmic Ray, and grade each mutant without the reference.

Exits with 1 if a mutant passes that equivalent-mutants.toml does not explain, or the reverse.
"""

import ast
import difflib
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from cosmic_ray import plugins
from cosmic_ray.mutating import mutate_code

from grader.authoring.corpus import Sample, grade_samples
from grader.course.syllabus import course as built_in
from grader.files import ROOT
from grader.session import Session, Settings
from grader.source.parsing import is_python

EQUIVALENT = Path(__file__).with_name("equivalent-mutants.toml")
SLOW = {"fit_kernel_svm", "choose_model", "climb"}  # graded only when they are named


def mutants(task: str, module: str) -> Iterator[Sample]:
    """Each distinct change to the task's body, named by the line that it yields."""
    tree = ast.parse((ROOT / "solutions" / f"{module}.py").read_text(encoding="utf-8"))
    (function,) = [node for node in tree.body if getattr(node, "name", None) == task]
    source = ast.unparse(tree)
    body = "\n".join(ast.unparse(statement) for statement in function.body[1:]) + "\n"
    seen = {body}
    for name in plugins.operator_names():
        operator = plugins.get_operator(name)
        if operator.arguments():
            continue
        occurrence = 0
        while mutant := mutate_code(body, operator(), occurrence):
            occurrence += 1
            if mutant not in seen and is_python(mutant):
                seen.add(mutant)
                diff = difflib.ndiff(body.splitlines(), mutant.splitlines())
                line = " ".join(row[2:].strip() for row in diff if row.startswith("+ "))
                indented = "".join(f"    {row}\n" for row in mutant.splitlines())
                text = f"{source}\ndef {task}({ast.unparse(function.args)}):\n{indented}"
                yield Sample(line, task, False, text, "informed", False, None)


def main() -> int:
    explained = tomllib.loads(EQUIVALENT.read_text(encoding="utf-8"))
    tasks = [task for task in built_in.tasks.values() if task.kind != "question"]
    tasks = [task for task in tasks if task.name in (sys.argv[1:] or built_in.tasks.keys() - SLOW)]
    total = survived = surprises = 0
    with Session(Settings(built_in, reference=False)) as session:
        for task in tasks:
            verdicts = list(grade_samples(session, mutants(task.name, task.exercise)))
            alive = {verdict.sample.name for verdict in verdicts if not verdict.correct}
            for line in sorted(alive ^ explained.get(task.name, {}).keys()):
                surprises += 1
                print(f"{task.name}: {'survives' if line in alive else 'is killed'}: {line}")
            total, survived = total + len(verdicts), survived + len(alive)
    print(f"{total} mutants, {total - survived} killed, {survived} alive, {surprises} surprises")
    return int(surprises > 0)


if __name__ == "__main__":
    sys.exit(main())
