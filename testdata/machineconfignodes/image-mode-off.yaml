name: MachineConfigNode without config images
crdName: machineconfignodes.machineconfiguration.openshift.io
featureGates: [-ImageModeStatusReporting]
tests:
  onCreate:
    - name: prunes spec.configImage, even an invalid one
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage: {desiredImage: "node:latest"}
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
  onUpdate:
    - name: prunes status.configImage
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
          configImage:
            currentImage: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {observedGeneration: 1}
