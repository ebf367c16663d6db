name: OSImageStream
crdName: osimagestreams.machineconfiguration.openshift.io
featureGates: [OSStreams]
tests:
  onCreate:
    - name: accepts any stream while there is no status
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
    - name: rejects another name than cluster
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: second}
        spec: {defaultStream: ten}
      expectedError: "osimagestream is a singleton"
    - name: rejects a stream name that is no DNS subdomain
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: Ten}
      expectedError: "a RFC 1123 subdomain must consist of"
  onUpdate:
    - name: accepts a change to an available stream
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
        status:
          defaultStream: ten
          availableStreams:
            - name: ten
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
            - name: eleven
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: eleven}
        status:
          defaultStream: ten
          availableStreams:
            - name: ten
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
            - name: eleven
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
    - name: rejects a change to a stream that is not available
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
        status:
          defaultStream: ten
          availableStreams:
            - name: ten
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: eleven}
        status:
          defaultStream: ten
          availableStreams:
            - name: ten
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
      expectedError: "spec.defaultStream must reference an existing stream name"
    - name: lets the status withdraw the chosen stream
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: eleven}
        status:
          defaultStream: ten
          availableStreams:
            - name: ten
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
            - name: eleven
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: eleven}
        status:
          defaultStream: ten
          availableStreams:
            - name: ten
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
