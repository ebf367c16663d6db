name: MachineConfigPool OS image streams
crdName: machineconfigpools.machineconfiguration.openshift.io
featureGates: [OSStreams]
tests:
  onCreate:
    - name: accepts a stream
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {osImageStream: {name: stream-10}}
    - name: rejects a stream name that is no DNS subdomain
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {osImageStream: {name: "Stream 10"}}
      expectedError: a RFC 1123 subdomain must consist of
    - name: requires a stream name
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {osImageStream: {}}
      expectedError: "spec.osImageStream.name: Required value"
  onUpdate:
    - name: accepts a stream in the status
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status: {osImageStream: {name: stream-10}}
    - name: rejects a status stream name that is no DNS subdomain
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status: {osImageStream: {name: ".stream"}}
      expectedStatusError: a RFC 1123 subdomain must consist of
