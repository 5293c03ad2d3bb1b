import pytest

from support.players import evening
from support.web import Script, client_for


@pytest.fixture
def client(campaign):
    with client_for(campaign) as client:
        yield client


@pytest.fixture
def script(client):
    return Script(client)


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def table(campaign):
    async with evening(campaign) as table:
        yield table
