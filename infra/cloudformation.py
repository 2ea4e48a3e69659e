"""Creates, updates and deletes the stack, telling what happens and why it failed."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import boto3
from botocore.exceptions import ClientError

from infra.errors import DeployError

if TYPE_CHECKING:
    from mypy_boto3_cloudformation.type_defs import StackEventTypeDef, StackTypeDef

TEMPLATE = Path(__file__).with_name("template.yaml")
TAG = {"Key": "application", "Value": "wolverine"}
POLL_SECONDS = 5
PATIENCE_SECONDS = 3_600
# A stack whose creation failed holds nothing and cannot be updated.
NEVER_CREATED = ("ROLLBACK_COMPLETE", "ROLLBACK_FAILED", "CREATE_FAILED")
STUCK = {
    "UPDATE_ROLLBACK_FAILED": "Choose Continue update rollback in the CloudFormation console, then deploy again.",
    "DELETE_FAILED": "Run `make teardown` to finish deleting it, then deploy again.",
    "REVIEW_IN_PROGRESS": "It has a change set that was never run. Run `make teardown`, then deploy again.",
}
# Reasons that only echo another resource's failure.
ECHOES = ("cancelled", "The following resource(s)", "User Initiated")


class CloudStack:
    def __init__(self, session: boto3.Session, name: str, say: Callable[[str], None]) -> None:
        self._client = session.client("cloudformation")
        self._say = say
        self.name = name
        self._found = self._describe(name)
        if self._found and TAG not in self._found.get("Tags", []):
            raise DeployError(f"The stack {name} is not one of Wolverine's. Choose another name with --stack.")

    @property
    def status(self) -> str | None:
        return self._found["StackStatus"] if self._found else None

    @property
    def parameters(self) -> dict[str, str]:
        found = self._found.get("Parameters", []) if self._found else []
        return {item["ParameterKey"]: item["ParameterValue"] for item in found}

    @property
    def outputs(self) -> dict[str, str]:
        found = self._found.get("Outputs", []) if self._found else []
        return {item["OutputKey"]: item["OutputValue"] for item in found}

    def settle(self) -> None:
        """An interrupted command leaves CloudFormation working."""
        if self._busy:
            self._say(f"Waiting for the stack's earlier {self.status} to end")
            self._follow(self._latest_event())

    def require_changeable(self) -> None:
        if advice := STUCK.get(self.status or ""):
            raise DeployError(f"The stack {self.name} is {self.status}. {advice}")

    def apply(self, parameters: Mapping[str, str]) -> None:
        if self.status in NEVER_CREATED:
            self._say("Clearing away the stack that failed to create")
            self.delete()
        request: dict[str, Any] = {
            "StackName": self.name,
            "TemplateBody": TEMPLATE.read_text(encoding="utf-8"),
            "Parameters": [{"ParameterKey": key, "ParameterValue": value} for key, value in parameters.items()],
            "Capabilities": ["CAPABILITY_IAM", "CAPABILITY_AUTO_EXPAND"],
            "Tags": self._found["Tags"] if self._found else [TAG],
        }
        latest = self._latest_event()
        try:
            started = self._client.update_stack(**request) if self._found else self._client.create_stack(**request)
        except ClientError as error:
            if "No updates are to be performed" not in str(error):
                raise
            self._say("  Nothing to change")
            return
        self._found = self._describe(started["StackId"])
        events = self._follow(latest)
        if self.status not in ("CREATE_COMPLETE", "UPDATE_COMPLETE"):
            raise self._failure(events)

    def delete(self) -> None:
        if self._found:
            latest = self._latest_event()
            self._client.delete_stack(StackName=self._found["StackId"])
            events = self._follow(latest)
            if self._found:
                raise self._failure(events)

    def resource(self, logical_id: str) -> str | None:
        """Unlike an output, this is known in a stack that is half made or half deleted."""
        if self._found is None:
            return None
        listed = self._client.describe_stack_resources(StackName=self._found["StackId"])["StackResources"]
        return next(
            (each.get("PhysicalResourceId") for each in listed if each["LogicalResourceId"] == logical_id), None
        )

    @property
    def _busy(self) -> bool:
        return (self.status or "").endswith("_IN_PROGRESS") and self.status not in STUCK

    def _describe(self, name: str) -> "StackTypeDef | None":
        try:
            [found] = self._client.describe_stacks(StackName=name)["Stacks"]
        except ClientError as error:
            if "does not exist" in str(error):
                return None
            raise
        return None if found["StackStatus"] == "DELETE_COMPLETE" else found

    def _latest_event(self) -> str | None:
        if self._found is None:
            return None
        events = self._client.describe_stack_events(StackName=self._found["StackId"])["StackEvents"]
        return events[0]["EventId"] if events else None

    def _events_since(self, stack_id: str, latest: str | None) -> "list[StackEventTypeDef]":
        newest_first: list[StackEventTypeDef] = []
        for page in self._client.get_paginator("describe_stack_events").paginate(StackName=stack_id):
            for event in page["StackEvents"]:
                if event["EventId"] == latest:
                    return newest_first[::-1]
                newest_first.append(event)
        return newest_first[::-1]

    def _follow(self, latest: str | None) -> "list[StackEventTypeDef]":
        events: list[StackEventTypeDef] = []
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self._found:
            stack_id = self._found["StackId"]
            self._found = self._describe(stack_id)
            for event in self._events_since(stack_id, events[-1]["EventId"] if events else latest):
                events.append(event)
                self._say(f"  {event['LogicalResourceId']:<28} {event['ResourceStatus']}")
            if not self._busy:
                break
            if time.monotonic() > deadline:
                raise DeployError(f"The stack is still {self.status} after an hour. Run this again to keep waiting.")
            time.sleep(POLL_SECONDS)
        return events

    def _failure(self, events: "list[StackEventTypeDef]") -> DeployError:
        causes = [
            f"{event['LogicalResourceId']} ({event['ResourceType']}): {reason}"
            for event in events
            if event["ResourceStatus"].endswith(("_FAILED", "ROLLBACK_IN_PROGRESS"))
            and (reason := event.get("ResourceStatusReason"))
            and not any(echo in reason for echo in ECHOES)
        ]
        fallback = self._found.get("StackStatusReason") if self._found else None
        listed = "\n  ".join(causes or [fallback or "CloudFormation gave no reason."])
        advice = STUCK.get(self.status or "", "Put that right and run this again.")
        return DeployError(f"The stack {self.name} ended as {self.status}, because of\n  {listed}\n{advice}")
