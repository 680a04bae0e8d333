package dev.punctual.spark.ui;

import dev.punctual.spark.journal.QueryReport;
import dev.punctual.spark.journal.ReportFormat;
import java.util.function.Consumer;
import org.apache.spark.SparkContext;

/** Posts reports for Spark to write to its event log. It never waits. */
public record EventLogWriter(SparkContext spark) implements Consumer<QueryReport> {
  @Override
  public void accept(QueryReport report) {
    spark
        .listenerBus()
        .post(new QueryReportEvent(ReportFormat.VERSION, () -> ReportFormat.write(report)));
  }
}
