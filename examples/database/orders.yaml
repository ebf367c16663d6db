apiVersion: example.com/v1alpha1
kind: Database
metadata:
  name: orders
spec:
  engine: Postgres
  size: 3
  template:
    metadata:
      labels: { team: shop }
    spec:
      containers:
        - name: postgres
          image: postgres:17
          ports: [{ containerPort: 5432 }]
          resources:
            limits: { memory: 2Gi }
