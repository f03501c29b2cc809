"""The gRPC server, with the services that go-plugin expects beside ours."""

import hmac
import os
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from typing import Any
from urllib.parse import quote

import grpc

from . import rolecall_pb2 as pb
from ._service import Service
from ._system import FatalError

MAX_MESSAGE = 64 << 20
MAX_ERROR = 2000  # characters: a status travels in a header
SERVING = b"\x08\x01"  # a grpc.health.v1.HealthCheckResponse


class Server:
    """Takes calls on gRPC's threads, and runs the author's code on the main one.

    Signal handlers, SQLite connections and PyTorch's modes all belong to a thread.
    """

    def __init__(self, service: Service, token: str) -> None:
        self.service, self.token = service, token
        self.jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        fatal, batch = grpc.StatusCode.FAILED_PRECONDITION, grpc.StatusCode.UNKNOWN
        services: dict[str, dict[str, grpc.RpcMethodHandler[Any, Any]]] = {
            "rolecall.v1.System": {
                "Open": self.unary(service.open, pb.Config, fatal),
                "Label": self.unary(service.label, pb.LabelRequest, batch),
                "Annotate": self.unary(service.annotate, pb.AnnotateRequest, batch),
                "Train": grpc.stream_stream_rpc_method_handler(
                    self.train, pb.TrainRequest.FromString, pb.TrainReply.SerializeToString
                ),
            },
            "grpc.health.v1.Health": {
                "Check": grpc.unary_unary_rpc_method_handler(lambda _request, _context: SERVING)
            },
            "plugin.GRPCController": {
                "Shutdown": grpc.unary_unary_rpc_method_handler(self.shutdown)
            },
        }
        self.grpc = grpc.server(
            ThreadPoolExecutor(max_workers=4),
            handlers=[grpc.method_handlers_generic_handler(*each) for each in services.items()],
            options=[("grpc.max_receive_message_length", MAX_MESSAGE)],
        )

    def listen(self, folder: str) -> tuple[str, str]:
        """Start, and return the network and address for the handshake."""
        if os.name == "nt":
            place = "tcp", f"127.0.0.1:{self.grpc.add_insecure_port('127.0.0.1:0')}"
        else:
            place = "unix", os.path.join(folder, "plugin")
            self.grpc.add_insecure_port("unix:" + quote(place[1]))
        self.grpc.start()
        return place

    def run(self) -> None:
        """Do the work of each call, until the host says to stop."""
        for job, outcome in iter(self.jobs.get, None):
            try:
                outcome.set_result(job())
            except BaseException as error:  # sys.exit too, or its call would never be answered
                outcome.set_exception(error)
        self.grpc.stop(grace=0.1).wait()

    def admit(self, context: grpc.ServicerContext) -> None:
        sent = dict(context.invocation_metadata()).get("rolecall-token", "")
        if not hmac.compare_digest(str(sent).encode(), self.token.encode()):
            context.abort(
                grpc.StatusCode.UNAUTHENTICATED, "this plugin answers only the host that started it"
            )

    def submit(self, job: Callable[[], Any], context: grpc.ServicerContext) -> Future[Any]:
        self.admit(context)
        outcome: Future[Any] = Future()
        self.jobs.put((job, outcome))
        return outcome

    def unary(
        self, method: Callable[[Any], Any], request_type: Any, code: grpc.StatusCode
    ) -> "grpc.RpcMethodHandler[Any, Any]":
        def handle(request: bytes, context: grpc.ServicerContext) -> Any:
            def job() -> Any:
                return method(request_type.FromString(request)).SerializeToString()

            return _result(self.submit(job, context), context, code)

        return grpc.unary_unary_rpc_method_handler(handle)

    def train(
        self, requests: Iterator[pb.TrainRequest], context: grpc.ServicerContext
    ) -> Iterator[pb.TrainReply]:
        replies: SimpleQueue[pb.TrainReply | None] = SimpleQueue()
        outcome = self.submit(partial(self.service.train, requests, replies.put), context)
        outcome.add_done_callback(lambda _: replies.put(None))
        yield from iter(replies.get, None)
        _result(outcome, context, grpc.StatusCode.UNKNOWN)

    def shutdown(self, _request: bytes, context: grpc.ServicerContext) -> bytes:
        self.admit(context)
        self.jobs.put(None)
        return b""


def _result(outcome: Future[Any], context: grpc.ServicerContext, code: grpc.StatusCode) -> Any:
    """Wait for a job, and end the call with its error if it has one."""
    if (error := outcome.exception()) is None:
        return outcome.result()
    if isinstance(error, FatalError):
        code, message = grpc.StatusCode.FAILED_PRECONDITION, str(error)
    else:
        package = os.path.dirname(__file__)
        stack = traceback.extract_tb(error.__traceback__)
        theirs = [frame for frame in stack if os.path.dirname(frame.filename) != package]
        places = "".join(traceback.format_list(theirs[-5:]))
        message = f"{type(error).__name__}: {str(error)[: MAX_ERROR // 2]}\n{places}".rstrip()
    context.abort(code, message[:MAX_ERROR].encode(errors="replace").decode())
