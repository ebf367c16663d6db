name: MachineConfigNode irreconcilable changes
crdName: machineconfignodes.machineconfiguration.openshift.io
featureGates: [IrreconcilableMachineConfig]
tests:
  onUpdate:
    - name: accepts a path with an index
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
        status: {irreconcilableChanges: [{fieldPath: "spec.config.storage.disks[1]", diff: "size changed"}]}
    - name: rejects a path outside the spec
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
        status: {irreconcilableChanges: [{fieldPath: metadata.name, diff: "size changed"}]}
      expectedStatusError: The fieldPath must start with `spec.`
    - name: rejects a path with a slash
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
        status: {irreconcilableChanges: [{fieldPath: spec.config/storage, diff: "size changed"}]}
      expectedStatusError: The fieldPath must consist only of alphanumeric characters
    - name: rejects an empty list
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
        status: {irreconcilableChanges: []}
      expectedStatusError: should have at least 1 items
