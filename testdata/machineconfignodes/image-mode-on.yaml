name: MachineConfigNode config images
crdName: machineconfignodes.machineconfiguration.openshift.io
featureGates: [ImageModeStatusReporting]
tests:
  onCreate:
    - name: accepts a digest reference
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage:
            desiredImage: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
    - name: accepts a host with a port
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage:
            desiredImage: "images.test:5000/os/next@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
    - name: rejects a tag
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage: {desiredImage: "images.test/os/node:latest"}
      expectedError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a sha512 digest
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage:
            desiredImage: "images.test/os/node@sha512:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a digest of 63 characters
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage:
            desiredImage: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcde"
      expectedError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a digest of 65 characters
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage:
            desiredImage: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0"
      expectedError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a digest in upper case
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage:
            desiredImage: "images.test/os/node@sha256:0123456789ABCDEF0123456789ABCDEF0123456789ABCDEF0123456789ABCDEF"
      expectedError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a reference with a scheme
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage:
            desiredImage: "https://images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedError: "should follow the host[:port][/namespace]/name format"
    - name: rejects a host without a dot
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage:
            desiredImage: "localhost/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedError: "should follow the host[:port][/namespace]/name format"
    - name: accepts a reference of 447 characters
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage:
            desiredImage: "images.test/os/nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
    - name: rejects a reference of 448 characters
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage:
            desiredImage: "images.test/os/nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedError: "spec.configImage.desiredImage: Too long"
    - name: rejects an empty reference
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage: {desiredImage: ""}
      expectedError: spec.configImage.desiredImage in body should be at least 1 chars long
    - name: requires a desired image
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec:
          node: {name: node-a}
          pool: {name: infra}
          configVersion: {desired: rendered-1}
          configImage: {}
      expectedError: "spec.configImage.desiredImage: Required value"
  onUpdate:
    - name: accepts current and desired images in the status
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
          configImage:
            currentImage: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
            desiredImage: "images.test:5000/os/next@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
    - name: rejects an empty status.configImage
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
        status: {configImage: {}}
      expectedStatusError: should have at least 1 properties
    - name: rejects a tag as the status's currentImage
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
        status: {configImage: {currentImage: "images.test/os/node:latest"}}
      expectedStatusError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a status currentImage without a host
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
          configImage:
            currentImage: "node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedStatusError: "should follow the host[:port][/namespace]/name format"
    - name: rejects a tag as the status's desiredImage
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
        status: {configImage: {desiredImage: "images.test/os/node:latest"}}
      expectedStatusError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a status desiredImage without a host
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
          configImage:
            desiredImage: "node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedStatusError: "should follow the host[:port][/namespace]/name format"
