import logging
import os

import boto3
import pytest

from tests.infra.cloud import Cloud


@pytest.fixture(scope="module")
def moto():
    """Dummy credentials and a loopback endpoint, in place of whatever the developer's shell has."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    cloud = Cloud()
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        files = {"AWS_CONFIG_FILE": os.devnull, "AWS_SHARED_CREDENTIALS_FILE": os.devnull}
        for name, value in (cloud.environment | files).items():
            patch.setenv(name, value)
        patch.setattr(boto3, "DEFAULT_SESSION", None)
        yield cloud
    cloud.close()


@pytest.fixture
def cloud(moto):
    moto.reset()
    return moto
