"""The handshake, and the choice between a function and a class."""

import os
import signal
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from . import rolecall_pb2 as pb
from ._model import Frame, Layer, Sentence
from ._server import Server
from ._service import Service
from ._system import System

PROTOCOL_VERSION = 1


def _move_stdout_aside() -> int | None:
    """Send all that is printed, even by C code, to stderr. Return the way to the host, if any."""
    if os.environ.pop("ROLECALL_PLUGIN", None) != "semantic-roles":
        return None
    to_host = os.dup(1)
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    return to_host


# On import, since the libraries that are imported next may print.
_to_host = _move_stdout_aside()


def serve(
    system: Callable[[Sentence], Iterable[Frame]] | type[System],
    *,
    name: str = "",
    version: str = "",
    needs: Layer = Layer.WORDS,
    uses: Layer = Layer.TARGETS,
    provides: Layer = Layer.NONE,
) -> None:
    """Answer the host with a function that labels a sentence, or with a subclass of System.

    The system cannot label without the layers in `needs`, and is sent those in `uses` too where
    there are any. `provides` are the layers that its `annotate` can add.
    """
    if _to_host is None:
        sys.exit(
            "This is a plugin, which rolecall starts. Register it with\n"
            f"  rolecall system add NAME -- {sys.executable} {sys.argv[0]}"
        )
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the host decides when a plugin ends
    description = pb.Description(
        name=name or Path(sys.argv[0]).stem,
        version=version,
        needs=needs,
        uses=uses | Layer.WORDS,
        provides=provides,
    )
    service = Service(system if isinstance(system, type) else _as_class(system), description)
    server = Server(service, token=os.environ.pop("ROLECALL_PLUGIN_TOKEN"))
    network, address = server.listen(os.environ["PLUGIN_UNIX_SOCKET_DIR"])
    os.write(_to_host, os.fsencode(f"1|{PROTOCOL_VERSION}|{network}|{address}|grpc\n"))
    server.run()


def _as_class(function: Callable[[Sentence], Iterable[Frame]]) -> type[System]:
    return type("Function", (System,), {"label": staticmethod(function)})
