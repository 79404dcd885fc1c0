"""Renders the option `template`."""

import json
import os
from collections.abc import Mapping

from ansible import template as templating
from ansible.errors import AnsibleActionFail, AnsibleError
from ansible.module_utils.parsing.convert_bool import boolean

from .launcher import plain

# From ansible-core 2.19 on, text is a template only if it is marked as one.
MARKS_TEMPLATES = hasattr(templating, "trust_as_template")
DELIMITERS = [f"{what}_{end}_string" for what in ("variable", "block", "comment") for end in ("start", "end")]


def read_entry(entry):
    """The path, and the settings for Jinja."""
    given = dict(entry) if isinstance(entry, Mapping) else {"path": entry}
    path = given.pop("path", None)
    if not path or not isinstance(path, str):
        raise AnsibleActionFail("template must be a path, a mapping with a path, or a list of those")
    settings = {}
    for name, value in given.items():
        if value is None:
            continue
        if name in ("trim_blocks", "lstrip_blocks"):
            settings[name] = boolean(value)
        elif name == "newline_sequence":
            settings[name] = str(value).replace("\\r", "\r").replace("\\n", "\n")
            if settings[name] not in ("\n", "\r", "\r\n"):
                raise AnsibleActionFail(r"template: newline_sequence must be \n, \r or \r\n")
        elif name in DELIMITERS:
            settings[name] = str(value)
        else:
            raise AnsibleActionFail(f'template has no option "{name}"')
    return path, settings


def render(templar, path, content, settings, variables):
    try:
        return evaluate(templar, path, content.decode("utf-8-sig"), settings, variables)
    except UnicodeDecodeError:
        cause = "it is not UTF-8; save it as that"
    except AnsibleError as error:
        # Ansible's own error quotes the template, which may have come from a vault.
        cause = error.message.partition(". String: ")[0]
    raise AnsibleActionFail(f"The template {path} cannot be rendered: {cause}")


def evaluate(templar, path, text, settings, variables):
    folders = [*variables.get("ansible_search_path", []), os.path.dirname(path)]
    scope = {
        "searchpath": [place for folder in folders for place in (os.path.join(folder, "templates"), folder)],
        "available_variables": {"ansible_managed": "Ansible managed", "template_path": path, **variables},
    }
    if MARKS_TEMPLATES:
        marked = templating.trust_as_template(text)
        result = templar.copy_with_new_env(**scope).template(marked, escape_backslashes=False, overrides=settings)
    else:
        own = templar.copy_with_new_env(environment_class=templating.AnsibleEnvironment, **scope, **settings)
        result = own.do_template(text, escape_backslashes=False)
    return result if isinstance(result, str) else json.dumps(plain(result))
