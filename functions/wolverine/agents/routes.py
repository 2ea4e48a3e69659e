from fastapi import APIRouter

from wolverine.agents.dependencies import AppAgents
from wolverine.agents.models import AgentCard
from wolverine.values import Frozen

router = APIRouter(tags=["agents"])


class AgentList(Frozen):
    agents: tuple[AgentCard, ...]


@router.get("/agents")
async def list_agents(agents: AppAgents) -> AgentList:
    return AgentList(agents=tuple(agent.card for agent in agents.values()))
