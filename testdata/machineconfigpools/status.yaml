name: MachineConfigPool status
crdName: machineconfigpools.machineconfiguration.openshift.io
tests:
  onUpdate:
    - name: accepts counts that add up
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: PinnedImageSets
              machineCount: 5
              updatedMachineCount: 4
              readyMachineCount: 3
              availableMachineCount: 4
              unavailableMachineCount: 1
    - name: rejects more updated machines than machines
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: PinnedImageSets
              machineCount: 5
              updatedMachineCount: 6
              readyMachineCount: 3
              availableMachineCount: 4
              unavailableMachineCount: 1
      expectedStatusError: machineCount must be greater than or equal to updatedMachineCount
    - name: rejects more available machines than machines
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: PinnedImageSets
              machineCount: 5
              updatedMachineCount: 4
              readyMachineCount: 3
              availableMachineCount: 6
              unavailableMachineCount: 1
      expectedStatusError: machineCount must be greater than or equal to availableMachineCount
    - name: rejects more unavailable machines than machines
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: PinnedImageSets
              machineCount: 5
              updatedMachineCount: 4
              readyMachineCount: 3
              availableMachineCount: 4
              unavailableMachineCount: 6
      expectedStatusError: machineCount must be greater than or equal to unavailableMachineCount
    - name: rejects more ready machines than machines
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: PinnedImageSets
              machineCount: 5
              updatedMachineCount: 4
              readyMachineCount: 6
              availableMachineCount: 4
              unavailableMachineCount: 1
      expectedStatusError: machineCount must be greater than or equal to readyMachineCount
    - name: rejects more ready machines than available ones
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: PinnedImageSets
              machineCount: 5
              updatedMachineCount: 4
              readyMachineCount: 5
              availableMachineCount: 4
              unavailableMachineCount: 1
      expectedStatusError: availableMachineCount must be greater than or equal to readyMachineCount
    - name: rejects a negative count
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: PinnedImageSets
              machineCount: 5
              updatedMachineCount: 4
              readyMachineCount: 3
              availableMachineCount: 4
              unavailableMachineCount: -1
      expectedStatusError: should be greater than or equal to 0
    - name: rejects an unknown synchronizer
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: Certificates
              machineCount: 5
              updatedMachineCount: 4
              readyMachineCount: 3
              availableMachineCount: 4
              unavailableMachineCount: 1
      expectedStatusError: 'Unsupported value: "Certificates"'
    - name: accepts a rising synchronizer generation
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: PinnedImageSets
              machineCount: 5
              updatedMachineCount: 4
              readyMachineCount: 3
              availableMachineCount: 4
              unavailableMachineCount: 1
              observedGeneration: 7
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: PinnedImageSets
              machineCount: 5
              updatedMachineCount: 4
              readyMachineCount: 3
              availableMachineCount: 4
              unavailableMachineCount: 1
              observedGeneration: 8
    - name: accepts a synchronizer generation reset to zero
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: PinnedImageSets
              machineCount: 5
              updatedMachineCount: 4
              readyMachineCount: 3
              availableMachineCount: 4
              unavailableMachineCount: 1
              observedGeneration: 7
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: PinnedImageSets
              machineCount: 5
              updatedMachineCount: 4
              readyMachineCount: 3
              availableMachineCount: 4
              unavailableMachineCount: 1
              observedGeneration: 0
    - name: rejects a falling synchronizer generation
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: PinnedImageSets
              machineCount: 5
              updatedMachineCount: 4
              readyMachineCount: 3
              availableMachineCount: 4
              unavailableMachineCount: 1
              observedGeneration: 7
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status:
          poolSynchronizersStatus:
            - poolSynchronizerType: PinnedImageSets
              machineCount: 5
              updatedMachineCount: 4
              readyMachineCount: 3
              availableMachineCount: 4
              unavailableMachineCount: 1
              observedGeneration: 6
      expectedStatusError: observedGeneration must not move backwards except to zero
    - name: keeps a null transition time
      initial: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
      updated: |
        apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfigPool
        spec: {}
        status: {conditions: [{type: Updated, status: "True", lastTransitionTime: null}]}
