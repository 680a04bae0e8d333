package dev.punctual.jobs.measure;

import dev.punctual.jobs.Contender;
import dev.punctual.jobs.tpch.TpchData;
import dev.punctual.jobs.tpch.TpchQueries;
import dev.punctual.spark.Punctual;
import dev.punctual.spark.config.Settings;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;

/**
 * Times TPC-H's query 3, which is several jobs, behind batch tasks that sleep for 1.5 s: in a FAIR
 * pool of weight 1,000, and with a deadline of 3 s under Punctual.
 *
 * <p>Usage: {@code UrgentBehindBatch TPCH-FOLDER}.
 */
public final class UrgentBehindBatch {
  private static final int QUERY = 3;
  private static final int WARM_UP_RUNS = 3;
  private static final int RUNS = 3;
  private static final int BATCH_TASK_MILLIS = 1500;

  private UrgentBehindBatch() {}

  public static void main(String[] args) throws IOException, InterruptedException {

    var fair = new DescriptiveStatistics();
    var punctual = new DescriptiveStatistics();
    Duration idle = Duration.ZERO;
    for (Contender contender : Contender.thereAndBack(Contender.FAIR, Contender.PUNCTUAL)) {
      var conf = BatchLoad.withUrgentPool(contender);
      try (SparkSession spark = SparkSession.builder().config(conf).getOrCreate()) {
        TpchData.register(spark, args[0]);
        measure(spark, contender == Contender.FAIR ? fair : punctual);
        contender.requireInCharge(spark.sparkContext());
        idle = contender == Contender.FAIR ? idle : idle.plus(Punctual.of(spark).heldIdleTime());
      }
    }
    System.out.printf(
        "FAIR, weight 1,000  mean %.2f s, slowest %.2f s%n", fair.getMean(), fair.getMax());
    System.out.printf(
        "Punctual            mean %.2f s, slowest %.2f s, %.2f slot-seconds held idle for each%n",
        punctual.getMean(), punctual.getMax(), idle.toMillis() / 1000.0 / (double) punctual.getN());
  }

  private static void measure(SparkSession spark, DescriptiveStatistics seconds)
      throws InterruptedException {
    for (int run = 0; run < WARM_UP_RUNS; run++) {
      TpchQueries.run(spark, QUERY);
    }
    var context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    List<Integer> naps = Collections.nCopies(1000, BATCH_TASK_MILLIS);
    var batch = context.parallelize(naps, naps.size()).foreachAsync(nap -> Thread.sleep(nap));
    context.setLocalProperty("spark.scheduler.pool", "urgent");
    context.setLocalProperty(Settings.DEADLINE, "3s");
    var random = new Random(seconds.getN());
    for (int run = 0; run < RUNS; run++) {
      Thread.sleep(100 + random.nextInt(BATCH_TASK_MILLIS));
      long began = System.nanoTime();
      TpchQueries.run(spark, QUERY);
      seconds.addValue((System.nanoTime() - began) / 1e9);
    }
    batch.cancel(true);
  }
}
