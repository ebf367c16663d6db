name: MachineConfigNode pinned image sets
crdName: machineconfignodes.machineconfiguration.openshift.io
tests:
  onUpdate:
    - name: accepts rising generations
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status:
          pinnedImageSets:
            - name: base
              currentGeneration: 1
              desiredGeneration: 2
              lastFailedGeneration: 2
              lastFailedGenerationError: "disk full"
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status:
          pinnedImageSets:
            - name: base
              currentGeneration: 2
              desiredGeneration: 3
              lastFailedGeneration: 3
              lastFailedGenerationError: "disk full"
    - name: rejects a falling currentGeneration
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {pinnedImageSets: [{name: base, currentGeneration: 2}]}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {pinnedImageSets: [{name: base, currentGeneration: 1}]}
      expectedStatusError: currentGeneration must not decrease
    - name: rejects a falling desiredGeneration
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {pinnedImageSets: [{name: base, desiredGeneration: 2}]}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {pinnedImageSets: [{name: base, desiredGeneration: 1}]}
      expectedStatusError: desiredGeneration must not decrease
    - name: rejects a falling lastFailedGeneration
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status:
          pinnedImageSets: [{name: base, lastFailedGeneration: 2, lastFailedGenerationError: "disk full"}]
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status:
          pinnedImageSets: [{name: base, lastFailedGeneration: 1, lastFailedGenerationError: "disk full"}]
      expectedStatusError: lastFailedGeneration must not decrease
    - name: compares generations by set name, not by position
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {pinnedImageSets: [{name: base, currentGeneration: 5}]}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {pinnedImageSets: [{name: extra, currentGeneration: 1}, {name: base, currentGeneration: 5}]}
    - name: rejects a current generation above the desired one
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
        status: {pinnedImageSets: [{name: base, currentGeneration: 3, desiredGeneration: 2}]}
      expectedStatusError: greater than or equal to the current generation
    - name: rejects a failed generation above the desired one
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
          pinnedImageSets:
            - {name: base, desiredGeneration: 2, lastFailedGeneration: 3, lastFailedGenerationError: "disk full"}
      expectedStatusError: greater than or equal to the last failed generation
    - name: rejects a failed generation without its error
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
        status: {pinnedImageSets: [{name: base, lastFailedGeneration: 1}]}
      expectedStatusError: last failed generation error must be defined
    - name: rejects a set name that is no DNS subdomain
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
        status: {pinnedImageSets: [{name: Base}]}
      expectedStatusError: a lowercase RFC 1123 subdomain must consist of
