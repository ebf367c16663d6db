name: ContainerRuntimeConfig stores
crdName: containerruntimeconfigs.machineconfiguration.openshift.io
featureGates: [AdditionalStorageConfig]
tests:
  onCreate:
    - name: accepts one path in each kind of store
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec:
          containerRuntimeConfig:
            additionalLayerStores: [{path: /srv/oci_1.d}]
            additionalImageStores: [{path: /srv/oci_1.d}]
            additionalArtifactStores: [{path: /srv/oci_1.d}]
    - name: rejects a relative path for layers
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {additionalLayerStores: [{path: srv/oci}]}}
      expectedError: "path must be absolute"
    - name: rejects a double slash for layers
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {additionalLayerStores: [{path: /srv//oci}]}}
      expectedError: "path must not contain consecutive forward slashes"
    - name: rejects a repeated path for layers
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {additionalLayerStores: [{path: /a}, {path: /b}, {path: /a}]}}
      expectedError: "additionalLayerStores must not contain duplicate paths"
    - name: rejects a relative path for images
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {additionalImageStores: [{path: srv/oci}]}}
      expectedError: "path must be absolute"
    - name: rejects a double slash for images
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {additionalImageStores: [{path: /srv//oci}]}}
      expectedError: "path must not contain consecutive forward slashes"
    - name: rejects a repeated path for images
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {additionalImageStores: [{path: /a}, {path: /b}, {path: /a}]}}
      expectedError: "additionalImageStores must not contain duplicate paths"
    - name: rejects a relative path for artifacts
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {additionalArtifactStores: [{path: srv/oci}]}}
      expectedError: "path must be absolute"
    - name: rejects a double slash for artifacts
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {additionalArtifactStores: [{path: /srv//oci}]}}
      expectedError: "path must not contain consecutive forward slashes"
    - name: rejects a repeated path for artifacts
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: ContainerRuntimeConfig
        spec: {containerRuntimeConfig: {additionalArtifactStores: [{path: /a}, {path: /b}, {path: /a}]}}
      expectedError: "additionalArtifactStores must not contain duplicate paths"
