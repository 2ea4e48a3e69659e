"""A stand-in for Strava's connector: a real MCP server with OAuth, built from the SDK, on loopback."""

import json
import socket
import threading
from urllib.parse import parse_qsl, urlsplit

import anyio
import httpx2
import uvicorn
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions, RevocationOptions
from mcp.server.mcpserver import MCPServer
from mcp_types import ToolAnnotations

from tests.support.garmin import Fault
from tests.support.model_server import Answer
from tests.support.strava_oauth import Provider

SCOPES = ["activity:read_all", "profile:read_all", "activity:write"]
RUN = {"id": "901", "name": "Quokka Ridge tempo", "start_date_local": "2026-03-01T08:00:00", "distance": 12_400}
# What a server of an earlier protocol version says to the newer handshake.
UNKNOWN_METHOD = Fault(400, b'{"jsonrpc": "2.0", "id": null, "error": {"code": -32601, "message": "Not found"}}')


def calling(*calls):
    """A scripted model's answer that calls tools, each a name or a (name, arguments) pair."""
    pairs = [(each, {}) if isinstance(each, str) else each for each in calls]
    made = [
        {
            "id": f"call-{position}",
            "type": "function",
            "function": {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)},
        }
        for position, (name, given) in enumerate(pairs)
    ]
    message = {"role": "assistant", "content": None, "tool_calls": made}
    return Answer(raw=json.dumps({"choices": [{"message": message, "finish_reason": "tool_calls"}]}).encode())


class StravaServer:
    def __init__(self):
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.url = f"{self.origin}/mcp"
        self.environment = {"WOLVERINE_STRAVA_ENABLED": "true", "WOLVERINE_STRAVA_MCP_URL": self.url}
        self.oauth = Provider(self.url)
        self.reset()
        self._app = self._build().streamable_http_app()
        self._browser = httpx2.Client(trust_env=False, verify=False)
        config = uvicorn.Config(self._serve, interface="asgi3", log_config=None, timeout_graceful_shutdown=1)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def reset(self):
        self.oauth.reset()
        self.hung_up = threading.Event()
        self.activities, self.calls, self.requests, self._faults = [RUN], [], [], []

    def will(self, what, fault, after=0):
        """Answers one request for a path or an MCP method with a `Fault`, or calls a function first."""
        self._faults.append([what, fault, after])

    def visit(self, url):
        """Opens Strava's page as the person would, and gives the query that they come back with."""
        return dict(parse_qsl(urlsplit(self._browser.get(url).headers["location"]).query))

    def _build(self):
        auth = AuthSettings(
            issuer_url=self.origin,
            resource_server_url=self.url,
            validate_token_resource=True,
            scopes_supported=SCOPES,
            required_scopes=SCOPES[:1],
            client_registration_options=ClientRegistrationOptions(enabled=True, valid_scopes=SCOPES),
            revocation_options=RevocationOptions(enabled=True),
        )
        server = MCPServer("Strava", auth_server_provider=self.oauth, auth=auth, log_level="WARNING")

        def tool(name, read_only, result):
            def run(first: int = 30, activity_id: str = "") -> str:
                self.calls.append(name)
                return json.dumps(result(first, activity_id), indent=2)

            hints = None if read_only is None else ToolAnnotations(read_only_hint=read_only)
            server.add_tool(run, name=name, description=f"Strava's {name}.", annotations=hints)

        tool("list_activities", True, lambda first, _: {"activities": self.activities[:first]})
        tool("get_activity_performance", None, lambda _, wanted: {"901": {"average_heartrate": 163}}[wanted])
        tool("get_gear", True, lambda *_: [])
        tool("update_activity", False, lambda *_: "updated")
        tool("get_training_plan", False, lambda *_: "a plan was made")
        tool("give_kudos", None, lambda *_: "given")
        return server

    async def _serve(self, scope, receive, send):
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        unread = [await receive()]
        while unread[-1].get("more_body"):
            unread.append(await receive())
        body = b"".join(each.get("body", b"") for each in unread)
        what = json.loads(body).get("method") if scope["path"] == "/mcp" and body else scope["path"]
        self.requests.append((what, body.decode()))
        for entry in [each for each in self._faults if each[0] == what]:
            entry[2] -= 1
            if entry[2] < 0:
                self._faults.remove(entry)
                if fault := await anyio.to_thread.run_sync(entry[1]) if callable(entry[1]) else entry[1]:
                    return await self._fail(fault, receive, send)

        async def replay():
            return unread.pop(0) if unread else await receive()

        return await self._app(scope, replay, send)

    async def _fail(self, fault, receive, send):
        if fault.hang:
            await receive()  # Until the caller gives up.
            self.hung_up.set()
        given = (fault.headers or {"Content-Type": "application/json"}).items()
        headers = [(name.encode(), value.encode()) for name, value in given]
        await send({"type": "http.response.start", "status": fault.status, "headers": headers})
        await send({"type": "http.response.body", "body": fault.body, "more_body": fault.cut})

    def close(self):
        self._browser.close()
        self._server.should_exit = True
        self._thread.join(5)
