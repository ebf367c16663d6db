name: MachineConfig spec
crdName: machineconfigs.machineconfiguration.openshift.io
tests:
  onCreate:
    - name: accepts an object without a spec
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
    - name: keeps whatever the Ignition config holds
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        spec: {config: {ignition: {version: "3.5.0"}, storage: {files: [{path: "/etc/motd", mode: 420}]}}}
    - name: prunes an unknown field beside the config
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        spec: {fips: true, colour: red}
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        spec: {fips: true}
    - name: keeps null kernel arguments and drops null extensions
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        spec: {kernelArguments: null, extensions: null}
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        spec: {kernelArguments: null}
    - name: rejects a config that is a string
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        spec: {config: ignition}
      expectedError: spec.config in body must be of type object
    - name: rejects kernel arguments that are not a list
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        spec: {kernelArguments: quiet}
      expectedError: spec.kernelArguments in body must be of type array
  onUpdate:
    - name: accepts a change of kernel
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        spec: {kernelType: default}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        spec: {kernelType: realtime, kernelArguments: [quiet]}
