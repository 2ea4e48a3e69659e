from fastapi import APIRouter

from wolverine.agents.models import AgentCard
from wolverine.dependencies import AppServices
from wolverine.values import Frozen

router = APIRouter(tags=["agents"])


class AgentList(Frozen):
    agents: tuple[AgentCard, ...]


@router.get("/agents")
async def list_agents(services: AppServices) -> AgentList:
    return AgentList(agents=tuple(agent.card for agent in services.agents.values()))
