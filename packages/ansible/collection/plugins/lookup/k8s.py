from ansible.plugins.lookup import LookupBase

from ..plugin_utils import launcher


class LookupModule(LookupBase):
    def run(self, terms, variables=None, **parameters):
        files = {}
        for name in ("src", "kubeconfig"):
            given = parameters.get(name)
            path = isinstance(given, str) and self.find_file_in_search_path(variables, "files", given, True)
            if path:
                parameters[name] = path
                content, is_plain = self._loader._get_file_contents(path)
                files[name] = [] if is_plain else [launcher.brought(path, content)]
        return launcher.ask({"module": "lookup", "parameters": parameters, "files": files})["found"]
