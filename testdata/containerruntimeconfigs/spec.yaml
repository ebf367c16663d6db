name: ContainerRuntimeConfig
crdName: containerruntimeconfigs.machineconfiguration.openshift.io
tests:
  onCreate:
    - name: accepts sizes as text and as numbers
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {overlaySize: 12Gi, logSizeMax: -1, pidsLimit: 4096, defaultRuntime: crun}}
    - name: requires the settings
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {}
      expectedError: "spec.containerRuntimeConfig: Required value"
    - name: rejects a size with an unknown unit
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {overlaySize: 12GB}}
      expectedError: "overlaySize in body should match"
    - name: rejects an unknown runtime
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {defaultRuntime: kata}}
      expectedError: "defaultRuntime: Unsupported value"
  onUpdate:
    - name: accepts a condition without a time
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {}}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {}}
        status: {observedGeneration: 1, conditions: [{type: Success, status: "True", lastTransitionTime: null}]}
