"""Starts the runtime. A request goes to its standard input, so it is never among a process's arguments."""

import base64
import datetime
import json
import os
import shlex
import subprocess
from collections.abc import Mapping
from pathlib import Path

from ansible.errors import AnsibleError
from ansible.module_utils.common.text.converters import to_text
from ansible.utils.display import Display

from ..module_utils.answer import read_answer

HERE = Path(__file__).parent


def plain(value):
    """What JSON can hold. To make text of a vault's value decrypts it."""
    if isinstance(value, Mapping):
        return {plain(key): plain(inner) for key, inner in value.items()}
    if isinstance(value, (list, tuple, set)):
        return [plain(item) for item in value]
    if isinstance(value, datetime.date):
        return value.isoformat()
    return value if value is None or isinstance(value, (int, float)) else str(to_text(value))


def brought(name, content, is_fallback=False):
    return {"name": name, "content": base64.b64encode(content).decode(), "isFallback": is_fallback}


def command(host):
    missing = (
        f"perkind.core needs Node 22.19 or later on {host}, and found no node on its PATH. "
        "Install it, add it with `environment`, or run the task on the controller with `delegate_to: localhost`."
    )
    answer = shlex.quote(json.dumps({"failed": True, "msg": missing}))
    launcher = shlex.quote((HERE / "launch.cjs").read_text())
    return f"command -v node >/dev/null && exec node -e {launcher}; cat >/dev/null; printf '%s\\n' {answer}"


def runtime_files(request):
    """For a host, or a user, that cannot read the collection."""
    paths = [*HERE.glob("runtime/*.mjs"), HERE / "kinds/index.json"]
    if request["parameters"].get("validate"):
        paths += HERE.glob("runtime/*.json")
    descriptor = json.loads((HERE / "kinds/index.json").read_text())["modules"].get(request["module"])
    if descriptor:
        paths.append(HERE / "kinds" / descriptor)
    return {path.relative_to(HERE).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def seal(text, key):
    """The nonce, the encrypted text and the tag, in base64."""
    # Ansible depends on this library. It is slow to load, and few tasks need it.
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    nonce = os.urandom(12)
    return base64.b64encode(nonce + AESGCM(key).encrypt(nonce, text.encode(), None)).decode()


def stdin_for(request, brings_runtime=False, key=None):
    runtime = {"files": runtime_files(request)} if brings_runtime else {"folder": os.fspath(HERE)}
    text = json.dumps(plain(request))
    return json.dumps({**runtime, "isSealed": bool(key)}) + "\n" + (seal(text, key) if key else text)


def ask(request):
    """Runs a request on the controller, for a lookup or a filter."""
    shell = ["/bin/sh", "-c", command("the controller")]
    done = subprocess.run(shell, input=stdin_for(request), capture_output=True, encoding="utf-8", check=False)
    answer = read_answer(done.returncode, done.stdout, done.stderr)
    for warning in answer.get("warnings", []):
        Display().warning(warning)
    if answer.get("failed"):
        raise AnsibleError(answer["msg"])
    return answer
