import pytest

from support.players import open_evening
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
async def evening(campaign):
    async with open_evening(campaign) as evening:
        yield evening
