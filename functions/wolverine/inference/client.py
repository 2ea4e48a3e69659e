"""Calls to a language model, all through the `openai` client."""

import json
import re
import time
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import anyio

from wolverine.errors import RateLimitedError, TooLargeError, UnavailableError, UpstreamError, WolverineError
from wolverine.inference.endpoints import DEFAULT_MODEL, Endpoint, Request
from wolverine.inference.models import Message
from wolverine.inference.tools import CalledFunction, Move, ToolCall, ToolResult
from wolverine.values import printable

if TYPE_CHECKING:
    from ssl import SSLContext

    from openai import AsyncOpenAI

MAX_REPLY_CHARACTERS = 16_000
STRUCTURED_TOKENS = 600
# A reasoning model's hidden thinking counts against its output limit.
THINKING_TOKENS = 3_000
# llama.cpp, Ollama and vLLM read "<|im_end|>" and its kin in someone's text as the end of their turn.
_TEMPLATE_MARK = re.compile(r"<(?=[|｜]|(?:start|end)_of_turn>|/?s>|<SYS>>)|\[(?=/?(?:INST|SYSTEM_PROMPT)\])")
_OPENAI_MODEL = re.compile(r"(ft:)?(gpt-(?!oss)|chatgpt|o\d)")


@cache
def trusted_certificates() -> "SSLContext":
    """Reading them takes longer than the rest of making a client."""
    import httpx2

    return httpx2.create_ssl_context()


def _nonsense() -> UpstreamError:
    return UpstreamError("model_nonsense", "The model's answer was empty or unreadable. Try again.")


def _slow() -> UnavailableError:
    return UnavailableError("model_slow", "The model took too long to answer. Try again.")


def _refusal(status: int, code: str | None) -> WolverineError:
    """The provider's own message is left out: it can quote the prompt or the key."""
    if status == 429:
        cause = (
            "is out of credit. Check the provider's billing"
            if code == "insufficient_quota"
            else "is busy. Try again in a minute"
        )
        return RateLimitedError("model_rate_limited", f"The model {cause}.")
    if status in (401, 403):
        return UpstreamError("model_key_refused", "The model's server refused the key. Check OPENAI_API_KEY.")
    if status == 404:
        return UpstreamError(
            "model_unknown", "The server has no such model. Check WOLVERINE_MODEL and OPENAI_BASE_URL."
        )
    if code == "context_length_exceeded":
        return TooLargeError("model_context", "That is too long for the model. Lower WOLVERINE_CONTEXT_TOKENS.")
    if status >= 500:
        return UnavailableError("model_down", "The model's server had a fault. Try again shortly.")
    return UpstreamError("model_refused", f"The model's server turned the request down (status {status}).")


@contextmanager
def _plain_errors() -> Iterator[None]:
    import httpx2
    import openai

    try:
        yield
    except (TimeoutError, openai.APITimeoutError, httpx2.TimeoutException):
        raise _slow() from None
    except (openai.APIConnectionError, httpx2.HTTPError):
        raise UnavailableError(
            "model_down", "The model could not be reached. Check that it is running, then try again."
        ) from None
    except openai.APIStatusError as error:
        raise _refusal(error.status_code, error.code) from None
    except openai.APIError:
        raise _refusal(500, None) from None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        # The client does not validate replies, so one of the wrong shape fails wherever it is first used.
        raise _nonsense() from None


def _text(part: Any, finish_reason: str | None) -> str:
    if getattr(part, "refusal", None) or finish_reason == "content_filter":
        raise UpstreamError("model_declined", "The model declined to answer that. Try putting it another way.")
    return printable(getattr(part, "content", None) or "")


def _call(given: Any, position: int) -> ToolCall:
    """Some servers leave the id out, or give the arguments as an object."""
    arguments = given.function.arguments or ""
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    function = CalledFunction(name=printable(given.function.name), arguments=printable(text))
    return ToolCall(id=printable(given.id or f"call_{position}"), function=function)


@dataclass(frozen=True)
class ModelClient:
    endpoint: Endpoint
    max_reply_tokens: int

    def request(
        self, messages: Sequence[Message | ToolResult], max_tokens: int, model: str | None = None, **more: Any
    ) -> Request:
        """The exact body that will be sent."""
        name = model or self.endpoint.model
        plain = [each.model_dump() | {"content": _TEMPLATE_MARK.sub(r"\g<0> ", each.content)} for each in messages]
        body: Request = {"model": name, "messages": plain, "store": False}
        if name == DEFAULT_MODEL:
            body |= {"max_completion_tokens": max_tokens, "reasoning_effort": "none"}
        elif _OPENAI_MODEL.match(name):  # Reasoning models refuse `max_tokens` and `temperature`.
            body["max_completion_tokens"] = max_tokens + THINKING_TOKENS
        else:  # Ollama reads only the older name.
            body["max_tokens"] = max_tokens
        return self.endpoint.adapt(body | more)

    async def reply(self, request: Request) -> AsyncGenerator[str]:
        """The reply, in pieces when the request streams. Closing the iterator drops the connection."""
        length = 0
        blank = True
        async with await self._connect() as client:
            with _plain_errors():
                async for piece in self._pieces(client, request):
                    length += len(piece)
                    if length > MAX_REPLY_CHARACTERS:
                        raise _nonsense()
                    if text := piece.lstrip() if blank else piece:
                        blank = False
                        yield text
        if blank:
            raise _nonsense()

    async def structured(self, messages: Sequence[Message], schema: dict[str, Any], model: str | None = None) -> Any:
        """The model's JSON, parsed but not checked against the schema."""
        shape = {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": schema}}
        request = self.request(messages, STRUCTURED_TOKENS, model, response_format=shape, stream=False)
        text = "".join([piece async for piece in self.reply(request)])
        with _plain_errors():
            return json.loads(text.strip().removeprefix("```json").strip("`"))

    async def move(self, request: Request) -> Move:
        """The answer to a request that offers tools. It does not stream."""
        async with await self._connect() as client:
            with _plain_errors(), anyio.fail_after(self.endpoint.timeout_seconds):
                answer = await client.chat.completions.create(
                    model=request["model"], messages=request["messages"], extra_body=request
                )
                choice = answer.choices[0]
                text = _text(choice.message, choice.finish_reason).strip()
                calls = tuple(_call(each, position) for position, each in enumerate(choice.message.tool_calls or ()))
        if not (text or calls) or len(text) > MAX_REPLY_CHARACTERS:
            raise _nonsense()
        return Move(role="assistant", content=text, tool_calls=calls)

    async def _connect(self) -> "AsyncOpenAI":
        url, key = await anyio.to_thread.run_sync(self.endpoint.connect, abandon_on_cancel=True)
        from openai import AsyncOpenAI, DefaultAsyncHttpxClient

        # A proxy named in the environment must not see traffic meant for this computer.
        local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
        http = DefaultAsyncHttpxClient(trust_env=not local, verify=trusted_certificates())
        # No retries: the person is waiting, and the whole call must fit a gateway's time limit.
        return AsyncOpenAI(
            base_url=url, api_key=key, timeout=self.endpoint.timeout_seconds, max_retries=0, http_client=http
        )

    async def _pieces(self, client: "AsyncOpenAI", request: Request) -> AsyncIterator[str]:
        from openai import AsyncStream
        from openai.types.chat import ChatCompletion

        deadline = time.monotonic() + self.endpoint.timeout_seconds
        with anyio.fail_after(self.endpoint.timeout_seconds):
            answer = await client.chat.completions.create(
                model=request["model"],
                messages=request["messages"],
                stream=request.get("stream", False),
                extra_body=request,
            )
            if isinstance(answer, AsyncStream) and "json" in answer.response.headers.get("content-type", ""):
                answer = ChatCompletion.construct(**json.loads(await answer.response.aread()))  # It cannot stream.
        if isinstance(answer, ChatCompletion):
            yield _text(answer.choices[0].message, answer.choices[0].finish_reason)
            return
        finished = False
        while True:
            with anyio.fail_after(deadline - time.monotonic()):
                chunk = await anext(answer, None)
            if chunk is None:
                break
            for choice in chunk.choices[:1]:
                finished = finished or choice.finish_reason is not None
                yield _text(choice.delta, choice.finish_reason)
        if not finished:
            raise UnavailableError("model_interrupted", "The model stopped part-way through. Try again.")
