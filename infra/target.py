"""One deployment: its account, its region and what it has there."""

from collections.abc import Callable

import boto3

from infra.buckets import Bucket
from infra.cloudformation import CloudStack
from infra.errors import DeployError
from infra.secret_store import SecretStore


class Target:
    def __init__(self, session: boto3.Session, name: str, say: Callable[[str], None]) -> None:
        if not session.region_name:
            raise DeployError("Choose a region, near the Supabase project: set AWS_REGION or pass --region.")
        self.session = session
        self.say = say
        self.account = session.client("sts").get_caller_identity()["Account"]
        self.stack = CloudStack(session, name, say)
        self.secrets = SecretStore(session, name)
        self.bundles = self.bucket(f"{name}-bundles-{self.account}-{session.region_name}")

    def __str__(self) -> str:
        return f"{self.stack.name} in account {self.account}, {self.session.region_name}"

    def bucket(self, name: str) -> Bucket:
        return Bucket(self.session, name, self.account)
