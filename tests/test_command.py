"""The `coursework` command, in a clone and from a wheel."""

import os
import signal
import socket
import subprocess
import sys
import zipfile
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from hatchling.builders.wheel import WheelBuilder
from jupyter_lab import COMMAND, serve
from lessons import PATHS, ROOT

from coursework.command import main

NAMES = [path.name for path in PATHS]


def test_the_default_folder_is_in_the_home(tmp_path, monkeypatch, capsys):
    home = tmp_path / "Zoë Smith"
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    main(["--no-launch"])
    assert sorted(os.listdir(home / "linear-regression-course")) == NAMES
    assert str(home / "linear-regression-course") in capsys.readouterr().out


def test_a_second_run_adds_what_is_missing_and_keeps_the_rest(tmp_path, capsys):
    main([str(tmp_path), "--no-launch"])
    (tmp_path / NAMES[1]).write_bytes(b"my work")
    (tmp_path / NAMES[4]).unlink()
    capsys.readouterr()
    main([str(tmp_path), "--no-launch"])
    added, kept = capsys.readouterr().out.split("Kept")
    assert (tmp_path / NAMES[1]).read_bytes() == b"my work"
    assert (tmp_path / NAMES[4]).read_bytes() == PATHS[4].read_bytes()
    assert [name for name in NAMES if name in added] == [NAMES[4]]
    assert [name for name in NAMES if name in kept] == [NAMES[1]] and "fresh copy" in kept


def test_a_folder_that_cannot_be_made(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Cannot use the folder"):
        main([str(tmp_path / "file" / "lessons")])


@pytest.mark.parametrize(("option", "said"), [("--help", "FOLDER"), ("--version", "coursework 0.")])
def test_help_and_version(option, said, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([option])
    assert said in capsys.readouterr().out


def test_a_console_that_cannot_print_the_name(tmp_path):
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    subprocess.run([*COMMAND, tmp_path / "课程", "--no-launch"], env=ascii_only, check=True)
    assert sorted(os.listdir(tmp_path / "课程")) == NAMES


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_it_avoids_a_busy_port_asks_for_a_token_and_stops_on_ctrl_c(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = str(busy.getsockname()[1])
        with serve(tmp_path, JUPYTER_PORT=port) as server:
            assert not server.url.endswith(port)
            lesson, fetch = (
                f"{server.url}/api/contents/{NAMES[0]}",
                build_opener(ProxyHandler({})).open,
            )
            assert fetch(f"{lesson}?token={server.token}").status == 200
            with pytest.raises(HTTPError, match="403"):
                fetch(lesson)
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 0
    log = server.log.read_text(errors="replace")
    assert f"/lab/tree/{NAMES[0]}" in log and "KeyboardInterrupt" not in log


def test_a_wheel_carries_the_lessons_and_the_data(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    script = COMMAND[-1] + "; import coursework as c"
    script += "; print(c.data_path('ames.csv'), len(c.load_houses()))"
    said = subprocess.check_output(
        [sys.executable, "-c", script, "mine", "--no-launch"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
        text=True,
    )
    assert said.endswith(f"{tmp_path / 'site/coursework/bundled/data/ames.csv'} 47\n")
    assert sorted(os.listdir(tmp_path / "mine")) == NAMES
