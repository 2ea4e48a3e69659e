"""An agent, as read from its folder."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field, StringConstraints

from wolverine.errors import NotFoundError
from wolverine.values import Frozen, Input

DEFAULT_AGENT = "health"


class AgentMemory(Input):
    adaptive: bool = Field(True, description="False: the agent neither learns nor receives facts.")


class AgentCard(Input):
    """The contents of SOUL.yaml."""

    id: Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]{0,39}$")]
    name: Annotated[str, StringConstraints(min_length=1, max_length=60)]
    description: Annotated[str, StringConstraints(max_length=200)] = ""
    starters: Annotated[tuple[str, ...], Field(max_length=6, description="Suggested first messages.")] = ()
    memory: AgentMemory = AgentMemory()


class Agent(Frozen):
    card: AgentCard
    soul: str
    instructions: str


def find_agent(agents: Mapping[str, Agent], agent_id: str) -> Agent:
    if agent_id not in agents:
        raise NotFoundError("unknown_agent", f"There is no such agent. Choose one of: {', '.join(agents)}.")
    return agents[agent_id]
