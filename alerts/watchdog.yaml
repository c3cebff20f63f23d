# The heartbeat for a dead man's switch, for a Prometheus that has none. OpenShift and kube-prometheus ship their own.
groups:
  - name: watchdog
    rules:
      - alert: Watchdog
        expr: vector(1)
        labels:
          severity: none
        annotations:
          summary: Always firing. If it stops arriving, monitoring is down.
