import pytest

from tests.support.mem0_servers import KEY, Hosted, SelfHosted
from wolverine.mem0 import client


@pytest.fixture(scope="session")
def servers(tmp_path_factory, embedders):
    running = {"hosted": Hosted(), "self_hosted": SelfHosted(tmp_path_factory.mktemp("mem0"), embedders.get())}
    yield running
    for server in running.values():
        server.close()


@pytest.fixture(params=["hosted", "self_hosted"])
def mem0(request, servers, configure, monkeypatch):
    server = servers[request.param]
    server.reset()
    monkeypatch.setattr(client, "POLL_SECONDS", 0.01)
    configure(
        WOLVERINE_MEMORY_ADAPTIVE_MEM0_BASE_URL=server.url,
        WOLVERINE_MEMORY_ADAPTIVE_MEM0_KIND=server.kind,
        MEM0_API_KEY=KEY,
    )
    return server


@pytest.fixture
def runner(mem0, account):
    """An account that has chosen Mem0 and sent a message since."""
    account.set(mode="automatic", provider="mem0")
    account.learn("thanks")
    return account
