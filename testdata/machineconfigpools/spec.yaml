name: MachineConfigPool spec
crdName: machineconfigpools.machineconfiguration.openshift.io
tests:
  onCreate:
    - name: accepts an empty spec
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
    - name: requires a spec
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
      expectedError: "spec: Required value"
    - name: accepts selectors and a configuration
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec:
          paused: true
          nodeSelector: {matchLabels: {tier: edge}}
          machineConfigSelector: {matchExpressions: [{key: role, operator: In, values: [worker, edge]}]}
          configuration: {name: rendered-1, source: [{kind: MachineConfig, name: base}]}
    - name: requires an operator in a selector expression
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {nodeSelector: {matchExpressions: [{key: role}]}}
      expectedError: "matchExpressions[0].operator: Required value"
    - name: accepts maxUnavailable as a count
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {maxUnavailable: 2}
    - name: accepts maxUnavailable as a percentage
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {maxUnavailable: "25%"}
    - name: rejects maxUnavailable as a boolean
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {maxUnavailable: true}
      expectedError: spec.maxUnavailable in body must be of type integer,string
    - name: accepts pinned image sets
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {pinnedImageSets: [{name: base}, {name: extra}]}
    - name: rejects a pinned image set named twice
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {pinnedImageSets: [{name: base}, {name: base}]}
      expectedError: "spec.pinnedImageSets[1]: Duplicate value"
    - name: rejects a pinned image set name with an underscore
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {pinnedImageSets: [{name: base_set}]}
      expectedError: spec.pinnedImageSets[0].name in body should match
