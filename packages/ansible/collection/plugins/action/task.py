"""Does for every module what only the controller can: templates, a role's files and vaults. The rest is the runtime's."""

import os
import shlex
import uuid

from ansible.errors import AnsibleActionFail, AnsibleError
from ansible.module_utils.parsing.convert_bool import boolean
from ansible.plugins.action import ActionBase

from ..module_utils.answer import read_answer
from ..plugin_utils import launcher, templates, terminals

# Ansible does not know that we belong to these, and a play that kept one must not lose its restricted account.
OTHER_GROUPS = ("group/ansible.builtin.k8s", "group/kubernetes.core.k8s")


def as_data(answer):
    """What the cluster holds must never be taken for a template."""
    if templates.MARKS_TEMPLATES:
        return answer
    from ansible.utils.unsafe_proxy import wrap_var

    return wrap_var(answer)


class ActionModule(ActionBase):
    def run(self, tmp=None, task_vars=None):
        self._supports_async = True
        super().run(tmp, task_vars)
        module = self._module_name
        parameters = {**self._other_defaults(task_vars), **self._task.args}
        request = {
            "module": module,
            "parameters": parameters,
            "check": self._task.check_mode,
            "diff": self._task.diff,
            "omit": f"omitted-{uuid.uuid4().hex}",
            "files": {},
        }
        if parameters.get("template") is not None:
            request["files"]["template"] = self._render(parameters["template"], {**task_vars, "omit": request["omit"]})
        if not boolean(parameters.get("remote_src") or False):
            for name in ("src", "kubeconfig", "local_path"):
                self._find(name, request)
        if module == "k8s_exec" and not isinstance(parameters.get("command") or [], list):
            try:
                parameters["command"] = shlex.split(str(parameters["command"]))
            except ValueError as error:
                raise AnsibleActionFail(f"command: {error}") from None
        return self._send(request, task_vars)

    @property
    def _module_name(self):
        """Not the task's `resolved_action`, which in some versions of Ansible is this plugin's name."""
        loader = self._shared_loader_obj.module_loader
        found = loader.find_plugin_with_context(self._task.action, collection_list=self._task.collections)
        return found.resolved_fqcn.rpartition(".")[2]

    @property
    def _is_local(self):
        return self._connection.transport.rpartition(".")[2] == "local"

    def _other_defaults(self, task_vars):
        levels = self._task.module_defaults or []
        groups = [level[group] for level in levels for group in OTHER_GROUPS if group in level]
        merged = {name: value for group in groups for name, value in self._templar.template(group).items()}
        omitted = task_vars.get("omit")
        return {name: value for name, value in merged.items() if omitted is None or value != omitted}

    def _render(self, given, variables):
        files = []
        for entry in given if isinstance(given, list) else [given]:
            name, settings = templates.read_entry(entry)
            path = self._find_needle("templates", name)
            text = templates.render(self._templar, path, self._loader._get_file_contents(path)[0], settings, variables)
            files.append(launcher.brought(path, text.encode()))
        return files

    def _find(self, name, request):
        """Looks for a parameter's file as Ansible does, in the role first. One that is not found is left to the target."""
        parameters = request["parameters"]
        given = parameters.get(name)
        if not given or not isinstance(given, str) or "://" in given:
            return
        if name == "local_path" and (not self._is_local or parameters.get("state") == "from_pod"):
            return
        given = os.path.expanduser(os.path.expandvars(given))
        try:
            path = self._find_needle("files", given)
        except AnsibleError:
            return
        if self._is_local:
            # A path that ends in a slash or a dot says how a folder is copied.
            parameters[name] = path + ("/." if given.endswith("/.") else "")
        if name == "local_path" or not os.path.isfile(path) or not os.access(path, os.R_OK):
            return
        content, is_plain = self._loader._get_file_contents(path)
        # The controller's own ~/.kube/config is never meant for another host.
        may_stand_in = not self._is_local and (name == "src" or not os.path.isabs(given))
        if not is_plain or may_stand_in:
            request["files"][name] = [launcher.brought(path, content, is_fallback=is_plain)]

    def _send(self, request, task_vars):
        connection = self._connection
        command = launcher.command(self._task.delegate_to or task_vars.get("inventory_hostname"))
        if "://" in str(request["parameters"].get("src")):
            command = "export NODE_USE_ENV_PROXY=1; " + command
        brings_runtime = not self._is_local or bool(connection.become)

        has_stdin = connection.has_pipelining and not terminals.is_needed(connection, self._is_pipelining_enabled("new"))
        if has_stdin and not self._task.async_val:
            line = f"{self._compute_environment_string()} /bin/sh -c {shlex.quote(command)}"
            done = self._low_level_execute_command(line, in_data=launcher.stdin_for(request, brings_runtime).encode())
            if not terminals.was_missed(done):
                return as_data(read_answer(done["rc"], done["stdout"], done["stderr"]))
        return self._send_as_module(command, request, brings_runtime, task_vars)

    def _send_as_module(self, command, request, brings_runtime, task_vars):
        """Ansible may write a module's arguments to a file, but not its environment. So the key goes there."""
        key = os.urandom(32)
        self._task.environment = [*(self._task.environment or []), {"PERKIND_REQUEST_KEY": key.hex()}]
        return self._execute_module(
            module_name="perkind.core." + request["module"],
            module_args={"command": command, "stdin": launcher.stdin_for(request, brings_runtime, key)},
            task_vars=task_vars,
            wrap_async=bool(self._task.async_val),
        )
