"""A web service that asks for a token. It calls all before a predicate its agent."""

import hmac
import json
import os
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

AUTHORIZATION = f"Bearer {os.environ['SRL_TOKEN']}".encode()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if not hmac.compare_digest(self.headers.get("Authorization", "").encode(), AUTHORIZATION):
            self.reply(401, {"error": "wrong token"})
            return
        sentence = json.loads(body)
        start = 0
        for frame in sentence.setdefault("frames", []):
            end = frame["predicate"]
            frame["arguments"] = (
                [{"label": "A0", "start": start, "end": end}] if start < end else []
            )
            start = end + 1
        self.reply(200, sentence)

    def reply(self, status: int, answer: object) -> None:
        self.send_response_only(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())


server = ThreadingHTTPServer(("127.0.0.1", int(os.environ["SRL_PORT"])), Handler)
print("listening on port", server.server_port, flush=True)
server.serve_forever()
