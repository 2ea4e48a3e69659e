"""Tools as a model is offered them, calls them, and hears back."""

import json
from typing import Any, Literal

from wolverine.inference.models import Message
from wolverine.values import Frozen, printable


class ToolOffer(Frozen):
    name: str
    description: str
    parameters: dict[str, Any]

    def as_sent(self) -> dict[str, Any]:
        return {"type": "function", "function": self.model_dump()}


class CalledFunction(Frozen):
    name: str
    arguments: str

    def parsed_arguments(self) -> dict[str, Any] | None:
        """None unless they are a JSON object that can be sent on."""
        try:
            parsed = json.loads(self.arguments.strip() or "{}")
            text = json.dumps(parsed, ensure_ascii=False, allow_nan=False)
        except (ValueError, RecursionError):
            return None
        return parsed if isinstance(parsed, dict) and printable(text) == text else None


class ToolCall(Frozen):
    id: str
    type: Literal["function"] = "function"
    function: CalledFunction


class Move(Message):
    """The model's turn: calls to make, or else its answer."""

    tool_calls: tuple[ToolCall, ...]


class ToolResult(Frozen):
    role: Literal["tool"] = "tool"
    tool_call_id: str
    content: str
