# Valid objects of the kinds and fields that the public manifests lack, with as little as the server takes.
- apiVersion: v1
  kind: Pod
  spec:
    containers:
      - name: a
        image: a
        ports: [{ containerPort: 80 }]
        lifecycle: { preStop: { httpGet: { port: 80, httpHeaders: [{ name: a }] } } }
        livenessProbe: { grpc: { port: 80 } }
        env: [{ name: a, valueFrom: { secretKeyRef: { name: a, key: a } } }]
    hostAliases: [{ ip: 192.0.2.1 }]
    volumes:
      - { name: a, rbd: { image: a, monitors: [a] } }
      - { name: b, azureDisk: { diskName: a, diskURI: 'https://a.invalid/a' } }
      - { name: c, iscsi: { iqn: 'iqn.2001-04.com.example:a', targetPortal: a } }
      - name: d
        ephemeral:
          {
            volumeClaimTemplate:
              { spec: &claim { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } } },
          }
- {
    apiVersion: v1,
    kind: PodTemplate,
    template: &template { metadata: { labels: { a: a } }, spec: { containers: [{ name: a, image: a }] } },
  }
- { apiVersion: v1, kind: ReplicationController, spec: { template: *template } }
- { apiVersion: v1, kind: Service, spec: { type: ExternalName, externalName: a.invalid, ports: [{ port: 80 }] } }
- { apiVersion: v1, kind: Secret }
- { apiVersion: v1, kind: Namespace }
- { apiVersion: v1, kind: Node, spec: { taints: [{ key: a, effect: NoSchedule }] } }
- { apiVersion: v1, kind: LimitRange }
- { apiVersion: v1, kind: ResourceQuota }
- { apiVersion: apps/v1, kind: DaemonSet, spec: &workload { selector: { matchLabels: { a: a } }, template: *template } }
- { apiVersion: apps/v1, kind: Deployment, spec: *workload, status: { conditions: [{}] } }
- { apiVersion: apps/v1, kind: ReplicaSet, spec: *workload, status: {} }
- {
    apiVersion: apps/v1,
    kind: StatefulSet,
    spec:
      {
        selector: { matchLabels: { a: a } },
        template: *template,
        volumeClaimTemplates: [{ metadata: { name: a }, spec: *claim }],
      },
  }
- {
    apiVersion: batch/v1,
    kind: Job,
    spec: &job { template: { spec: { restartPolicy: Never, containers: [{ name: a, image: a }] } } },
  }
- { apiVersion: batch/v1, kind: CronJob, spec: { schedule: '@daily', jobTemplate: { spec: *job } } }
- {
    apiVersion: autoscaling/v1,
    kind: HorizontalPodAutoscaler,
    spec: &scaler { maxReplicas: 2, scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: a } },
  }
- { apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: *scaler }
- { apiVersion: policy/v1, kind: PodDisruptionBudget }
- { apiVersion: coordination.k8s.io/v1, kind: Lease }
- { apiVersion: scheduling.k8s.io/v1, kind: PriorityClass }
- { apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, addressType: IPv4, endpoints: [{ addresses: [192.0.2.1] }] }
- {
    apiVersion: networking.k8s.io/v1,
    kind: NetworkPolicy,
    spec: { ingress: [{ from: [{ ipBlock: { cidr: 192.0.2.0/24 } }] }] },
  }
- { apiVersion: networking.k8s.io/v1, kind: IngressClass, spec: { controller: a.example/a } }
- {
    apiVersion: networking.k8s.io/v1,
    kind: Ingress,
    spec:
      {
        rules:
          [{ http: { paths: [{ path: /, pathType: Exact, backend: { service: { name: a, port: { name: a } } } }] } }],
      },
  }
- { apiVersion: resource.k8s.io/v1, kind: DeviceClass }
- {
    apiVersion: resource.k8s.io/v1,
    kind: ResourceSlice,
    spec: { driver: a.example, nodeName: a, pool: { name: a, resourceSliceCount: 1 } },
  }
- {
    apiVersion: flowcontrol.apiserver.k8s.io/v1,
    kind: FlowSchema,
    spec:
      {
        priorityLevelConfiguration: { name: a },
        distinguisherMethod: { type: ByUser },
        rules:
          [
            {
              nonResourceRules: [{ verbs: [get], nonResourceURLs: [/a] }],
              subjects:
                [
                  { kind: User, user: { name: a } },
                  { kind: Group, group: { name: a } },
                  { kind: ServiceAccount, serviceAccount: { name: a, namespace: a } },
                ],
            },
          ],
      },
  }
- {
    apiVersion: flowcontrol.apiserver.k8s.io/v1,
    kind: PriorityLevelConfiguration,
    spec: { type: Limited, limited: { limitResponse: { type: Reject } } },
  }
- {
    apiVersion: admissionregistration.k8s.io/v1,
    kind: MutatingWebhookConfiguration,
    webhooks:
      &webhooks [
        {
          name: a.b.example,
          sideEffects: None,
          admissionReviewVersions: [v1],
          clientConfig: { url: 'https://127.0.0.1:1' },
        },
      ],
  }
- { apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, webhooks: *webhooks }
- {
    apiVersion: admissionregistration.k8s.io/v1,
    kind: ValidatingAdmissionPolicyBinding,
    spec: { policyName: a, validationActions: [Audit] },
  }
- apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  spec:
    validations: [{ expression: 'true' }]
    matchConstraints:
      { resourceRules: [{ apiGroups: [a.example], apiVersions: [v1], operations: [CREATE], resources: [as] }] }
- { apiVersion: authentication.k8s.io/v1, kind: SelfSubjectReview }
- { apiVersion: authorization.k8s.io/v1, kind: SelfSubjectRulesReview, metadata: {}, spec: { namespace: a } }
- apiVersion: events.k8s.io/v1
  kind: Event
  eventTime: &time '2030-01-01T00:00:00.000000Z'
  series: { count: 2, lastObservedTime: *time }
  reportingController: a.example/a
  reportingInstance: a
  action: A
  reason: A
  type: Normal
  regarding: { namespace: NAMESPACE }
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: { name: trials.strict.example }
  spec:
    group: strict.example
    scope: Cluster
    names: { kind: Trial, plural: trials }
    conversion:
      strategy: Webhook
      webhook: { conversionReviewVersions: [v1], clientConfig: { service: { name: a, namespace: a } } }
    versions:
      - name: v1
        storage: true
        additionalPrinterColumns: [{ name: a, type: string, jsonPath: .a }]
        selectableFields: [{ jsonPath: .a }]
        subresources: { scale: { specReplicasPath: .spec.a, statusReplicasPath: .status.a } }
        schema:
          openAPIV3Schema:
            { type: object, properties: { a: { type: string } }, x-kubernetes-validations: [{ rule: 'true' }] }
- apiVersion: batch/v1
  kind: Job
  spec:
    completionMode: Indexed
    completions: 1
    successPolicy: { rules: [{ succeededCount: 1 }] }
    template: { spec: { restartPolicy: Never, containers: [{ name: a, image: a }] } }
- apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  spec:
    signerName: a.example/a
    usages: [client auth]
    request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHTE1EOENBUUF3RERFS01BZ0dBMVVFQXd3QllUQXFNQVVHQXl0bGNBTWhBTWZJWVBGbW9URC92SXhMVWtLZwpUN01BdzN1b296NlMyREkraTBGdFUzSFFvQUF3QlFZREsyVndBMEVBbXY4aTczZVNDU1JFbVMwZVEzV1ZWUVFoCjNuV1V2YVhwbExid2ppQU5iQ0g3Z25FTUl0d3cySEluZ0VBUXpha1VZNHBWT05BTWx5ZnNHZUJtTjBLQUFRPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
