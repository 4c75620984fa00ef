"""`pytest exercises/`. Only a student's folder loads this, so no other project meets it."""

from pathlib import Path

import pytest

_NAME = "foldwise"
_OPTIONS_ADDED = "_foldwise_options"


def pytest_addoption(parser: pytest.Parser) -> None:
    # One run may take in two exercise folders, each with its conftest.py.
    if getattr(parser, _OPTIONS_ADDED, False):
        return
    setattr(parser, _OPTIONS_ADDED, True)
    group = parser.getgroup(_NAME)
    group.addoption("--solutions", action="store_true", help="check the reference solutions")
    group.addoption("--full", action="store_true", help="run the slow, full-size checks")
    group.addoption("--assignment", metavar="NAME", help="total this one, and not the latest")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config, args: list[str]) -> None:
    """Lets `pytest` and `pytest exercises/` work from any folder inside the student's."""
    root, named = early_config.rootpath, early_config.known_args_namespace.file_or_dir
    if not named and Path.cwd() != root and not any(Path().glob("*.py")):
        named.append("exercises")
        args.append("exercises")
    for position, name in enumerate(named):
        if Path(name).parts[:1] == ("exercises",) and not Path("exercises").exists():
            named[position] = args[args.index(name)] = str(root / name)


def pytest_configure(config: pytest.Config) -> None:
    from grader.pytest_plugin.items import Collection
    from grader.pytest_plugin.screen import Screen

    plugins = config.pluginmanager

    def is_ours(folder: Path) -> bool:
        conftest = plugins.get_plugin(str(folder / "conftest.py"))
        return getattr(conftest, "pytest_configure", None) is pytest_configure

    if not plugins.has_plugin(_NAME):
        folders = (Path(name).parent for name, _ in plugins.list_name_plugin())
        collection = Collection(config, is_ours, next(filter(is_ours, folders), None))
        plugins.register(collection, _NAME)
        plugins.register(Screen(config, collection), f"{_NAME}-screen")
