name: MachineOSBuild spec
crdName: machineosbuilds.machineconfiguration.openshift.io
tests:
  onCreate:
    - name: accepts a config, an OS config and a push target
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
    - name: rejects a config name of 9 characters
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
      expectedError: should be at least 10 chars long
    - name: rejects a config name that is no DNS subdomain
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: Rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
      expectedError: a lowercase RFC 1123 subdomain must consist of
    - name: rejects an OS config name that is no DNS subdomain
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: Edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
      expectedError: a lowercase RFC 1123 subdomain must consist of
    - name: accepts a push target in a cluster service
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "registry.images.svc:5000/os/Edge+1:v1"
    - name: rejects a push target without a tag
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: images.test/os/edge
      expectedError: "should follow the host[:port][/namespace]/name format"
    - name: rejects a digest as the push target
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedError: "should follow the host[:port][/namespace]/name format"
  onUpdate:
    - name: accepts a new label
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        metadata: {labels: {tier: edge}}
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
    - name: rejects any change to the spec
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: infra}
          renderedImagePushSpec: "images.test/os/edge:v1"
      expectedError: machineOSBuildSpec is immutable once set
