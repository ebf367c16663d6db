name: KubeletConfig
crdName: kubeletconfigs.machineconfiguration.openshift.io
tests:
  onCreate:
    - name: keeps any of the kubelet's own settings
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: KubeletConfig
        spec:
          machineConfigPoolSelector: {matchLabels: {tier: dense}}
          kubeletConfig: {maxPods: 400, evictionHard: {memory.available: 1Gi}}
    - name: accepts the highest log level
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: KubeletConfig
        spec: {logLevel: 10}
    - name: rejects a log level above it
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: KubeletConfig
        spec: {logLevel: 11}
      expectedError: "spec.logLevel in body should be less than or equal to 10"
    - name: keeps a null beside a TLS preset
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: KubeletConfig
        spec: {tlsSecurityProfile: {type: Modern, modern: null}}
    - name: rejects a TLS version in another spelling
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: KubeletConfig
        spec: {tlsSecurityProfile: {type: Custom, custom: {minTLSVersion: TLS1.3}}}
      expectedError: "spec.tlsSecurityProfile.custom.minTLSVersion: Unsupported value"
  onUpdate:
    - name: accepts a condition without a time
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: KubeletConfig
        spec: {}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: KubeletConfig
        spec: {}
        status: {observedGeneration: 1, conditions: [{type: Success, status: "True", lastTransitionTime: null}]}
