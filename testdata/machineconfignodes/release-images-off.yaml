name: MachineConfigNode without internal release images
crdName: machineconfignodes.machineconfiguration.openshift.io
featureGates: [-NoRegistryClusterInstall]
tests:
  onUpdate:
    - name: prunes status.internalReleaseImage
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status:
          observedGeneration: 1
          internalReleaseImage: {releases: [{name: ocp-release-bundle-4.30.1-arm64}]}
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {observedGeneration: 1}
