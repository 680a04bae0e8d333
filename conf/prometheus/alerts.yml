# Example alerts, on the names that prometheus.yml gives Punctual's metrics.
groups:
  - name: punctual
    rules:
      - alert: PunctualDeadlineAtRisk
        expr: punctual_running_atRisk > 0 or punctual_application_atRisk > 0
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.application }} will probably miss a deadline"

      - alert: PunctualDeadlinesMissed
        expr: increase(punctual_misses[10m]) > 0
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.application }} has missed deadlines. Cause: {{ $labels.cause }}"

      - alert: PunctualSteppedAside
        expr: punctual_healthy == 0
        labels:
          severity: critical
        annotations:
          summary: "Spark's own scheduling has taken over in {{ $labels.application }}"
