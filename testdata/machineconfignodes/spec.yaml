name: MachineConfigNode spec
crdName: machineconfignodes.machineconfiguration.openshift.io
tests:
  onCreate:
    - name: accepts a node, a pool and a desired config
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
    - name: prunes an unknown field
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}, colour: red}
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
    - name: drops a status given on create
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
        status: {observedGeneration: 1}
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
    - name: rejects a name other than the node's
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-b}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
      expectedError: spec.node.name should match metadata.name
    - name: requires a spec
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
      expectedError: "spec: Required value"
    - name: requires a node, a pool and a config version
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {}
      expectedError: "spec.pool: Required value"
    - name: rejects a node name that is no DNS subdomain
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: Node_A}, pool: {name: infra}, configVersion: {desired: rendered-1}}
      expectedError: a lowercase RFC 1123 subdomain must consist of
    - name: rejects a pool name that is no DNS subdomain
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: Infra}, configVersion: {desired: rendered-1}}
      expectedError: a lowercase RFC 1123 subdomain must consist of
    - name: rejects a desired config that is no DNS subdomain
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-}}
      expectedError: a lowercase RFC 1123 subdomain must consist of
  onUpdate:
    - name: accepts a new desired config
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-2}}
    - name: rejects a move to another node
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: infra}, configVersion: {desired: rendered-1}}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-b}, pool: {name: infra}, configVersion: {desired: rendered-1}}
      expectedError: spec.node.name should match metadata.name
    - name: keeps an invalid stored pool name while another field changes
      initialCRDPatches:
        - op: remove
          path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/pool/properties/name/x-kubernetes-validations
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: Infra}, configVersion: {desired: rendered-1}}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: Infra}, configVersion: {desired: rendered-2}}
    - name: rejects a change from one invalid pool name to another
      initialCRDPatches:
        - op: remove
          path: /spec/versions/0/schema/openAPIV3Schema/properties/spec/properties/pool/properties/name/x-kubernetes-validations
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: Infra}, configVersion: {desired: rendered-1}}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigNode
        metadata: {name: node-a}
        spec: {node: {name: node-a}, pool: {name: Edge}, configVersion: {desired: rendered-1}}
      expectedError: a lowercase RFC 1123 subdomain must consist of
