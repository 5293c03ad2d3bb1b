import pytest

from gallery_support import evening
from web_support import Script, client_for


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
