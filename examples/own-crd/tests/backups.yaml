name: Backup
crdName: backups.example.com
tests:
  onCreate:
    - name: fills in the interval and the number to keep
      initial: |
        apiVersion: example.com/v1
        kind: Backup
        spec:
          database: orders
          destination: { type: Volume, claimName: copies }
      expected: |
        apiVersion: example.com/v1
        kind: Backup
        spec:
          database: orders
          destination: { type: Volume, claimName: copies }
          interval: 24h
          keep: 7
    - name: refuses a bucket without a URL
      initial: |
        apiVersion: example.com/v1
        kind: Backup
        spec:
          database: orders
          destination: { type: Bucket }
      expectedError: url is required when type is Bucket, and forbidden otherwise
    - name: refuses a short interval
      initial: |
        apiVersion: example.com/v1
        kind: Backup
        spec:
          database: orders
          destination: { type: Volume, claimName: copies }
          interval: 4m59s
      expectedError: must be 5m or more
  onUpdate:
    - name: refuses another database
      initial: |
        apiVersion: example.com/v1
        kind: Backup
        spec:
          database: orders
          destination: { type: Volume, claimName: copies }
      updated: |
        apiVersion: example.com/v1
        kind: Backup
        spec:
          database: invoices
          destination: { type: Volume, claimName: copies }
      expectedError: is immutable
