name: KubeletConfig preview fields
crdName: kubeletconfigs.machineconfiguration.openshift.io
featureGates: [GomaxprocsInjection, TLSGroupPreferences]
tests:
  onCreate:
    - name: keeps the groups in their order
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: KubeletConfig
        spec: {systemGomaxprocsBehavior: Autosize, tlsSecurityProfile: {custom: {groups: [secp384r1, X25519]}}}
    - name: rejects a group that is listed twice
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: KubeletConfig
        spec: {systemGomaxprocsBehavior: Autosize, tlsSecurityProfile: {custom: {groups: [X25519, X25519]}}}
      expectedError: "groups[1]: Duplicate value"
    - name: rejects an empty list of groups
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: KubeletConfig
        spec: {systemGomaxprocsBehavior: Autosize, tlsSecurityProfile: {custom: {groups: []}}}
      expectedError: "should have at least 1 items"
    - name: rejects an unknown GOMAXPROCS behaviour
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: KubeletConfig
        spec: {systemGomaxprocsBehavior: Fixed}
      expectedError: "spec.systemGomaxprocsBehavior: Unsupported value"
