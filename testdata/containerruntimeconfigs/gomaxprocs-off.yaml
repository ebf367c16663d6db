name: ContainerRuntimeConfig without GOMAXPROCS
crdName: containerruntimeconfigs.machineconfiguration.openshift.io
featureGates: [-GomaxprocsInjection]
tests:
  onCreate:
    - name: drops the field
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {containerGomaxprocsBehavior: Autosize}}
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {}}
