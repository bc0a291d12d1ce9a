"""Which proxy, if any, stands between this kernel and a relay."""

from importlib.util import find_spec
from ipaddress import ip_address

from websockets.exceptions import InvalidProxy
from websockets.proxy import get_proxy, parse_proxy
from websockets.uri import parse_uri

from ..errors import OnlineError


def proxy_for(address: str) -> str | None:
    """The proxy that the environment or the system sets. This machine is always reached direct."""
    uri = parse_uri(address)
    if _is_this_machine(uri.host) or not (proxy := (get_proxy(uri) or "").strip()):
        return None
    proxy = proxy if "://" in proxy else f"http://{proxy}"  # as curl and pip read it
    try:
        parse_proxy(proxy)
    except (InvalidProxy, ValueError):  # whose text would show the proxy's password
        raise OnlineError(
            "The proxy in https_proxy, http_proxy or socks_proxy is not an address such as "
            f'"http://proxy.example.org:3128". Correct it, or add {uri.host} to no_proxy.',
            "proxy",
        ) from None
    if proxy.startswith("socks") and not find_spec("python_socks"):
        raise OnlineError(
            "A SOCKS proxy is set, which needs one more package: pip install python-socks. "
            f"If the relay needs no proxy, add {uri.host} to no_proxy.",
            "proxy",
        )
    return proxy


def proxy_failure(proxy: str, address: str, error: BaseException) -> str:
    """What to say when `address` could not be reached through `proxy`."""
    via, cause = parse_proxy(proxy), error.__cause__ or error
    return (
        f"Cannot reach a relay at {address} through the proxy {via.scheme}://{via.host}:{via.port} "
        f"({cause}). Check both addresses. If the relay needs no proxy, add "
        f"{parse_uri(address).host} to no_proxy."
    )


def _is_this_machine(host: str) -> bool:
    try:
        number = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    number = getattr(number, "ipv4_mapped", None) or number
    return number.is_loopback or number.is_unspecified  # `serve --host 0.0.0.0` prints that
