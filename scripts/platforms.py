"""Install Foldwise's wheel on the Pythons that students have, and try it on each.

Needs Linux and micromamba, and Wine for `windows`. See docs/platforms.md.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
TRIAL = Path(__file__).resolve().with_name("try_installation.py")


@dataclass(frozen=True)
class Platform:
    """`pins` are installed together with Foldwise, so a bound that excludes one is an error."""

    python: str
    pins: str = ""
    windows: bool = False


# From pip-freeze.txt in github.com/googlecolab/backend-info, at commit 003ff57.
COLAB = """
    beautifulsoup4==4.13.5 ipykernel==6.17.1 ipython==7.34.0 jinja2==3.1.6 jupyter-client==7.4.9
    matplotlib==3.10.0 numpy==2.1.3 pandas==2.2.3 psutil==5.9.5 pytest==8.4.2 requests==2.32.4
    rich==13.9.4 scikit-learn==1.6.1 scipy==1.16.3 traitlets==5.7.1
"""
# Wine 8 cannot load extensions written in Rust, and these versions need none.
WITHOUT_RUST = "typer==0.16.0 click<8.3 hypothesis==6.140.0 jsonschema==4.17.3"
PLATFORMS = {
    **{version: Platform(version) for version in ("3.11", "3.12", "3.13", "3.14")},
    "colab": Platform("3.13", COLAB),
    "windows": Platform("3.12", WITHOUT_RUST, windows=True),
}


def run(*command: str | Path, environment: dict[str, str] | None = None) -> None:
    """Python under Wine cannot start unless its input and output are pipes."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=os.environ | (environment or {}), **pipes) as process:
        process.stdin.close()
        for line in process.stdout:
            print(" ", line.decode(errors="replace").rstrip(), flush=True)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command[0])


def create(prefix: Path, *packages: str) -> None:
    """A conda-forge environment, unless an earlier run finished making it."""
    if not (finished := prefix / ".finished").exists():
        shutil.rmtree(prefix, ignore_errors=True)
        channel = "--override-channels", "-c", "conda-forge"
        run("micromamba", "create", "-qy", "-p", prefix, *channel, *packages)
        finished.touch()


def install(platform: Platform, prefix: Path, uv: Path, wheel: Path) -> None:
    if platform.windows:
        create(prefix, "--platform", "win-64", f"python={platform.python}")
        (prefix / "DLLs/_wmi.pyd").unlink(missing_ok=True)  # Wine lacks what it calls
        where = ["--target", prefix / "Lib/site-packages", "--python", sys.executable]
        where += ["--python-platform", "windows", "--python-version", platform.python]
    else:
        create(prefix, f"python={platform.python}")
        where = ["--python", prefix / "bin/python"]
    packages = "--reinstall-package", "foldwise", wheel, *platform.pins.split()
    run(uv, "pip", "install", "-q", *where, *packages)


def try_out(platform: Platform, prefix: Path, options: list[str]) -> None:
    environment = {"OPENBLAS_NUM_THREADS": "1", "FOLDWISE_DATA": "", "PYTHONDONTWRITEBYTECODE": ""}
    if not platform.windows:
        cache = {"FOLDWISE_CACHE": str(prefix / "cache")}
        run(prefix / "bin/python", TRIAL, *options, environment=environment | cache)
        return
    own = "Z:" + str(prefix).replace("/", "\\")
    environment |= {
        "FOLDWISE_CACHE": f"{own}\\cache",
        "WINEPREFIX": str(prefix / "wine"),
        "WINEPATH": f"{own};{own}\\Library\\bin",
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase,msvcp140,vcruntime140,vcomp140=n,b",
    }
    if not (prefix / "wine").exists():
        run("wine", "winecfg", "-v", "win10", environment=environment)
    run("wine", prefix / "python.exe", TRIAL, *options, environment=environment)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the environments, for the next run too")
    parser.add_argument("--only", action="append", choices=PLATFORMS, help="may be repeated")
    parser.add_argument("--quick", action="store_true", help="a few tasks, not the whole course")
    options = parser.parse_args()
    names, folder = options.only or list(PLATFORMS), options.folder.resolve()
    for program in ["micromamba"] + ["wine"] * ("windows" in names):
        if not shutil.which(program):
            parser.error(f"{program} is not on the PATH")

    create(folder / "uv", "uv")
    uv = folder / "uv/bin/uv"
    shutil.rmtree(folder / "wheel", ignore_errors=True)
    run(uv, "build", "-q", "--wheel", "--python", sys.executable, "-o", folder / "wheel", CHECKOUT)
    (wheel,) = folder.glob("wheel/*.whl")
    failed = []
    for name in names:
        print(name, flush=True)
        start = time.monotonic()
        try:
            install(PLATFORMS[name], folder / name, uv, wheel)
            try_out(PLATFORMS[name], folder / name, ["--quick"] * options.quick)
        except subprocess.CalledProcessError:
            failed.append(name)
        print(f"  {'FAILED' if name in failed else 'Passed'} in {time.monotonic() - start:.0f} s")
    print(f"Failed: {', '.join(failed)}" if failed else f"Passed: {', '.join(names)}")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
