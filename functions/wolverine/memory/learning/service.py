"""Runs the chosen extractor on a turn."""

from collections.abc import Sequence
from typing import Any

from starlette.concurrency import run_in_threadpool

from wolverine.inference.consent import require_consent
from wolverine.inference.models import Message
from wolverine.memory.learning.schemas import MAX_FINDINGS
from wolverine.memory.learning.turn import Turn
from wolverine.memory.models import Finding
from wolverine.services import Services
from wolverine.stores.documents import Store

ENGLISH_ONLY = "The built-in extractor reads English only. For other languages, choose the model extractor in Settings."


async def extract(
    services: Services, store: Store, turn: Turn, consent: bool
) -> tuple[tuple[Finding, ...], tuple[str, ...]]:
    """The findings, and anything the person should be told about how they were made."""
    from wolverine.memory.extraction import builtin, language, model  # Brings in numpy and the weights.

    embedder = await run_in_threadpool(services.embedders.get)
    if turn.settings.extractor == "builtin":
        findings = await run_in_threadpool(builtin.extract, turn, embedder)
        return tuple(findings[:MAX_FINDINGS]), () if findings or language.looks_english(turn.message) else (
            ENGLISH_ONLY,
        )

    async def ask(messages: Sequence[Message], schema: dict[str, Any]) -> Any:
        await run_in_threadpool(store.spend_model_call)
        return await services.model.structured(messages, schema, turn.settings.extraction_model)

    require_consent(services.model.endpoint.status(), consent)
    return tuple((await model.extract(turn, embedder, ask))[:MAX_FINDINGS]), ()
