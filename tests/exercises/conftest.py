import pytest


@pytest.fixture
def seeds(request):
    return range(1, request.config.getoption("seeds") + 1)
