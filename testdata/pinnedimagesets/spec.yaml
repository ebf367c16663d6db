name: PinnedImageSet spec
crdName: pinnedimagesets.machineconfiguration.openshift.io
tests:
  onCreate:
    - name: accepts a digest reference
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - {name: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
    - name: accepts a host with a port
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - name: "images.test:5000/os/next@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
    - name: rejects a tag
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec: {pinnedImages: [{name: "images.test/os/node:latest"}]}
      expectedError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a sha512 digest
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - name: "images.test/os/node@sha512:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a digest of 63 characters
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - {name: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcde"}
      expectedError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a digest of 65 characters
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - name: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef0"
      expectedError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a digest in upper case
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - {name: "images.test/os/node@sha256:0123456789ABCDEF0123456789ABCDEF0123456789ABCDEF0123456789ABCDEF"}
      expectedError: "must end with a valid '@sha256:<digest>' suffix"
    - name: rejects a reference with a scheme
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - name: "https://images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedError: "should follow the host[:port][/namespace]/name format"
    - name: rejects a host without a dot
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - {name: "localhost/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
      expectedError: "should follow the host[:port][/namespace]/name format"
    - name: accepts a reference of 447 characters
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - name: "images.test/os/nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
    - name: rejects a reference of 448 characters
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - name: "images.test/os/nnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnnn@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
      expectedError: "spec.pinnedImages[0].name: Too long"
    - name: rejects an empty reference
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec: {pinnedImages: [{name: ""}]}
      expectedError: spec.pinnedImages[0].name in body should be at least 1 chars long
    - name: rejects an empty set
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec: {pinnedImages: []}
      expectedError: should have at least 1 items
    - name: rejects an image listed twice
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - {name: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
            - {name: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
      expectedError: "spec.pinnedImages[1]: Duplicate value"
    - name: requires a spec
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
      expectedError: "spec: Required value"
    - name: requires the list of images
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec: {}
      expectedError: "spec.pinnedImages: Required value"
    - name: requires a name for each image
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec: {pinnedImages: [{}]}
      expectedError: "spec.pinnedImages[0].name: Required value"
  onUpdate:
    - name: accepts another image
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - {name: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - {name: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
            - name: "images.test:5000/os/next@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"
    - name: rejects an added tag
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - {name: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: PinnedImageSet
        spec:
          pinnedImages:
            - {name: "images.test/os/node@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
            - {name: "images.test/os/node:latest"}
      expectedError: "must end with a valid '@sha256:<digest>' suffix"
