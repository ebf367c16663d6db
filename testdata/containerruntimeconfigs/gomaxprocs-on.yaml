name: ContainerRuntimeConfig GOMAXPROCS
crdName: containerruntimeconfigs.machineconfiguration.openshift.io
featureGates: [GomaxprocsInjection]
tests:
  onCreate:
    - name: accepts Disabled
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {containerGomaxprocsBehavior: Disabled}}
    - name: rejects it in lower case
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {containerGomaxprocsBehavior: disabled}}
      expectedError: "containerGomaxprocsBehavior: Unsupported value"
