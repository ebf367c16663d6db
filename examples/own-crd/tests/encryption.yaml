name: Backup with encryption
crdName: backups.example.com
featureGates:
  - Encryption
tests:
  onCreate:
    - name: refuses a key that cannot be a name
      initial: |
        apiVersion: example.com/v1
        kind: Backup
        spec:
          database: orders
          destination: { type: Volume, claimName: copies }
          encryptionKey: Not_A_Name
      expectedError: spec.encryptionKey in body should match
