"""A scripted OpenAI-compatible server on loopback, which records the exact requests it gets."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DEFAULT_REPLY = "Have a banana and some porridge."


@dataclass
class Answer:
    """One scripted answer. `raw` replaces the whole body; `gate` holds a stream after its first piece."""

    text: str = DEFAULT_REPLY
    status: int = 200
    raw: bytes | None = None
    content_type: str = "application/json"
    refusal: str | None = None
    finish_reason: str | None = "stop"
    can_stream: bool = True
    gate: threading.Event | None = None
    hung_up: threading.Event = field(default_factory=threading.Event)


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = self.server.owner.answer_for(request)
        try:
            if request.get("stream") and answer.can_stream and answer.raw is None and answer.status == 200:
                self._stream(answer)
            else:
                self._whole(answer)
        except OSError:
            answer.hung_up.set()

    def _whole(self, answer):
        if answer.gate:
            answer.gate.wait(30)
        message = {"role": "assistant", "content": answer.text, "refusal": answer.refusal}
        good = {"choices": [{"index": 0, "message": message, "finish_reason": answer.finish_reason}]}
        body = answer.raw
        if body is None:
            body = json.dumps(good if answer.status == 200 else {"error": {"message": answer.text}}).encode()
        self.send_response(answer.status)
        self.send_header("Content-Type", answer.content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def _chunk(self, delta, finish_reason=None):
        chunk = {"choices": [{"index": 0, "delta": delta, "finish_reason": finish_reason}]}
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def _stream(self, answer):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for position, word in enumerate(answer.text.split(" ")):
            self._chunk({"content": (" " if position else "") + word, "refusal": answer.refusal})
            for _ in range(600 if answer.gate else 0):
                if answer.gate.wait(0.05):
                    break
                self.wfile.write(b": waiting\n\n")  # Fails once the caller has hung up.
        if answer.finish_reason:
            self._chunk({}, answer.finish_reason)
            self.wfile.write(b"data: [DONE]\n\n")


class ModelServer:
    def __init__(self):
        self.reset()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()

    def reset(self):
        self.requests = []
        self._script = []

    def will(self, *answers):
        """Queues answers: text, an `Answer`, or a function from the request to either. Then the default resumes."""
        self._script.extend(answers)

    def answer_for(self, request):
        self.requests.append(request)
        answer = self._script.pop(0) if self._script else DEFAULT_REPLY
        answer = answer(request) if callable(answer) else answer
        return Answer(answer) if isinstance(answer, str) else answer

    @property
    def sent(self):
        """All the text of the last request."""
        return "\n".join(message["content"] for message in self.requests[-1]["messages"])

    def close(self):
        self._http.shutdown()
        self._http.server_close()
