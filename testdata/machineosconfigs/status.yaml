name: MachineOSConfig status
crdName: machineosconfigs.machineconfiguration.openshift.io
tests:
  onUpdate:
    - name: accepts an image and the build that made it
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
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          currentImagePullSpec: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
          machineOSBuild: {group: batch, resource: jobs, namespace: builds, name: build-1}
    - name: rejects a tag as the current image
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
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {currentImagePullSpec: "images.test/os/edge:v1"}
      expectedStatusError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a current image without a host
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
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          currentImagePullSpec: "edge@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedStatusError: "should follow the host[:port][/namespace]/name format"
    - name: rejects a build whose group is no DNS subdomain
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
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {machineOSBuild: {group: Batch, resource: jobs, namespace: builds, name: build-1}}
      expectedStatusError: a lowercase RFC 1123 subdomain must consist of
    - name: rejects a build whose name is no DNS subdomain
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
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {machineOSBuild: {group: batch, resource: jobs, namespace: builds, name: build_1}}
      expectedStatusError: a lowercase RFC 1123 subdomain must consist of
    - name: rejects a build whose namespace is no DNS label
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
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {machineOSBuild: {group: batch, resource: jobs, namespace: os.builds, name: build-1}}
      expectedStatusError: only lowercase alphanumeric characters and hyphens
    - name: rejects a build whose resource is no DNS-1035 label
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
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {machineOSBuild: {group: batch, resource: "1jobs", namespace: builds, name: build-1}}
      expectedStatusError: a DNS-1035 label must consist of
    - name: accepts a rising observed generation
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {observedGeneration: 1}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {observedGeneration: 2}
    - name: rejects a falling observed generation
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {observedGeneration: 2}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSConfig
        metadata: {name: edge}
        spec:
          machineConfigPool: {name: edge}
          imageBuilder: {imageBuilderType: Job}
          renderedImagePushSecret: {name: push}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {observedGeneration: 1}
      expectedStatusError: observedGeneration must not move backwards
