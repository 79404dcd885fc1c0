"""Reads what the runtime prints. Also used on the target, so it is plain Python."""

import json
from subprocess import PIPE, Popen


def read_answer(code, stdout, stderr):
    # A login shell may have printed first.
    last_line = stdout.strip().rpartition("\n")[2]
    try:
        answer = json.loads(last_line)
    except ValueError:
        answer = None
    if not isinstance(answer, dict):
        return {"failed": True, "msg": "perkind ended with code %s and no result: %s" % (code, stderr.strip()[-2000:])}
    if not answer.get("warnings"):
        answer.pop("warnings", None)
    return answer


def relay():
    """Runs the action plugin's command from within a module."""
    from ansible.module_utils.basic import AnsibleModule

    arguments = {"command": {"required": True}, "stdin": {"required": True, "no_log": True}}
    module = AnsibleModule(argument_spec=arguments, supports_check_mode=True)
    # If the command ends before it has read its input, `run_command` reports a broken pipe, and not the cause.
    process = Popen(["/bin/sh", "-c", module.params["command"]], stdin=PIPE, stdout=PIPE, stderr=PIPE)
    stdout, stderr = (output.decode("utf-8", "replace") for output in process.communicate(module.params["stdin"].encode()))
    answer = read_answer(process.returncode, stdout, stderr)
    for warning in answer.pop("warnings", []):
        module.warn(warning)
    (module.fail_json if answer.pop("failed", False) else module.exit_json)(**answer)
