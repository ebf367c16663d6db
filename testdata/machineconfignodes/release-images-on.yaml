name: MachineConfigNode internal release images
crdName: machineconfignodes.machineconfiguration.openshift.io
featureGates: [NoRegistryClusterInstall]
tests:
  onUpdate:
    - name: accepts a release with an image and a condition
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
          internalReleaseImage:
            releases:
              - name: ocp-release-bundle-4.30.1-arm64
                image: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
                conditions:
                  - type: Available
                    status: "True"
                    reason: Observed
                    message: ""
                    lastTransitionTime: "2026-03-01T10:00:00Z"
    - name: accepts an image on localhost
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
          internalReleaseImage:
            releases:
              - name: ocp-release-bundle-4.30.1-arm64
                image: "localhost:5000/os/release@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
    - name: rejects another host without a dot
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
          internalReleaseImage:
            releases:
              - name: ocp-release-bundle-4.30.1-arm64
                image: "mirror/os/release@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedStatusError: host must be either 'localhost' or a dot-qualified domain name
    - name: rejects a tag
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
          internalReleaseImage:
            releases: [{name: ocp-release-bundle-4.30.1-arm64, image: "images.test/os/release:4.30"}]
      expectedStatusError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a bundle name without a patch version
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
        status: {internalReleaseImage: {releases: [{name: ocp-release-bundle-4.30-arm64}]}}
      expectedStatusError: must be ocp-release-bundle-<version>-<arch|stream>
    - name: rejects an empty list of releases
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
        status: {internalReleaseImage: {releases: []}}
      expectedStatusError: should have at least 1 items
