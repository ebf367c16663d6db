apiVersion: example.com/v1
kind: Backup
metadata:
  name: nightly
spec:
  database: orders
  destination:
    type: Bucket
    url: s3://backups/orders
