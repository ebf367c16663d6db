name: MachineConfigPool without OS image streams
crdName: machineconfigpools.machineconfiguration.openshift.io
featureGates: [-OSStreams]
tests:
  onCreate:
    - name: prunes spec.osImageStream
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {osImageStream: {name: stream-10}}
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
  onUpdate:
    - name: prunes status.osImageStream
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status: {machineCount: 1, osImageStream: {name: stream-10}}
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status: {machineCount: 1}
