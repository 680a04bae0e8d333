package dev.punctual.spark;

import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.TimestampType;

import dev.punctual.explain.Breakdown;
import dev.punctual.spark.extract.QueryId;
import dev.punctual.spark.journal.Diagnosis;
import dev.punctual.spark.journal.QueryReport;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reports as a DataFrame. Users store these rows, so columns may be added but not changed. */
final class OutcomesTable {
  private record Column(
      String name, DataType type, Function<QueryReport, @Nullable Object> value) {}

  private static final List<Column> COLUMNS =
      List.of(
          new Column("query", StringType, query -> query.id().toString()),
          new Column(
              "execution_id",
              LongType,
              query -> query.id().kind() == QueryId.Kind.SQL ? query.id().number() : null),
          new Column("description", StringType, QueryReport::description),
          new Column("verdict", StringType, query -> name(query.verdict())),
          new Column("started", TimestampType, query -> time(query, 0)),
          new Column("ended", TimestampType, query -> time(query, query.elapsed())),
          new Column("deadline", TimestampType, query -> time(query, query.allowed())),
          new Column("margin_seconds", DoubleType, query -> query.margin() / 1e3),
          new Column("was_at_risk", BooleanType, query -> query.atRiskAfter() != null),
          new Column("cause", StringType, query -> name(query.cause())),
          new Column(
              "explanation",
              StringType,
              query -> Diagnosis.of(query).map(Diagnosis::finding).orElse(null)),
          seconds("work", Breakdown::work),
          seconds("queue", Breakdown::queue),
          seconds("driver", Breakdown::driver),
          seconds("skew", Breakdown::skew),
          seconds("retries", Breakdown::retries));

  private OutcomesTable() {}

  static Dataset<Row> of(SparkSession spark, List<QueryReport> queries) {
    var schema = new StructType();
    for (Column column : COLUMNS) {
      schema = schema.add(column.name, column.type);
    }
    return spark.createDataFrame(queries.stream().map(OutcomesTable::row).toList(), schema);
  }

  private static Row row(QueryReport query) {
    return RowFactory.create(COLUMNS.stream().map(column -> column.value.apply(query)).toArray());
  }

  private static Column seconds(String use, Function<Breakdown, Double> part) {
    return new Column(
        use + "_seconds",
        DoubleType,
        query -> Optional.ofNullable(query.seconds()).map(part).orElse(null));
  }

  private static Instant time(QueryReport query, long millis) {
    return Instant.ofEpochMilli(query.start() + millis);
  }

  private static @Nullable String name(@Nullable Enum<?> value) {
    return value == null ? null : value.name();
  }
}
