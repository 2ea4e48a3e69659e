import pytest

from tests.support.supabase_gateway import Gateway


@pytest.fixture
def gateway(supabase, sign_in, configure):
    """The app reaches Supabase through this."""
    gateway = Gateway(supabase)
    configure(SUPABASE_URL=gateway.url)
    yield gateway
    gateway.close()
