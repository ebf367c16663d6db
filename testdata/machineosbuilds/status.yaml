name: MachineOSBuild status
crdName: machineosbuilds.machineconfiguration.openshift.io
tests:
  onUpdate:
    - name: accepts an end after the start
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {buildStart: "2026-03-01T10:00:00Z"}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {buildStart: "2026-03-01T10:00:00Z", buildEnd: "2026-03-01T10:20:00Z"}
    - name: accepts the image of a finished build
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {buildStart: "2026-03-01T10:00:00Z", buildEnd: "2026-03-01T10:20:00Z"}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          buildStart: "2026-03-01T10:00:00Z"
          buildEnd: "2026-03-01T10:20:00Z"
          digestedImagePushSpec: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
    - name: rejects an end before the start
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {buildStart: "2026-03-01T10:20:00Z", buildEnd: "2026-03-01T10:00:00Z"}
      expectedStatusError: buildEnd must be after buildStart
    - name: rejects an end without a start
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {buildEnd: "2026-03-01T10:20:00Z"}
      expectedStatusError: buildEnd must be after buildStart
    - name: rejects a new start
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {buildStart: "2026-03-01T10:00:00Z"}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {buildStart: "2026-03-01T10:20:00Z"}
      expectedStatusError: buildStart is immutable once set
    - name: rejects a new end
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {buildStart: "2026-03-01T10:00:00Z", buildEnd: "2026-03-01T10:20:00Z"}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {buildStart: "2026-03-01T10:00:00Z", buildEnd: "2026-03-01T10:40:00Z"}
      expectedStatusError: buildEnd is immutable once set
    - name: rejects a tag as the built image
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {digestedImagePushSpec: "images.test/os/edge:v1"}
      expectedStatusError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a built image without a host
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          digestedImagePushSpec: "edge@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedStatusError: "should follow the host[:port][/namespace]/name format"
    - name: accepts a job and related objects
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          builder:
            imageBuilderType: Job
            job: {group: batch, resource: jobs, namespace: builds, name: build-1}
          relatedObjects: [{group: batch, resource: jobs, namespace: builds, name: build-1}]
    - name: rejects a Job builder without a job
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {builder: {imageBuilderType: Job}}
      expectedStatusError: job is required when imageBuilderType is Job, and forbidden otherwise
    - name: rejects a job for another builder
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          builder:
            imageBuilderType: Pod
            job: {group: batch, resource: jobs, namespace: builds, name: build-1}
      expectedStatusError: job is required when imageBuilderType is Job, and forbidden otherwise
    - name: rejects a job whose group is no DNS subdomain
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          builder:
            imageBuilderType: Job
            job: {group: Batch, resource: jobs, namespace: builds, name: build-1}
      expectedStatusError: a lowercase RFC 1123 subdomain must consist of
    - name: rejects a job whose name is no DNS subdomain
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          builder:
            imageBuilderType: Job
            job: {group: batch, resource: jobs, namespace: builds, name: build_1}
      expectedStatusError: a lowercase RFC 1123 subdomain must consist of
    - name: rejects a job whose namespace is no DNS label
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          builder:
            imageBuilderType: Job
            job: {group: batch, resource: jobs, namespace: os.builds, name: build-1}
      expectedStatusError: only lowercase alphanumeric characters and hyphens
    - name: rejects a job whose resource is no DNS-1035 label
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          builder:
            imageBuilderType: Job
            job: {group: batch, resource: "1jobs", namespace: builds, name: build-1}
      expectedStatusError: a DNS-1035 label must consist of
    - name: rejects a related object whose group is no DNS subdomain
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {relatedObjects: [{group: Batch, resource: jobs, namespace: builds, name: build-1}]}
      expectedStatusError: a lowercase RFC 1123 subdomain must consist of
    - name: rejects a related object whose name is no DNS subdomain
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {relatedObjects: [{group: batch, resource: jobs, namespace: builds, name: build_1}]}
      expectedStatusError: a lowercase RFC 1123 subdomain must consist of
    - name: rejects a related object whose namespace is no DNS label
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {relatedObjects: [{group: batch, resource: jobs, namespace: os.builds, name: build-1}]}
      expectedStatusError: only lowercase alphanumeric characters and hyphens
    - name: rejects a related object whose resource is no DNS-1035 label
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
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status: {relatedObjects: [{group: batch, resource: "1jobs", namespace: builds, name: build-1}]}
      expectedStatusError: a DNS-1035 label must consist of
    - name: accepts new conditions while the build runs
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          conditions:
            - type: Building
              status: "True"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
            - type: Failed
              status: "False"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          conditions:
            - type: Building
              status: "False"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
            - type: Succeeded
              status: "True"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
    - name: freezes the conditions once Failed is true
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          conditions:
            - type: Failed
              status: "True"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          conditions:
            - type: Failed
              status: "False"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
      expectedStatusError: once a Failed condition is set, conditions are immutable
    - name: freezes the conditions once Interrupted is true
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          conditions:
            - type: Interrupted
              status: "True"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          conditions:
            - type: Interrupted
              status: "False"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
      expectedStatusError: once an Interrupted condition is set, conditions are immutable
    - name: freezes the conditions once Succeeded is true
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          conditions:
            - type: Succeeded
              status: "True"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineOSBuild
        spec:
          machineConfig: {name: rendered-1}
          machineOSConfig: {name: edge}
          renderedImagePushSpec: "images.test/os/edge:v1"
        status:
          conditions:
            - type: Succeeded
              status: "False"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
      expectedStatusError: once an Succeeded condition is set, conditions are immutable
