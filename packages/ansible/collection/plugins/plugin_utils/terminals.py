"""Tells when a command needs a terminal. Its standard input can then carry no request, as that would never end."""

import re

SSH_OPTIONS = ("ssh_args", "ssh_common_args", "ssh_extra_args")
FORCES_TERMINAL = re.compile(r"(^|\s)-(tt+|t\s+-t)(\s|$)|(?i:RequestTTY[= ]+force)")
SUDO_LACKS_TERMINAL = re.compile(r"^sudo: .*\btty\b", re.IGNORECASE | re.MULTILINE)


def is_needed(connection, is_pipelining):
    ssh_arguments = [connection.get_option(name) for name in SSH_OPTIONS] if connection.transport == "ssh" else []
    if any(FORCES_TERMINAL.search(text or "") for text in ssh_arguments):
        return True
    become = connection.become
    if not become:
        return False
    # Before ansible-core 2.19, a plugin cannot say that it works only without pipelining.
    if become.name == "su" or become.require_tty or not getattr(become, "pipelining", True):
        return True
    # Without pipelining, Ansible types the password into a terminal.
    return bool(become.get_option("become_pass")) and not is_pipelining


def was_missed(done):
    """Whether sudo refused to start a command, as its option `requiretty` makes it."""
    return not done["stdout"].strip() and bool(SUDO_LACKS_TERMINAL.search(done["stderr"]))
