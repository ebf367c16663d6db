name: MachineConfigNode status
crdName: machineconfignodes.machineconfiguration.openshift.io
tests:
  onUpdate:
    - name: accepts current and desired configs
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
        status: {configVersion: {current: rendered-0, desired: rendered-1}}
    - name: rejects a current config that is no DNS subdomain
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
        status: {configVersion: {current: Rendered, desired: rendered-1}}
      expectedStatusError: a lowercase RFC 1123 subdomain must consist of
    - name: rejects a desired config that is no DNS subdomain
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
        status: {configVersion: {desired: rendered_1}}
      expectedStatusError: a lowercase RFC 1123 subdomain must consist of
    - name: accepts a rising observed generation
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {observedGeneration: 3}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {observedGeneration: 4}
    - name: rejects a falling observed generation
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {observedGeneration: 3}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {observedGeneration: 2}
      expectedStatusError: observedGeneration must not decrease
    - name: rejects an observed generation of zero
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
        status: {observedGeneration: 0}
      expectedStatusError: should be greater than or equal to 1
    - name: accepts conditions of different types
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
          conditions:
            - type: Ready
              status: "True"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
              observedGeneration: 1
            - type: Degraded
              status: "False"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
    - name: rejects two conditions of one type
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
          conditions:
            - type: Ready
              status: "True"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
            - type: Ready
              status: "False"
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
      expectedStatusError: "status.conditions[1]: Duplicate value"
    - name: rejects an unknown condition status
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
          conditions:
            - type: Ready
              status: Maybe
              reason: Observed
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
      expectedStatusError: 'Unsupported value: "Maybe"'
    - name: rejects a condition reason with a space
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
          conditions:
            - type: Ready
              status: "True"
              reason: "not ready"
              message: ""
              lastTransitionTime: "2026-03-01T10:00:00Z"
      expectedStatusError: conditions[0].reason in body should match
    - name: rejects a condition with only a type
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
        status: {conditions: [{type: Ready}]}
      expectedStatusError: "status.conditions[0].status: Required value"
