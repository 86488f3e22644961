"""A stand-in for a Discord webhook, on this machine."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

SECRET = "sEcReT-wEbHoOk-ToKeN"


class LocalDiscord(ThreadingHTTPServer):
    """It keeps the messages that it accepts. `replies` come first; and while it is `down`, it hangs up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/1/{SECRET}"
        self.messages, self.replies, self.calls, self.down = [], [], 0, False
        self.on_call = lambda: None
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    @property
    def text(self):
        return "\n".join(each["content"] for each in self.messages)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, body = self.server, json.loads(self.rfile.read(int(self.headers["content-length"])))
        server.calls += 1
        server.on_call()
        if server.down:
            return
        fits = self.path.endswith(f"{SECRET}?wait=true") and 0 < len(body["content"]) <= 2000
        status, headers, reply = server.replies.pop(0) if server.replies else (200 if fits else 400, {}, {})
        if status == 200:
            server.messages.append(body)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *words):
        pass
