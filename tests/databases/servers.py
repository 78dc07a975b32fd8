"""A real PostgreSQL and a real Spark Connect server, on loopback and in temporary folders."""

import os
import shutil
import signal
import socket
import socketserver
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

USER, PASSWORD = "chartist", "made-up/s3cret"


def require(found, reason):
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)
    return found


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _serving(command, folder, ready, stop, **options):
    """Until the server has written `ready`, and then until the tests are done with it."""
    log = Path(folder, "log")
    with (
        log.open("wb") as output,
        subprocess.Popen(command, cwd=folder, stdout=output, stderr=output, **options) as process,
    ):
        try:
            eventually(lambda: ready in log.read_bytes() or process.poll() is not None, 300)
            assert process.poll() is None, log.read_text("utf-8")
            yield
        finally:
            process.send_signal(stop)


@contextmanager
def postgresql():
    """Gives its port."""
    require(find_spec("psycopg") and find_spec("sqlalchemy"), "the extra `postgresql` is not installed")
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = Path(require(next(iter(debian), shutil.which("initdb")), "PostgreSQL's server is not installed"))
    # PostgreSQL refuses to run as root.
    options = {"user": "nobody", "env": os.environ | {"LC_ALL": "C"}} if os.geteuid() == 0 else {}
    with TemporaryDirectory() as folder:
        Path(folder, "password").write_text(PASSWORD, "utf-8")
        for path in (folder, f"{folder}/password") if options else ():
            shutil.chown(path, "nobody")
        setup = f"-D data -U {USER} -A scram-sha-256 --pwfile password -E UTF8 --locale C --no-sync"
        subprocess.run([initdb, *setup.split()], cwd=folder, check=True, capture_output=True, **options)
        port = free_port()
        settings = f"-D data -h 127.0.0.1 -p {port} -F -c unix_socket_directories= -c timezone=Europe/Berlin"
        command = [initdb.resolve().with_name("postgres"), *settings.split()]
        with _serving(command, folder, b"ready to accept connections", signal.SIGQUIT, **options):
            yield port


@contextmanager
def spark():
    """Gives its port."""
    package = require(find_spec("grpc") and find_spec("pyspark"), "the extra `spark` is not installed")
    require(shutil.which("java"), "Java is not on PATH")
    home, port = Path(package.origin).parent, free_port()
    settings = {
        "connect.grpc.binding.address": "127.0.0.1",
        "connect.grpc.binding.port": port,
        "driver.host": "127.0.0.1",
        "driver.memory": "600m",
        # These make it start sooner.
        "driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        "ui.enabled": "false",
        "sql.catalogImplementation": "in-memory",
        "sql.shuffle.partitions": 1,
        "sql.session.timeZone": "Europe/Berlin",
    }
    command = [
        home / "bin/spark-submit",
        *("--master", "local[1]", "--class", "org.apache.spark.sql.connect.service.SparkConnectServer"),
        *(part for name, value in settings.items() for part in ("--conf", f"spark.{name}={value}")),
        "spark-internal",
    ]
    with TemporaryDirectory() as folder:
        variables = {"SPARK_HOME": str(home), "SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_DIRS": folder}
        environment = os.environ | variables | {"PYSPARK_PYTHON": sys.executable}
        with _serving(command, folder, b"Spark Connect server started", signal.SIGKILL, env=environment):
            yield port


@contextmanager
def cut_after(port, byte_count):
    """Gives the port of a relay to `port`, which drops a connection once the server has sent so much."""

    def pump(source, target, room):
        with suppress(OSError):
            while room > 0 and (data := source.recv(min(room, 65_536))):
                target.sendall(data)
                room -= len(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as server:
                threading.Thread(target=pump, args=(self.request, server, sys.maxsize), daemon=True).start()
                pump(server, self.request, byte_count)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield relay.server_address[1]
        finally:
            relay.shutdown()
