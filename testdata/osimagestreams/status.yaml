name: OSImageStream status
crdName: osimagestreams.machineconfiguration.openshift.io
featureGates: [OSStreams]
tests:
  onCreate:
    - name: accepts an object without a status
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
  onUpdate:
    - name: rejects a default that is not available
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
        status:
          defaultStream: nine
          availableStreams:
            - name: ten
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
      expectedStatusError: "defaultStream must reference a stream name from availableStreams"
    - name: rejects a default that is no DNS subdomain
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
        status:
          defaultStream: ten_
          availableStreams:
            - name: ten
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
      expectedStatusError: "a RFC 1123 subdomain must consist of"
    - name: rejects a stream whose name is no DNS subdomain
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
        status:
          defaultStream: eleven
          availableStreams:
            - name: ten_
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
            - name: eleven
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
      expectedStatusError: "a RFC 1123 subdomain must consist of"
    - name: rejects an OS image with a tag
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
        status:
          defaultStream: ten
          availableStreams:
            - name: ten
              osImage: example.com/os:ten
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
      expectedStatusError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects an OS image without a host
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
        status:
          defaultStream: ten
          availableStreams:
            - name: ten
              osImage: os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
      expectedStatusError: "should follow the host[:port][/namespace]/name format"
    - name: rejects an extensions image with a tag
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
        status:
          defaultStream: ten
          availableStreams:
            - name: ten
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: example.com/extensions:ten
      expectedStatusError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects an extensions image without a host
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: OSImageStream
        metadata: {name: cluster}
        spec: {defaultStream: ten}
        status:
          defaultStream: ten
          availableStreams:
            - name: ten
              osImage: example.com/os@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
              osExtensionsImage: extensions@sha256:5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e5e
      expectedStatusError: "should follow the host[:port][/namespace]/name format"
