package dev.punctual.jobs.safety;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;

import dev.punctual.jobs.safety.Trap.Step;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import scala.Tuple2;

/**
 * A small job that shuffles. Its answer changes if any task is lost or counted twice.
 *
 * @param width the tasks of a stage
 * @param napMillis how long its longest task sleeps
 * @param deadline empty for none
 */
record Job(Shape shape, int salt, int width, int napMillis, String deadline)
    implements Serializable {
  enum Shape {
    CHAIN,
    JOIN,
    CACHED,
    SEARCH,
    SQL
  }

  static final int LEAST_WIDTH = 4;

  private static final List<Shape> RDD_SHAPES =
      List.of(Shape.CHAIN, Shape.JOIN, Shape.CACHED, Shape.SEARCH);

  /** From one that is always missed to one that never is. */
  private static final List<String> DEADLINES = List.of("50ms", "1s", "3s", "1h");

  /** One with a trap, then one with a deadline, one without, and at times a SQL query. */
  static List<Job> mix(Random random, boolean withSql) {
    List<Job> jobs = new ArrayList<>();
    jobs.add(draw(random, rddShape(random), random.nextInt(4) > 0));
    jobs.add(draw(random, rddShape(random), true));
    jobs.add(draw(random, rddShape(random), false));
    if (withSql) {
      jobs.add(draw(random, Shape.SQL, true));
    }
    return jobs;
  }

  private static Shape rddShape(Random random) {
    return RDD_SHAPES.get(random.nextInt(RDD_SHAPES.size()));
  }

  private static Job draw(Random random, Shape shape, boolean withDeadline) {
    return new Job(
        shape,
        random.nextInt(1000),
        LEAST_WIDTH + random.nextInt(4),
        random.nextInt(120),
        withDeadline ? DEADLINES.get(random.nextInt(DEADLINES.size())) : "");
  }

  Job withoutNaps() {
    return new Job(shape, salt, width, 0, deadline);
  }

  List<String> answer(SparkSession spark, Trap trap) {
    var rdds = JavaSparkContext.fromSparkContext(spark.sparkContext());
    List<?> rows =
        switch (shape) {
          case CHAIN -> regrouped(sums(rdds, trap)).collect();
          case JOIN ->
              sums(rdds, trap).join(keyed(rdds, Trap.NONE).reduceByKey(Math::max)).collect();
          case CACHED -> twice(sums(rdds, trap).cache());
          case SEARCH -> sums(rdds, trap).sortByKey().take(40);
          case SQL -> joined(spark).collectAsList();
        };
    return rows.stream().map(Object::toString).sorted().toList();
  }

  private JavaPairRDD<Long, Long> keyed(JavaSparkContext spark, Trap trap) {
    return spark
        .parallelize(LongStream.range(0, 500).boxed().toList(), width)
        .mapPartitions(rows -> pass(trap, Step.BEFORE_SHUFFLE, rows))
        .mapToPair(number -> new Tuple2<>((number * 31 + salt) % 53, number));
  }

  private JavaPairRDD<Long, Long> sums(JavaSparkContext spark, Trap trap) {
    return keyed(spark, trap)
        .reduceByKey(Long::sum, width)
        .mapPartitionsToPair(rows -> pass(trap, Step.AFTER_SHUFFLE, rows));
  }

  private static JavaPairRDD<Long, Long> regrouped(JavaPairRDD<Long, Long> sums) {
    return sums.mapToPair(row -> new Tuple2<>(row._1() % 7, row._2())).reduceByKey(Long::sum, 2);
  }

  /** The second action's tasks prefer the executors that hold the cache. */
  private static List<?> twice(JavaPairRDD<Long, Long> cached) {
    List<?> rows = List.of(cached.count(), cached.collect());
    cached.unpersist(false);
    return rows;
  }

  private Dataset<Row> joined(SparkSession spark) {
    Dataset<Row> facts =
        spark.range(0, 500, 1, width).withColumn("key", col("id").plus(salt).mod(13));
    return facts
        .join(spark.range(0, 9, 1, 1).toDF("key"), "key")
        .groupBy("key")
        .agg(sum("id"))
        .hint("DEADLINE", deadline);
  }

  private <T> Iterator<T> pass(Trap trap, Step step, Iterator<T> rows) throws Exception {
    TaskContext task = TaskContext.get();
    trap.spring(step, task);
    Thread.sleep(napMillis / (1 + (task.partitionId() + salt) % width));
    return rows;
  }
}
