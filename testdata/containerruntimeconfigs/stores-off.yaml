name: ContainerRuntimeConfig without stores
crdName: containerruntimeconfigs.machineconfiguration.openshift.io
featureGates: [-AdditionalStorageConfig]
tests:
  onCreate:
    - name: drops them
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {additionalImageStores: [{path: relative}]}}
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {}}
