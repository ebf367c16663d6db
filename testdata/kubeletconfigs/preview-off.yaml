name: KubeletConfig without the preview fields
crdName: kubeletconfigs.machineconfiguration.openshift.io
featureGates: [-GomaxprocsInjection, -TLSGroupPreferences]
tests:
  onCreate:
    - name: drops them
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: KubeletConfig
        spec: {systemGomaxprocsBehavior: Autosize, tlsSecurityProfile: {custom: {groups: [X25519]}}}
      expected: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: KubeletConfig
        spec: {tlsSecurityProfile: {custom: {}}}
