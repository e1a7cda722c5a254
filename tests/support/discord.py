"""A Discord webhook on loopback that enforces Discord's limits, and a clock that never really sleeps."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "s3cr3t-T0ken_of_the_webhook"
# The mock's own bucket: Discord tells its size only through the headers.
BUCKET, BUCKET_SECONDS = 5, 2


class Clock:
    """Stands in for the `time` module."""

    def __init__(self):
        self.now = 0.0
        self.slept = []

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.slept.append(seconds)
        self.now += seconds


class MockDiscord(ThreadingHTTPServer):
    """`answers` are used up first, one for each request.

    Each is a status, a status with a body, "hang", None for the usual answer, or a function that gives one.
    """

    def __init__(self, clock):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/webhooks/123/{TOKEN}"
        self.clock = clock
        self.answers = []
        # Words that a filter blocks, each with Discord's error code.
        self.filters = {}
        self.queries = []
        self.messages = []
        # The limits that a client broke.
        self.offences = []
        self.closing = threading.Event()
        self.left, self.resets_at, self.barred_until = BUCKET, 0, 0
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def other_url(self, number):
        """The URL of another webhook."""
        return self.url.replace("/123/", f"/456{number}/")

    def take(self):
        """What has been posted since the last call, as one text. Rate limits start afresh."""
        messages, self.messages = self.messages, []
        self.clock.now += 3600
        return "\n\n".join(messages)


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *details):
        pass

    def do_POST(self):
        mock = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        mock.queries.append(query := parse_qs(urlsplit(self.path).query))
        now = mock.clock.now
        if now >= mock.resets_at:
            mock.left, mock.resets_at = BUCKET, now + BUCKET_SECONDS
        kept = {
            "length": body["content"].strip() and len(body["content"].encode("utf-16-le")) <= 4000,
            "mentions": body.get("allowed_mentions") == {"parse": []},
            "previews": body.get("flags") == 4,
            "wait": query.get("wait") == ["true"],
            "type": self.headers["Content-Type"] == "application/json",
            "agent": re.fullmatch(r"DiscordBot \(https://\S+, [0-9.]+\)", self.headers["User-Agent"]),
            "version": self.path.startswith("/api/v10/webhooks/"),
            "rate": mock.left and now >= mock.barred_until,
        }
        if broken := [limit for limit, ok in kept.items() if not ok]:
            mock.offences += broken
            return self.reply(*((429, {"retry_after": BUCKET_SECONDS}) if "rate" in broken else (400, {})))
        if codes := [code for word, code in mock.filters.items() if word in body["content"]]:
            return self.reply(400, {"code": codes[0]})
        answer = mock.answers.pop(0) if mock.answers else None
        answer = answer() if callable(answer) else answer
        if answer == "hang":
            return mock.closing.wait()
        if answer:
            status, reply = answer if isinstance(answer, tuple) else (answer, {"message": self.path})
            mock.barred_until = now + reply.get("retry_after", 0)
            return self.reply(status, reply)
        mock.left -= 1
        mock.messages.append(body["content"])
        return self.reply(200, {"id": str(len(mock.queries))})

    def reply(self, status, body):
        mock, data = self.server, json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Length", str(len(data)))
        self.send_header("X-RateLimit-Remaining", str(mock.left))
        self.send_header("X-RateLimit-Reset-After", str(mock.resets_at - mock.clock.now))
        if 300 <= status < 400:
            self.send_header("Location", mock.url)
        self.end_headers()
        self.wfile.write(data)
