# The build validates these to learn which functions a run needs.
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigNode
metadata:
  name: worker-0
  labels:
    example.com/zone: east
spec:
  node:
    name: worker-0
  pool:
    name: worker
  configVersion:
    desired: rendered-worker-1
  configImage:
    desiredImage: example.com/os/base@sha256:0000000000000000000000000000000000000000000000000000000000000000
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata: { name: worker }
spec:
  maxUnavailable: "10%"
  pinnedImageSets: [{ name: base }]
