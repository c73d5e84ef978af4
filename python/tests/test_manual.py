"""The manual's scripts are real runs. The examples of docs/guide/python.md are doctests."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import toleft

ROOT = Path(__file__).parents[2]


def blocks(page: str, language: str) -> list[str]:
    text = (ROOT / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def run_console(block: str, folder: Path) -> None:
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in f"\n{block}".split("\n$ ")[1:]:
        command, _, shown = example.partition("\n")
        options = {"cwd": folder, "env": {**os.environ, "PATH": path}, "text": True}
        run = subprocess.run(["sh", "-c", f"exec 2>&1; {command}"], capture_output=True, **options)
        assert run.stdout.rstrip() == shown.rstrip(), command


def test_the_audit_of_geos(tmp_path: Path) -> None:
    shutil.copytree(ROOT / "examples" / "data", tmp_path, dirs_exist_ok=True)
    [script] = blocks("guide/audit-a-kernel.md", "python")
    (tmp_path / "geos.py").write_text(script)
    renaming, audit, *_ = blocks("guide/audit-a-kernel.md", "console")
    assert audit.startswith("$ python geos.py")
    run_console(renaming + audit, tmp_path)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere() -> None:
    broken = []
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*/*.md")]:
        for path, anchor in re.findall(r"\]\((?!https:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(ROOT)}: {path}#{anchor}")
    assert broken == []


def test_the_package_docstring() -> None:
    assert doctest.testmod(toleft) == (0, 3)
