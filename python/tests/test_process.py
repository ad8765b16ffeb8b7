"""The package in a process: threads, Ctrl-C, fork, and the command."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import tercet
from support import command, environment, python, scipy_label

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")

# Each would run for hours. The thread that sends Ctrl-C runs only if the call releases the GIL.
ENDLESS = {
    "count": "tercet.count_islands(np.broadcast_to(True, (10**10, 10**4)))",
    "measure": "tercet.measure_islands(np.broadcast_to(True, (10**10, 10**4)), threads=1)",
    "route": "tercet.shortest_route(distances, round_trip=True, time_limit=None)",
    "plan": "tercet.plan_routes({'demand': [0] + [1] * 1499}, distances, vehicles=30, capacity=60, time_limit=None)",
    "dust": "tercet.simulate_dust(room)",
}
INTERRUPTED = """
import os, signal, threading
import numpy as np
import tercet

signal.signal(signal.SIGINT, signal.default_int_handler)
x, y = np.random.default_rng(1).integers(0, 10**6, (2, 1500, 1))
distances = np.hypot(x - x.T, y - y.T).astype(int)
room = np.full((1000, 1000), 10**9)
room[2:4, 0] = -1
tercet.count_islands([[1]])
threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {call}
except KeyboardInterrupt:
    print("interrupted, and then", tercet.count_islands([[1]]))
"""


@posix_only
@pytest.mark.parametrize("job", ENDLESS)
def test_ctrl_c_ends_a_call(job):
    done = python("-c", INTERRUPTED.format(call=ENDLESS[job]))
    assert (done.stdout, done.stderr) == ("interrupted, and then 1\n", "")


def test_threads_may_share_an_array():
    land = np.random.default_rng(1).random((300, 300)) < 0.4
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(tercet.label_islands, [land] * 16))
    assert [np.array_equal(labels, scipy_label(land)[0]) for labels, _ in results] == [True] * 16


@posix_only
def test_a_forked_child_can_use_threads():
    script = """
import os, numpy, tercet
count = lambda: tercet.count_islands(numpy.ones((2000, 2000), bool), threads=2)
count()
if os.fork() == 0:
    os._exit(count() + 40)
print(os.waitstatus_to_exitcode(os.wait()[1]))
"""
    assert python("-c", script).stdout == "41\n"


def test_the_command_answers_without_numpy():
    done = python("-X", "importtime", "-m", "tercet", "islands", input="4 2\n1 0 0 1\n0 1 0 0\n0 0\n")
    assert (done.returncode, done.stdout) == (0, "2\n")
    assert "tercet._native" in done.stderr and "numpy" not in done.stderr


def test_the_command_has_its_own_name_and_exit_codes():
    assert command("--version").stdout == f"tercet {tercet.__version__}\n"
    done = command("route", "--no-such-flag")
    assert done.returncode == 2 and "Usage: tercet route" in done.stderr


@posix_only
def test_the_command_takes_any_file_name(tmp_path):
    done = command("dust", os.fsdecode(bytes(tmp_path) + b"/\xff.txt"))
    assert done.returncode == 2 and "Traceback" not in done.stderr


@posix_only
def test_ctrl_c_ends_the_command():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "tercet", "dust"], env=environment(), **pipes) as process:
        # More than a pipe holds, so the command has started by the time that this is written.
        process.stdin.write(b"100000 6 1\n" + b"0 0 0 0 0 0\n" * 50_000)
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
        assert b"Traceback" not in process.stderr.read()


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "powershell", "elvish"])
def test_completions_know_the_flags(shell):
    script = command("completions", shell).stdout
    assert "connectivity" in script and "round-trip" in script


@posix_only
def test_bash_completes_a_flag():
    ask = 'COMP_WORDS=(tercet islands --conn); COMP_CWORD=2; _tercet tercet --conn islands; echo "$COMPREPLY"'
    done = subprocess.run(["bash"], input=command("completions", "bash").stdout + ask, capture_output=True, text=True)
    assert done.stdout == "--connectivity\n"


def test_each_subcommand_has_a_man_page(tmp_path):
    assert command("man", "--out", tmp_path).returncode == 0
    assert (tmp_path / "tercet.1").read_text() == command("man").stdout
    for name, flag in {"islands": "connectivity", "route": "revisit", "plan": "vehicles", "dust": "seconds"}.items():
        assert flag in (tmp_path / f"tercet-{name}.1").read_text()
