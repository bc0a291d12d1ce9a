"""What stands between a kernel and a relay on a campus. All of it listens on loopback."""

import os
import re
import select
import shutil
import socket
import socketserver
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import trustme

from tests.online.rig import free_port, until

ROOT = Path(__file__).parents[2]


class Forwarder(socketserver.ThreadingTCPServer):
    """Carries each connection to one port of this machine, whatever name was asked for.

    As `kind` "http" or "socks5h" it is a proxy, and as "tcp" a stretch of network.
    """

    def __init__(self, kind, target_port, refuse=False):
        super().__init__(("127.0.0.1", 0), _Forwarding)
        self.kind, self.target_port, self.refuse = kind, target_port, refuse
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.asked = []  # the hosts that clients wanted
        self.silent = self.closed = False
        threading.Thread(target=self.serve_forever, args=(0.02,)).start()

    def close(self):
        self.closed = True
        self.shutdown()
        self.server_close()


class _Forwarding(socketserver.BaseRequestHandler):
    def handle(self):
        if self.server.kind == "tcp" or getattr(self, f"greet_{self.server.kind}")():
            target = ("127.0.0.1", self.server.target_port)
            with suppress(OSError), socket.create_connection(target) as far:
                self.carry({self.request: far, far: self.request})

    def greet_http(self):
        self.server.asked.append(self.request.recv(4096).split()[1].decode().rpartition(":")[0])
        status = b"407 Proxy Authentication Required" if self.server.refuse else b"200 OK"
        self.request.sendall(b"HTTP/1.1 " + status + b"\r\nContent-Length: 0\r\n\r\n")
        return not self.server.refuse

    def greet_socks5h(self):
        self.request.recv(4096)
        self.request.sendall(b"\5\0")
        self.server.asked.append(self.request.recv(4096)[5:-2].decode())
        self.request.sendall(bytes([5, 2 if self.server.refuse else 0, 0, 1]) + bytes(6))
        return not self.server.refuse

    def carry(self, other):
        """Once silenced, a connection stays open and carries nothing, not even its own end."""
        silenced = False
        while not self.server.closed:
            ready = select.select([] if silenced else list(other), [], [], 0.02)[0]
            silenced |= self.server.silent
            for end in () if silenced else ready:
                if not (data := end.recv(65536)):
                    return
                other[end].sendall(data)


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@contextmanager
def nginx(folder, relay_port):
    """nginx with TLS and the very `location` of docs/relay.md. Gives its port and its CA's file."""
    program = shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))
    assert program, "This test needs nginx: apt-get install nginx-light"
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "s.pem")
    manual = (ROOT / "docs/relay.md").read_text(encoding="utf-8")
    location = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off; {" ".join(f"{each}_temp_path {each};" for each in buffers)}
            server {{
                listen 127.0.0.1:{port} ssl; ssl_certificate s.pem; ssl_certificate_key s.pem;
                {location.replace("8765", str(relay_port))}
            }}
        }}""")
    log = folder / "nginx.log"
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", log]) as server:
        try:
            until(lambda: listens(port) or server.poll() is not None)
            assert server.poll() is None, log.read_text()
            yield port, folder / "ca.pem"
        finally:
            server.kill()
