"""The HTTP client under every adapter."""

import httpx2
from socksio import SOCKSError

from suite_static.providers.errors import FatalError
from suite_static.providers.models import Model

CONNECT_ERRORS = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, SOCKSError)

_CONNECT_SECONDS = 10.0
_LIMITS = httpx2.Limits(max_connections=None, max_keepalive_connections=100)


def http_client(model: Model, timeout: float) -> httpx2.AsyncClient:
    """Make a client that takes proxies and certificates from the environment.

    Raises:
        FatalError: The environment names one that cannot be used.
    """
    try:
        return httpx2.AsyncClient(
            timeout=httpx2.Timeout(timeout, connect=_CONNECT_SECONDS),
            limits=_LIMITS,
            # Neither a redirect nor a proxy may carry a prompt to a server that was not named.
            # A transport of our own turns off the proxies, and keeps the certificates.
            follow_redirects=False,
            transport=httpx2.AsyncHTTPTransport(limits=_LIMITS) if model.on_loopback else None,
        )
    except OSError as error:
        raise FatalError(
            f"The certificates cannot be read ({error}): check SSL_CERT_FILE and SSL_CERT_DIR."
        ) from None
    except (ValueError, httpx2.InvalidURL):  # Its text may hold the proxy's password.
        raise FatalError(
            "The proxy settings cannot be used: write HTTPS_PROXY, HTTP_PROXY and ALL_PROXY "
            "as http://, https://, socks5:// or socks5h:// addresses, and check NO_PROXY."
        ) from None
