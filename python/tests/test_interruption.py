"""Work that would take hours lets other threads run, and ends at Ctrl-C."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

# The thread raises the signal only once the main thread is in the kernel, and it could not run
# then if the GIL were held.
SCRIPT = """
import os, signal, sys, threading, time
import numpy as np
import toleft

def interrupt(main):
    while True:
        time.sleep(0.05)
        frame = sys._current_frames()[main]
        if frame.f_code.co_name == "{function}" and calls_the_kernel(line_of(frame)):
            return os.kill(os.getpid(), signal.SIGINT)

def calls_the_kernel(line):
    return any(call in line for call in ["_native.", "job.", "function(*arguments)"])

def line_of(frame):
    with open(frame.f_code.co_filename) as source:
        return source.readlines()[frame.f_lineno - 1]

signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Thread(target=interrupt, args=[threading.get_ident()], daemon=True).start()
try:
    {call}
except KeyboardInterrupt:
    print(toleft.intersections([[0, 0, 2, 2], [0, 2, 2, 0]]).points.tolist())
"""


@pytest.mark.parametrize(
    ("function", "call"),
    [
        ("__init__", "toleft.intersections(np.arange(8e6).reshape(-1, 4), strategy='brute')"),
        ("<lambda>", "toleft.polygonize(np.random.default_rng(0).random((10**4, 4)))"),
        ("__init__", "toleft.Region(toleft.Polyline(np.random.default_rng(0).random((9999, 2))))"),
        ("_signs", "toleft.orient2d(np.broadcast_to(1e-300, (10**9, 2)), (1e300,) * 2, (3, 3))"),
    ],
)
def test_ctrl_c_stops_a_call(function, call):
    command = [sys.executable, "-c", SCRIPT.format(function=function, call=call)]
    assert subprocess.check_output(command, text=True, timeout=120).strip() == "[[1.0, 1.0]]"


def heed_ctrl_c() -> None:
    """A test run in the background ignores it, and its children would too."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("has_output", [False, True])
def test_ctrl_c_stops_the_command(has_output: bool, tmp_path: Path) -> None:
    old = tmp_path / "rows.csv"
    old.write_text("old")
    flags = ["--output", old] if has_output else []
    command = [Path(sys.executable).with_name("toleft"), "intersect", "-", *flags]
    with subprocess.Popen(command, stdin=subprocess.PIPE, preexec_fn=heed_ctrl_c) as program:
        # More than a pipe holds, so the program is reading once this returns.
        program.stdin.write(b"segment 0 0 1 1\n" * 20_000)
        program.stdin.flush()
        program.send_signal(signal.SIGINT)
        assert program.wait() == -signal.SIGINT
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "old")
