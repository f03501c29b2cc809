"""A system that does no work: a plugin, or with the argument "http", a JSON Lines service."""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from rolecall import Frame, Sentence, serve


def label(sentence: Sentence) -> list[Frame]:
    return sentence.frames or []


def answer(line: str) -> str:
    """Leave the words out of the reply, as the plugin does."""
    asked = json.loads(line)
    targets = [Frame(f["predicate"], [], f.get("lemma", "")) for f in asked["frames"]]
    frames = [
        {
            "predicate": f.predicate,
            "lemma": f.lemma,
            "arguments": [{"label": a.label, "start": a.start, "end": a.end} for a in f.arguments],
        }
        for f in label(Sentence(asked["words"], targets))
    ]
    return json.dumps({"length": len(asked["words"]), "frames": frames})


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # keeps the connection
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        lines = self.rfile.read(int(self.headers["Content-Length"])).decode().split("\n")[:-1]
        body = "\n".join(map(answer, lines)).encode()
        self.send_response_only(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


if sys.argv[1:] == ["http"]:
    server = HTTPServer(("127.0.0.1", 0), Handler)
    print(f"127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
else:
    serve(label)
