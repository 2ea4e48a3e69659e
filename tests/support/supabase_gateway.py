"""Stands where a hosted project's gateway does: it publishes signing keys, and can be slow or broken."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import jwt


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        gateway = self.server.gateway
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        gateway.requests.append((self.path.rpartition("/")[2], self.headers))
        fault = next((fault for ending, fault in gateway.faults.items() if self.path.endswith(ending)), None)
        if fault == "hang":
            gateway.closed.wait()
            return
        status, reply = (
            fault if isinstance(fault, tuple) else gateway.answer(self.command, self.path, self.headers, body)
        )
        if fault == "lose the reply":
            return
        self.send_response(status)
        self.send_header("Content-Length", str(len(reply)))
        self.send_header("Content-Type", "text/html" if reply.startswith(b"<") else "application/json")
        self.send_header("Set-Cookie", "visitor=1; Path=/")
        self.end_headers()
        self.wfile.write(reply)

    do_POST = do_GET


class Gateway:
    def __init__(self, supabase):
        self.supabase = supabase
        self.public_keys = []
        self.requests = []
        # By the end of a path: "hang", "lose the reply", or the status and body to answer with.
        self.faults = {}
        self.closed = threading.Event()
        self._upstream = httpx.Client(base_url=supabase.project.url, trust_env=False)
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.gateway = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def answer(self, method, path, headers, body):
        if path.endswith("jwks.json"):
            return 200, json.dumps({"keys": self.public_keys}).encode()
        token = headers["Authorization"].split()[1]
        if jwt.get_unverified_header(token)["alg"] != "HS256":
            # @supabase/lite knows only HS256. Signing again unchecked leaves the app as the one to refuse a forgery.
            token = self.supabase.token(jwt.decode(token, options={"verify_signature": False}))
        sent = {"apikey": headers["apikey"], "Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        response = self._upstream.request(method, path, content=body, headers=sent)
        return response.status_code, response.content

    def close(self):
        self.closed.set()
        self._http.shutdown()
        self._http.server_close()
