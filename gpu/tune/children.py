"""Runs commands so that a signal to stop leaves none of their processes behind."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from types import FrameType

_lock = threading.RLock()
_groups: set[int] = set()
_stopping = threading.Event()


def run(command: Sequence[str | Path]) -> subprocess.CompletedProcess[str]:
    """A compiler's own children share its process group, through which they are stopped."""
    with _lock:
        if _stopping.is_set():
            sys.exit()
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                 text=True, process_group=0)
        _groups.add(child.pid)
    with child:
        output, errors = child.communicate()
    with _lock:
        _groups.remove(child.pid)
    return subprocess.CompletedProcess(command, child.returncode, output, errors)


def _stop(number: int, _frame: FrameType | None) -> None:
    with _lock:
        _stopping.set()
        for group in _groups:
            with suppress(ProcessLookupError):
                os.killpg(group, signal.SIGKILL)
    sys.exit(128 + number)


def stop_on_signals(folder: Path) -> None:
    """Commands keep their temporary files in `folder`, which the caller removes as the exit unwinds."""
    os.environ["TMPDIR"] = str(folder)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _stop)
