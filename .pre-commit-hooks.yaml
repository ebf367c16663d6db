- id: crdbox-validate
  name: crdbox validate
  description: Check the Kubernetes manifests that a commit affects, as the API server would
  entry: crdbox validate --changed
  language: node
  # A generator or a list of variables may read any text file.
  types: [text]
  # One run reads the CRDs once, and reports each overlay once.
  require_serial: true
