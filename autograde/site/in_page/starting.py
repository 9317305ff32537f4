"""Makes the browser's Python as like a notebook's as it can be."""

import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from autograde.checks.captured_output import CappedOutput
from autograde.site.in_page import absent
from autograde.site.in_page.buttons import Buttons
from autograde.site.in_page.host import Host, listen_for_alarm
from autograde.site.in_page.shell import Shell


def start(host: Host) -> Buttons:
    listen_for_alarm()
    Shell.folder = Path("/notebook")
    Shell.folder.mkdir()
    sys.path[:] = [*(str(Path(entry).absolute()) for entry in sys.path), str(Shell.folder)]
    sys.dont_write_bytecode = True
    os.chdir(Shell.folder)
    CappedOutput.echo = host.echo
    vars(os).update(_exit=sys.exit, abort=sys.exit)  # which would end the marking too
    sys.meta_path.insert(0, absent.Finder())
    for ufunc in {value for value in vars(np).values() if isinstance(value, np.ufunc)}:
        vars(ufunc)["reduceat"] = partial(_reduceat, ufunc.reduceat)
    return Buttons(host)


def _reduceat(method: Any, array: Any, indices: Any, *arguments: Any, **keywords: Any) -> Any:
    """Alone among NumPy's routines, this one refuses 64-bit indices on a 32-bit Python."""
    if getattr(indices, "dtype", None) in (np.int64, np.uint32):
        indices = indices.astype(np.intp)
    return method(array, indices, *arguments, **keywords)
