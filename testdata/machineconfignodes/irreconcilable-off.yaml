name: MachineConfigNode without irreconcilable changes
crdName: machineconfignodes.machineconfiguration.openshift.io
featureGates: [-IrreconcilableMachineConfig]
tests:
  onUpdate:
    - name: prunes status.irreconcilableChanges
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
          irreconcilableChanges: [{fieldPath: spec.fips, diff: "size changed"}]
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {observedGeneration: 1}
