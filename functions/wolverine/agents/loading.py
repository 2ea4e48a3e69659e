"""Reads agents from folders that hold a SOUL.md and a SOUL.yaml."""

import re
from pathlib import Path

import yaml
from pydantic import ValidationError

from wolverine.agents.models import Agent, AgentCard
from wolverine.paths import BUNDLED
from wolverine.settings import SettingsError

MAX_SOUL_CHARACTERS = 20_000
_INSTRUCTIONS = re.compile(r"^## Instructions[ \t]*\n(.*?)(?=^## |\Z)", re.MULTILINE | re.DOTALL)


def read_agent(folder: Path) -> Agent:
    """The system prompt is SOUL.md's `## Instructions` section, or the whole file when it has none."""
    try:
        soul = (folder / "SOUL.md").read_text(encoding="utf-8-sig")
        card = AgentCard.model_validate({"id": folder.name, **yaml.safe_load((folder / "SOUL.yaml").read_bytes())})
    except ValidationError as error:
        problem = error.errors()[0]
        raise SettingsError(f"{folder / 'SOUL.yaml'}: {problem['loc'][0]}: {problem['msg']}.") from None
    except (OSError, UnicodeError, TypeError, yaml.YAMLError):
        raise SettingsError(f"{folder} needs a SOUL.md in UTF-8 and a SOUL.yaml that holds a YAML mapping.") from None
    if not soul.strip() or len(soul) > MAX_SOUL_CHARACTERS:
        raise SettingsError(f"{folder / 'SOUL.md'} must hold 1 to {MAX_SOUL_CHARACTERS:,} characters.")
    section = _INSTRUCTIONS.search(soul)
    return Agent(card=card, soul=soul, instructions=(section[1] if section else soul).strip())


def load_agents(extra: Path | None) -> dict[str, Agent]:
    """The health agent first, then the others that ship, then the operator's, which may replace one by id."""
    if extra is not None and not extra.is_dir():
        raise SettingsError(f"The agents folder {extra} does not exist.")
    parents = [BUNDLED / "agents", *([extra] if extra else [])]
    folders = [BUNDLED, *(soul.parent for parent in parents for soul in sorted(parent.glob("*/SOUL.md")))]
    return {agent.card.id: agent for agent in map(read_agent, folders)}
