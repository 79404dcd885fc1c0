from ..plugin_utils import launcher


def k8s_config_resource_name(definition):
    return launcher.ask({"module": "k8s_config_resource_name", "parameters": {"definition": definition}})["name"]


class FilterModule:
    def filters(self):
        return {"k8s_config_resource_name": k8s_config_resource_name}
