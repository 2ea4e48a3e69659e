"""A deployment's secrets in SSM Parameter Store."""

import hashlib
import secrets
from collections.abc import Collection, Mapping

import boto3

from wolverine.aws.secrets import ADDRESS_KEY, ORIGIN_SECRET

GENERATED = (ADDRESS_KEY, ORIGIN_SECRET)


class SecretStore:
    def __init__(self, session: boto3.Session, stack: str) -> None:
        self._ssm = session.client("ssm")
        self.path = f"/wolverine/{stack}"
        pages = self._ssm.get_paginator("get_parameters_by_path").paginate(Path=self.path, WithDecryption=True)
        found = {item["Name"].rpartition("/")[2]: item for page in pages for item in page["Parameters"]}
        self.values = {name: item["Value"] for name, item in found.items()}
        self._versions = {name: item["Version"] for name, item in found.items()}

    @property
    def version(self) -> str:
        return hashlib.sha256(repr(sorted(self._versions.items())).encode()).hexdigest()[:12]

    def changes(self, given: Mapping[str, str]) -> dict[str, str]:
        missing = {name: secrets.token_urlsafe(32) for name in GENERATED if name not in self.values}
        return missing | {name: value for name, value in given.items() if self.values.get(name) != value}

    def put(self, values: Mapping[str, str]) -> None:
        for name, value in values.items():
            put = self._ssm.put_parameter(Name=f"{self.path}/{name}", Value=value, Type="SecureString", Overwrite=True)
            self.values[name], self._versions[name] = value, put["Version"]

    def remove(self, names: Collection[str]) -> None:
        for name in set(names) & set(self.values):
            self._ssm.delete_parameter(Name=f"{self.path}/{name}")
            del self.values[name], self._versions[name]
