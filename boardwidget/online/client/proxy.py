"""Which proxy, if any, stands between this kernel and a relay."""

import re
from importlib.util import find_spec
from ipaddress import ip_address
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from ..errors import OnlineError

_PROXY = re.compile(r"(https?|socks[45][ah]?)://([^/@]*:[^/@]*@)?([\w.-]+|\[[\w:.]+])(:\d{1,5})?/?")


def proxy_for(address: str) -> str | None:
    """The proxy that the environment or the system sets. This machine is always reached direct."""
    uri, proxies = urlsplit(address), getproxies()
    host = uri.hostname or ""
    kinds = [uri.scheme, "socks", "https", *(["http"] if uri.scheme == "ws" else [])]
    kind = next((each for each in kinds if proxies.get(each, "").strip()), None)
    if not kind or _is_this_machine(host) or proxy_bypass(uri.netloc):
        return None
    proxy = proxies[kind].strip()
    proxy = proxy if "://" in proxy else f"http://{proxy}"  # as curl and pip read it
    if kind == "socks":  # macOS and Windows report a SOCKS proxy as http://
        proxy = proxy.replace("http://", "socks5h://")
    if not _PROXY.fullmatch(proxy):  # websockets' own error would show the proxy's password
        raise OnlineError(
            "The proxy in https_proxy, http_proxy or socks_proxy is not an address such as "
            f'"http://proxy.example.org:3128". Correct it, or add {host} to no_proxy.',
            "proxy",
        )
    if proxy.startswith("socks") and not find_spec("python_socks"):
        raise OnlineError(
            "A SOCKS proxy is set, which needs one more package: pip install python-socks. "
            f"If the relay needs no proxy, add {host} to no_proxy.",
            "proxy",
        )
    return proxy


def proxy_failure(proxy: str, address: str, error: BaseException) -> str:
    """What to say when `address` could not be reached through `proxy`."""
    via, cause = urlsplit(proxy), error.__cause__ or error
    place = via.netloc.rpartition("@")[2]  # without the password
    return (
        f"Cannot reach a relay at {address} through the proxy {via.scheme}://{place} "
        f"({cause}). Check both addresses. If the relay needs no proxy, add "
        f"{urlsplit(address).hostname} to no_proxy."
    )


def _is_this_machine(host: str) -> bool:
    try:
        number = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    number = getattr(number, "ipv4_mapped", None) or number
    return number.is_loopback or number.is_unspecified  # `serve --host 0.0.0.0` prints that
