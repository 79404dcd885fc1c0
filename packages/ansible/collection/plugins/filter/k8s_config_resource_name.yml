DOCUMENTATION:
  name: k8s_config_resource_name
  short_description: The name that append_hash gives a ConfigMap or a Secret
  description: [The hash is that of C(kubectl create --append-hash).]
  author: The perkind authors
  positional: _input
  options:
    _input: { description: A ConfigMap or a Secret., type: dict, required: true }
EXAMPLES: |
  - name: Keep the name for a pod to refer to
    ansible.builtin.set_fact:
      settings_name: "{{ settings | perkind.core.k8s_config_resource_name }}"
RETURN:
  _value: { description: The name with its hash., type: str }
