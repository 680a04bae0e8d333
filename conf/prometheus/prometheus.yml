# Scrapes a Spark driver, and gives Punctual's metrics short names: see docs/metrics.md.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: spark
    metrics_path: /metrics/prometheus/
    static_configs:
      - targets: ["localhost:4040"]
    # Spark puts the application's id, or spark.metrics.namespace, into each name. Make it a label.
    metric_relabel_configs:
      - source_labels: [__name__]
        regex: metrics_(.+)_driver_plugin_dev_punctual_spark_PunctualPlugin_.+_(?:Count|Value)
        target_label: application
      - source_labels: [__name__]
        regex: .+_PunctualPlugin_cause_(.+)_Count
        target_label: cause
      - source_labels: [__name__]
        regex: .+_PunctualPlugin_cause_.+_Count
        target_label: __name__
        replacement: punctual_misses
      - source_labels: [__name__]
        regex: .+_PunctualPlugin_(.+)_(?:Count|Value)
        target_label: __name__
        replacement: punctual_$1
