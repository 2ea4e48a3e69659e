import json
import logging
import subprocess
import sys
from pathlib import Path

import pytest

from tests.connections.using import GARMIN, STRAVA, ask, connect_garmin, connect_strava, state, sync
from tests.support.api import SignedOut
from tests.support.garmin import BEARER, KEY
from tests.support.strava import calling
from wolverine.connections import models
from wolverine.connections.sealing import KEY_FILE, FileSealer
from wolverine.connections.strava.oauth import read_tokens
from wolverine.connections.vault import OWNER
from wolverine.errors import InvalidError

SAMPLE = Path(__file__).with_name("stored-v1.json")


def test_a_fresh_store_lists_both_services_and_calls_neither(person, garmin, strava):
    listed = person.get("/connections")["connections"]
    assert [(x["service"], x["connected"], x["available"]) for x in listed] == [
        ("garmin", False, True),
        ("strava", False, True),
    ]
    assert garmin.requests == strava.requests == []


def test_credentials_are_never_stored_returned_logged_or_exported_in_clear(person, strava, model, caplog):
    caplog.set_level(logging.DEBUG)
    model.will(calling("list_activities"), "Fine.")
    replies = [connect_garmin(person), sync(person, since="2026-03-01"), connect_strava(person, strava)]
    replies += [person.ok("POST", f"{STRAVA}/refresh"), ask(person).body, person.get("/connections")]
    replies += [person.get("/export"), person.get("/memory/facts/export"), person.chat("Hello"), model.requests]
    outside = json.dumps(replies) + caplog.text
    assert "file1." in person.stored() and "file1." not in outside
    for secret in (KEY, BEARER, *strava.oauth.secrets):
        assert secret not in outside + person.stored()


def test_clearing_memory_or_restoring_leaves_connections_alone(person):
    backup = person.get("/export")
    connect_garmin(person)
    person.ok("DELETE", "/memory/facts?confirm=true")
    person.ok("POST", "/restore", backup)
    assert state(person, "garmin")["connected"]


def test_removing_records_leaves_connections_alone(person):
    connect_garmin(person)
    person.ok("DELETE", "/records?confirm=true")
    assert state(person, "garmin")["connected"]


def test_deleting_an_account_deletes_its_credentials_and_does_not_call_strava(account, strava):
    connect_strava(account, strava)
    strava.requests.clear()
    account.ok("DELETE", "/account?confirm=true")
    assert (account.stored(), strava.requests) == ("[]", [])


def test_credentials_open_only_for_their_owner(sign_in, http, supabase):
    owner, other, visitor, other_visitor = sign_in(), sign_in(), SignedOut(http), SignedOut(http)
    for each in (owner, other, visitor, other_visitor):
        connect_garmin(each)
    ((sealed,),) = supabase.rows("select credentials from garmin_connections where owner_id = %s", owner.id)
    supabase.rows("update garmin_connections set credentials = %s where owner_id = %s", sealed, other.id)
    key = models.GARMIN.key
    other_visitor.documents[key] = visitor.documents[key]
    visitor.documents[key] = visitor.documents[key] | {"credentials": sealed}
    visitor.documents[OWNER.key] = visitor.documents[OWNER.key] | {"id": owner.id}

    for each in (other, visitor, other_visitor):
        assert each.send("POST", f"{GARMIN}/sync").code == "unreadable_credentials"
    sync(owner, since="2026-03-01")


def test_sealed_text_is_bound_to_its_service_and_cannot_be_altered(tmp_path):
    sealer = FileSealer(tmp_path / "new" / KEY_FILE)
    sealed = sealer.seal(b"secret", owner="a", service="garmin")
    assert sealer.open(sealed, owner="a", service="garmin") == b"secret"
    assert sealed != sealer.seal(b"secret", owner="a", service="garmin")
    altered = sealed[:20] + ("A" if sealed[20] != "A" else "B") + sealed[21:]
    for text, service in [(sealed, "strava"), *((x, "garmin") for x in (altered, sealed[:-5], "file1.", "kms1.a.b"))]:
        with pytest.raises(InvalidError):
            sealer.open(text, owner="a", service=service)
    assert [(each.name, each.stat().st_mode & 0o777) for each in (tmp_path / "new").iterdir()] == [(KEY_FILE, 0o600)]


def test_a_damaged_key_file_is_left_alone_and_a_lost_one_means_connecting_again(visitor, strava, tmp_path):
    connect_garmin(visitor)
    connect_strava(visitor, strava)
    (tmp_path / KEY_FILE).write_text("damaged")
    assert visitor.send("PUT", GARMIN, {"api_key": KEY}).code == "key_file_unusable"
    assert (tmp_path / KEY_FILE).read_text() == "damaged"
    (tmp_path / KEY_FILE).unlink()
    assert ask(visitor).code == "unreadable_credentials"
    assert not visitor.ok("DELETE", STRAVA)["revoked"]
    connect_garmin(visitor)
    sync(visitor, since="2026-03-01")


def test_on_aws_credentials_are_sealed_through_kms(visitor, configure, tmp_path):
    import boto3
    from moto import mock_aws

    configure(AWS_DEFAULT_REGION="eu-west-1", AWS_EC2_METADATA_DISABLED="true", AWS_LAMBDA_FUNCTION_NAME="wolverine")
    assert visitor.send("PUT", GARMIN, {"api_key": KEY}).code == "no_credentials_key"
    with mock_aws():
        configure(WOLVERINE_AWS_CREDENTIALS_KEY=boto3.client("kms").create_key()["KeyMetadata"]["KeyId"])
        connect_garmin(visitor)
        sync(visitor, since="2026-03-01")
    assert visitor.documents[models.GARMIN.key]["credentials"].startswith("kms1.")
    assert not (tmp_path / KEY_FILE).exists()


def test_garmin_is_off_on_a_hosted_site_until_the_operator_turns_it_on(visitor, configure, garmin):
    configure(WOLVERINE_GARMIN_ENABLED="")
    connect_garmin(visitor)
    configure(AWS_LAMBDA_FUNCTION_NAME="wolverine")
    garmin.requests.clear()
    assert (state(visitor, "garmin")["available"], state(visitor, "strava")["available"]) == (False, True)
    assert visitor.send("PUT", GARMIN, {"api_key": KEY}).code == "connection_off"
    assert visitor.send("POST", f"{GARMIN}/sync").code == "connection_off"
    assert garmin.requests == []
    assert not visitor.ok("DELETE", GARMIN)["connection"]["connected"]
    configure(WOLVERINE_GARMIN_ENABLED="true", WOLVERINE_STRAVA_ENABLED="false")
    assert state(visitor, "garmin")["available"]
    assert visitor.send("POST", f"{STRAVA}/authorization").code == "connection_off"


def test_connections_stored_in_format_1_still_open(http, tmp_path):
    sample = json.loads(SAMPLE.read_text())
    (tmp_path / KEY_FILE).write_bytes(bytes.fromhex(sample["test_key"]))
    visitor = SignedOut(http, sample["documents"])
    assert sync(visitor)[-1]["connection"]["sync"]["since"] == "2025-10-01"
    owner, sealed = visitor.documents[OWNER.key]["id"], visitor.documents[models.STRAVA.key]["credentials"]
    kept = FileSealer(tmp_path / KEY_FILE).open(sealed, owner=f"browser:{owner}", service="strava")
    assert read_tokens(kept.decode()).refresh_token.startswith("refresh-")


def test_the_heavy_libraries_wait_for_their_first_use():
    program = "import sys, wolverine.app; print(*{'mcp', 'cryptography', 'httpx2', 'boto3'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout == "\n"
