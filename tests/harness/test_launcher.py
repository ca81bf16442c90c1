"""The hook is called directly, so that no test tries a connection even if the hook is broken."""

import pytest

from harness.launcher import refuse_other_hosts


@pytest.mark.parametrize(
    ("event", "arguments"),
    [("socket.getaddrinfo", ("host.invalid", 443, 0, 0, 0)), ("socket.connect", (None, ("192.0.2.1", 443)))],
)
def test_other_hosts_are_refused(event, arguments):
    with pytest.raises(RuntimeError, match="refused a connection"):
        refuse_other_hosts(event, arguments)
