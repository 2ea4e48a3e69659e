"""Accounts and workspaces, as the API shows them."""

from datetime import datetime
from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field, StringConstraints

from wolverine.memory.models import Status
from wolverine.values import AS_LINE, Frozen, Input

Role = Literal["admin", "member"]
InviteCode = Annotated[str, StringConstraints(min_length=1, max_length=200), AS_LINE]

DISCLOSURE = (
    "Every admin of this workspace, now or later, can read the facts that you keep in it, including ended ones, "
    "and sees your email address.",
    "Each time that one does, you can see who and when.",
    "They cannot change your facts, or read your conversations, health records, plans or personal workspace.",
    "You start with an empty memory here, so add any allergy or condition that replies must respect. "
    "Your health records and plans come with you and stay private.",
    "You can leave at any time, which deletes your facts and conversations in this workspace.",
)


class AccountSummary(Frozen):
    id: UUID
    email: str | None
    model_calls_today: int
    daily_model_calls: int


class Member(Frozen):
    id: UUID
    email: str | None
    role: Role
    joined_at: datetime


class Invite(Frozen):
    id: UUID
    expires_at: datetime


class NewInvite(Invite):
    code: str = Field(description="Shown only this once. It lets one person join.")


class Workspace(Frozen):
    id: UUID = Field(description="Send it as the Wolverine-Workspace header to work in this workspace.")
    name: str
    personal: bool
    role: Role | None = Field(description="The caller's; null before joining.")
    member_count: int
    members: tuple[Member, ...] = Field(description="All of them for an admin; else the admins and the caller.")
    invites: tuple[Invite, ...] = Field(description="The open invitations that the caller made.")


class WorkspaceList(Frozen):
    workspaces: tuple[Workspace, ...]


class OneWorkspace(Frozen):
    workspace: Workspace


class Invitation(OneWorkspace):
    disclosure: tuple[str, ...] = DISCLOSURE


class NewWorkspace(Input):
    name: Annotated[str, StringConstraints(min_length=1, max_length=60), AS_LINE]


class InviteRequest(Input):
    code: InviteCode


class JoinRequest(InviteRequest):
    accept_disclosure: bool = False


class InspectedFact(Frozen):
    id: str
    agent_id: str
    content: str
    category: str
    status: Status
    confirmed: bool
    # As the database wrote them: a member can store a date that Python cannot hold, and must not break this view.
    expires_at: str | None
    created_at: str
    updated_at: str


class InspectedFacts(Frozen):
    facts: tuple[InspectedFact, ...]


class Inspection(Frozen):
    id: UUID
    at: datetime
    workspace_name: str
    admin_email: str | None = Field(description="Null once that account is deleted.")
    fact_count: int


class InspectionList(Frozen):
    inspections: tuple[Inspection, ...]
