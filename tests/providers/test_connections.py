"""Queries, proxies and certificates. Every socket here is on loopback."""

import os
import shutil
import socket
import socketserver
import ssl
import subprocess
import threading

import pytest

from suite_static.providers.errors import FatalError, Unreachable
from suite_static.providers.models import Model
from support.model_server import ModelServer


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for variable in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(variable)


@pytest.fixture
def remote(monkeypatch):
    """Take the loopback server for a remote one, which is reached through proxies."""
    monkeypatch.setattr(Model, "on_loopback", False)


@pytest.mark.parametrize("end", ["", "/", "/chat/completions"])
def test_an_azure_url_keeps_its_query(server, ask, monkeypatch, end):
    monkeypatch.setenv("OPENAI_API_KEY", "azure-secret")
    server.answer = "FAIL: since 2024-10-21"
    reply = ask("openai/m", url=f"{server.url}/deployments/m{end}?api-version=2024-10-21")
    [received] = server.requests
    assert received.path == "/v1/deployments/m/chat/completions?api-version=2024-10-21"
    assert (received.headers["api-key"], reply.text) == ("azure-secret", "FAIL: since 2024-10-21")


def test_a_token_in_the_query_is_sent_and_never_shown(server, ask, name):
    server.answer = "FAIL: long-secret"
    assert ask(name, url=f"{server.url}?token=long-secret").text == "FAIL: [redacted]"
    assert server.requests[0].path.endswith(
        ("/v1/messages?token=long-secret", "s?token=long-secret")
    )


@pytest.fixture
def socks(server, monkeypatch):
    """Run a SOCKS5 proxy that leads to the model server. Yields the connections it took."""
    taken = []

    def relay(source, target):
        while data := source.recv(65536):
            target.sendall(data)
        target.shutdown(socket.SHUT_WR)

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(64)
            self.request.sendall(b"\x05\x00")
            taken.append(self.request.recv(64))
            self.request.sendall(b"\x05\x00\x00\x01" + bytes(6))
            with socket.create_connection(server.server_address) as upstream:
                threading.Thread(target=relay, args=(self.request, upstream), daemon=True).start()
                relay(upstream, self.request)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        yield taken
        proxy.shutdown()


def test_a_socks_proxy_is_used(ask, name, socks, remote):
    assert ask(name).text == "PASS"
    assert socks


def test_loopback_never_goes_through_a_proxy(ask, name, socks):
    assert ask(name).text == "PASS"
    assert not socks


@pytest.mark.parametrize("model", ["openai/m", "anthropic/m", "ollama/m"])
def test_a_proxy_that_does_not_speak_socks_is_unreachable(ask, model, remote, monkeypatch):
    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(64)
            self.request.sendall(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as proxy:
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        try:
            with pytest.raises(Unreachable):
                ask(model)
        finally:
            proxy.shutdown()


def test_a_proxy_of_another_kind_is_explained(ask, name, remote, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "socks4://me:hunter22@127.0.0.1:1")
    with pytest.raises(FatalError, match="socks5://") as caught:
        ask(name)
    assert "hunter22" not in str(caught.value)


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_ssl_cert_file_is_trusted_on_loopback(ask, name, tmp_path, monkeypatch):
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem "
        "-out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    server = ModelServer()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    url = server.url.replace("http:", "https:")
    with server:
        with pytest.raises(Unreachable, match="CERTIFICATE_VERIFY_FAILED"):
            ask(name, url=url)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
        assert ask(name, url=url).text == "PASS"
