"""Builds the site: stages the app and its libraries, has Pyodide compile them, and lays out the host's folder."""

import base64
import gzip
import hashlib
import json
import lzma
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click

from . import libraries

HERE = Path(__file__).parent
PROJECT = HERE.parent
PYODIDE = HERE / "node_modules" / "pyodide"
_PYODIDE_LICENCE = """Pyodide {version}, with CPython and SQLite

Pyodide is under the Mozilla Public License 2.0, and its source is at https://github.com/pyodide/pyodide.
CPython is under the Python Software Foundation License: https://docs.python.org/3/license.html."""


def _run(program: str, *arguments: str | Path) -> None:
    if not (path := shutil.which(program)):
        raise click.ClickException(f"Building the site needs Node 18 or newer, with npm. There is no {program} here.")
    if subprocess.run([path, *arguments], cwd=HERE, check=False).returncode:
        raise click.ClickException(f"The site was not built, because {program} failed.")


def fetch_pyodide() -> str:
    """As the lock file pins it. Gives its version."""
    version: str = json.loads((HERE / "package.json").read_bytes())["dependencies"]["pyodide"]
    installed = PYODIDE / "package.json"
    if not installed.exists() or json.loads(installed.read_bytes())["version"] != version:
        _run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
    return version


def _pyodide_info() -> dict[str, str]:
    return dict(json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"])


def _stage(stage: Path, project: Path) -> list[str]:
    """Gives the libraries' licences."""
    for name in ("scorekeeper", "templates", "static", "sitebuild/alone"):
        shutil.copytree(project / name, stage / "app" / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    shutil.copyfile(HERE / "__init__.py", stage / "app" / "sitebuild" / "__init__.py")
    shutil.copyfile(HERE / "packing.py", stage / "packing.py")
    shutil.copytree(HERE / "page", stage / "page")
    needed = libraries.needed((PROJECT / "requirements.txt").read_text("utf-8").splitlines())
    for name, library in needed.items():
        if name in libraries.COMPILED:  # beside the app, because it cannot be loaded from a zip file
            _run(sys.executable, "-m", "pip", *libraries.pip_arguments(library, stage / "app", _pyodide_info()))
        else:
            libraries.copy(library, stage / "libraries")
    for record in (stage / "app").glob("*.dist-info"):
        shutil.rmtree(record)
    return [libraries.licence(library) for library in needed.values()]


def _as_function_body(module: bytes) -> bytes:
    """A worker may import only as it starts, and reading this large module then would hold up every kept page."""
    body, _, exported = module.replace(b"import.meta.url", b"location.href").rpartition(b"export default")
    return b'"use strict";' + body + b"return" + exported


def _worker_files(packed: Path) -> dict[str, bytes]:
    # Plain names, because hosts know no type for .mjs, and may unzip a .gz on the way.
    files = {path.name: path.read_bytes() for path in sorted((HERE / "worker").iterdir())}
    files["pyodide.js"] = (PYODIDE / "pyodide.mjs").read_bytes()
    parts = []
    for name, content in {
        "pyodide.bin": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "runtime.bin": _as_function_body((PYODIDE / "pyodide.asm.mjs").read_bytes()),
        "standard.bin": (packed / "standard").read_bytes(),
        "app.bin": lzma.compress((packed / "app").read_bytes()),  # smaller than gzip, and by then Python can unpack it
        "served.bin": (packed / "served").read_bytes(),
    }.items():
        files[name] = gzip.compress(content, 6, mtime=0)
        digest = base64.b64encode(hashlib.sha256(content).digest()).decode()
        parts.append({"name": name, "size": len(files[name]), "sha256": digest})
    lock = {"info": _pyodide_info(), "packages": {}}
    facts = json.loads((packed / "facts.json").read_bytes()) | {"PARTS": parts, "LOCK": lock}
    files["build.js"] = "".join(f"export const {name} = {json.dumps(fact)};\n" for name, fact in facts.items()).encode()
    return files


def build(site: Path, project: Path = PROJECT) -> str:
    """Replaces the folder `site`, and gives the build's name."""
    if site.exists() and any(site.iterdir()) and not (site / "worker.js").exists():
        raise click.ClickException(f"{site} holds something other than a site, so it was left as it is.")
    version = fetch_pyodide()
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch)
        licences = [_PYODIDE_LICENCE.format(version=version), *_stage(stage, project)]
        _run("node", "compile.js", stage)
        files = _worker_files(stage / "out")
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(stage / "out" / "host", site, copy_function=shutil.copyfile)  # Pyodide's are writable by all
    # All that the worker loads lies under the build's name, so no cache on the way can mix two builds.
    name = hashlib.sha256(b"".join(files.values())).hexdigest()[:12]
    files["build.js"] += f'export const BUILD = "{name}";\n'.encode()
    (site / name).mkdir()
    for file, content in files.items():
        (site / name / file).write_bytes(content)
    (site / "worker.js").write_text(f'import "./{name}/main.js";\n', "utf-8")
    (site / "licences.txt").write_text(f"\n\n{'-' * 79}\n\n".join(licences), "utf-8")
    return name
