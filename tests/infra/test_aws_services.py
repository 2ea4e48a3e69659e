"""SSM, the daily limits and KMS, against moto."""

import json
import socket
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime

import pytest
from botocore.stub import Stubber
from pydantic import SecretStr, create_model
from starlette.requests import Request

from wolverine.aws.limits import DailyLimits
from wolverine.aws.sealing import KmsSealer
from wolverine.aws.secrets import Secrets, with_stored_secrets
from wolverine.aws.stack import Stack
from wolverine.errors import ForbiddenError, InvalidError, RateLimitedError, UnavailableError

PATH = "/wolverine/site"


def store_secret(cloud, name, value, path=PATH):
    cloud.client("ssm").put_parameter(Name=f"{path}/{name}", Value=value, Type="SecureString", Overwrite=True)


def test_secrets_are_read_once_and_only_this_sites(cloud):
    for number in range(12):  # More than a page.
        store_secret(cloud, f"KEY_{number}", f"value {number}")
    store_secret(cloud, "OTHER", "theirs", "/wolverine/site-2")
    secrets = Secrets(PATH)
    assert secrets.get("KEY_0") == "value 0"
    store_secret(cloud, "KEY_11", "changed")
    assert (secrets.get("KEY_11"), secrets.get("OTHER")) == ("value 11", None)


def test_any_secret_setting_is_read_from_ssm_when_first_used(cloud):
    section = create_model("Section", stored=SecretStr, plain=SecretStr)(stored="ssm:KEY", plain="as given")
    settings = with_stored_secrets(create_model("Settings", section=type(section))(section=section), Secrets(PATH))
    store_secret(cloud, "KEY", "stored later")
    assert [secret.get_secret_value() for _, secret in settings.section] == ["stored later", "as given"]


def test_a_silent_service_is_given_up_on_after_two_attempts(cloud, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("AWS_ENDPOINT_URL", f"http://127.0.0.1:{silent.getsockname()[1]}")
        monkeypatch.setattr("wolverine.aws.clients.READ_SECONDS", 0.05)
        with pytest.raises(UnavailableError):
            Secrets(PATH).get("OPENAI_API_KEY")
        silent.setblocking(False)
        for _ in range(2):
            silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


@pytest.fixture
def instance(cloud, clock):
    """Makes the limits as one Lambda instance holds them."""
    store_secret(cloud, "ADDRESS_KEY", "random")
    cloud.client("dynamodb").create_table(
        TableName="limits",
        BillingMode="PAY_PER_REQUEST",
        AttributeDefinitions=[{"AttributeName": "id", "AttributeType": "S"}],
        KeySchema=[{"AttributeName": "id", "KeyType": "HASH"}],
    )

    def make(**changes):
        chosen = {"limits_table": "limits", "signed_out_chat": True, "calls_per_caller": 2, "calls_in_all": 5}
        limits = DailyLimits(Stack(**chosen | changes), Secrets(PATH), clock, accounts=True)
        return lambda address: limits(Request({"type": "http", "client": (address, 0)}))

    return make


def test_signed_out_chat_is_off_until_turned_on(instance):
    with pytest.raises(ForbiddenError, match="Sign in"):
        instance(signed_out_chat=Stack.from_environment().signed_out_chat)("192.0.2.1")


def test_both_limits_hold_across_instances_until_midnight(instance, clock):
    one, other = instance(), instance()
    one("192.0.2.1")
    other("192.0.2.1")
    for call in (one, other) * 3:  # Refusals take nothing from the total.
        with pytest.raises(RateLimitedError, match="You have used today's 2"):
            call("192.0.2.1")
    one("192.0.2.2")
    other("192.0.2.3")
    one("192.0.2.4")
    with pytest.raises(RateLimitedError, match="This site has used"):
        other("192.0.2.5")
    clock.set("2026-03-04T00:00:00Z")
    one("192.0.2.1")


@pytest.mark.parametrize(
    "addresses",
    [
        ("2001:db8:0:100::1", "2001:db8:0:100:ffff::2", "2001:DB8:0:1ff::3"),
        ("192.0.2.1", "::ffff:192.0.2.1", "192.0.2.1"),
        ("", "nonsense", "more nonsense"),
    ],
)
def test_one_subscribers_addresses_are_one_caller(instance, addresses):
    call = instance()
    call(addresses[0])
    call(addresses[1])
    with pytest.raises(RateLimitedError):
        call(addresses[2])
    call("2001:db8:0:200::1")


def test_counts_expire_and_hold_no_address_nor_a_link_between_days(instance, cloud, clock):
    call = instance()
    call("192.0.2.77")
    clock.set("2026-03-04T09:00:00Z")
    call("192.0.2.77")
    items = cloud.client("dynamodb").scan(TableName="limits")["Items"]
    assert "192.0.2" not in json.dumps(items)
    assert len({item["id"]["S"].rpartition("/")[2] for item in items} - {"all"}) == 2
    expiries = {datetime.fromtimestamp(int(item["expires_at"]["N"]), UTC) for item in items}
    assert expiries == {datetime(2026, 3, 4, 1, tzinfo=UTC), datetime(2026, 3, 5, 1, tzinfo=UTC)}


def test_without_a_count_there_is_no_call(instance):
    with pytest.raises(UnavailableError):
        instance(limits_table="missing")("192.0.2.1")


@pytest.fixture
def sealer(cloud):
    return KmsSealer(cloud.client("kms").create_key()["KeyMetadata"]["KeyId"])


def test_credentials_open_only_for_their_owner_and_service(sealer):
    token = b"refresh token " * 1000
    sealed = sealer.seal(token, owner="ann", service="strava")
    assert b"refresh" not in b"".join(urlsafe_b64decode(part) for part in sealed.split(".")[1:])
    assert sealer.open(sealed, owner="ann", service="strava") == token
    for owner, service in (("bob", "strava"), ("ann", "garmin")):
        with pytest.raises(InvalidError):
            sealer.open(sealed, owner=owner, service=service)


def test_altered_credentials_do_not_open(sealer):
    version, key, box = sealer.seal(b"token", owner="ann", service="strava").split(".")
    flipped = urlsafe_b64encode(urlsafe_b64decode(box)[::-1]).decode()
    for altered in (
        "",
        "é",
        f"kms2.{key}.{box}",
        f"{version}.{key}.{flipped}",
        f"{version}.{key}.",
        f"{version}..{box}",
    ):
        with pytest.raises(InvalidError):
            sealer.open(altered, owner="ann", service="strava")


def test_credentials_sealed_in_format_1_still_open(sealer):
    with sealer._kms.calling() as kms, Stubber(kms) as stub:
        stub.add_response("decrypt", {"Plaintext": bytes(range(32))})
        assert (
            sealer.open("kms1.d3JhcHBlZA==.MDEyMzQ1Njc4OWFiQ345FjgtLXCkFrvf0daNLZ5Vefna", owner="ann", service="strava")
            == b"token"
        )
