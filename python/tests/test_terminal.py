"""The command on a real terminal, which the tests in Rust do not have."""

import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest


def shown_by_node(*flags: str) -> bytes:
    command = [Path(sys.executable).with_name("toleft"), "node", "-", *flags]
    table = "name,x1,y1,x2,y2\n\x1b[2J\x9b0m,0,0,1,1\n"
    screen, terminal = pty.openpty()
    subprocess.run(command, input=table.encode(), stdout=terminal, stderr=terminal, check=True)
    os.write(terminal, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)
    return shown


@pytest.mark.parametrize("flags", [[], ["--format", "csv"]])
def test_a_label_cannot_steer_the_terminal(flags: list[str]) -> None:
    shown = shown_by_node(*flags)
    assert rb"\u001b[2J\u009b0m" in shown
    assert (b"1 edge" in shown) == (not flags)


def test_rows_that_go_to_a_file_are_counted(tmp_path: Path) -> None:
    assert b"edges.csv: 1 edge\r\n" in shown_by_node("--output", str(tmp_path / "edges.csv"))
