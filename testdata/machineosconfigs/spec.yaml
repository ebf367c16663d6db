name: MachineOSConfig spec
crdName: machineosconfigs.machineconfiguration.openshift.io
tests:
  onCreate:
    - name: accepts a pool, a builder and a push target
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
    - name: rejects a name other than the pool's
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: infra}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
      expectedError: MachineOSConfig name must match the referenced MachineConfigPool name
    - name: rejects a pool name that is no DNS subdomain
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: Edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
      expectedError: a lowercase RFC 1123 subdomain must consist of
    - name: accepts a pull secret
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
          baseImagePullSecret: {name: pull}
    - name: rejects a pull secret name that is no DNS subdomain
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
          baseImagePullSecret: {name: Pull}
      expectedError: a lowercase RFC 1123 subdomain must consist of
    - name: rejects a push secret name that is no DNS subdomain
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: "push!"}
          renderedImagePushSpec: "images.test/os/edge:v1"
      expectedError: a lowercase RFC 1123 subdomain must consist of
    - name: rejects an unknown builder
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Pod}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
      expectedError: 'Unsupported value: "Pod"'
    - name: accepts a push target in a cluster service
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "registry.images.svc:5000/os/Edge+1:v1"
    - name: rejects a push target without a tag
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: images.test/os/edge
      expectedError: "should follow the host[:port][/namespace]/name format"
    - name: rejects a digest as the push target
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedError: "should follow the host[:port][/namespace]/name format"
    - name: defaults the architecture of a Containerfile
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
          containerFile: [{content: "RUN true"}]
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
          containerFile: [{containerfileArch: NoArch, content: "RUN true"}]
    - name: rejects two Containerfiles for the default architecture
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
          containerFile: [{content: "RUN true"}, {containerfileArch: NoArch, content: "RUN false"}]
      expectedError: "spec.containerFile[1]: Duplicate value"
    - name: rejects an unknown architecture
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
          containerFile: [{containerfileArch: MIPS, content: "RUN true"}]
      expectedError: 'Unsupported value: "MIPS"'
  onUpdate:
    - name: rejects a move to another pool
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: infra}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
      expectedError: MachineOSConfig name must match the referenced MachineConfigPool name
    - name: keeps a stored name that differs from an unchanged pool
      initialCRDPatches:
        - op: remove
          path: /spec/versions/0/schema/openAPIV3Schema/x-kubernetes-validations
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: legacy}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: legacy}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v2"
