"""What the dashboard tests stand on: Grafana's schema, the console's limits, and a reader of panels."""
