package dev.punctual.jobs.validate;

import dev.punctual.jobs.tpch.TpchData;
import dev.punctual.jobs.tpch.TpchQueries;
import dev.punctual.simulate.Fleet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;

/**
 * TPC-H on one and two slots of the driver. Splits are small, so that a scan has more tasks than
 * slots, as it has on data of a real size.
 */
final class TpchSuite implements Suite {
  private static final double SCALE = 0.2;
  private static final List<Integer> BATCH = List.of(1, 18, 1, 18);
  private static final List<Integer> FIRST = List.of(12, 14, 3, 19);
  private static final List<Integer> SECOND = List.of(6, 22, 14, 6);

  private final Path data;

  TpchSuite(Path data) {
    this.data = data;
  }

  @Override
  public String name() {
    return "tpch";
  }

  @Override
  public List<Integer> sizes() {
    return List.of(1, 2);
  }

  @Override
  public SparkConf configure(SparkConf conf, int size) {
    return conf.setMaster("local[" + size + "]")
        .set("spark.hadoop.parquet.block.size", Integer.toString(3 << 20))
        .set("spark.sql.files.maxPartitionBytes", "4m")
        .set("spark.sql.shuffle.partitions", "8")
        .set("spark.sql.codegen.cache.maxEntries", "1000");
  }

  @Override
  public Fleet resize(Fleet recorded, int size) {
    return recorded.withSlotsEach(size);
  }

  @Override
  public void warmUp(SparkSession spark, List<Query> coming) {
    if (Files.notExists(data)) {
      TpchData.write(spark, SCALE, data.toString());
    }
    TpchData.register(spark, data.toString());
    coming.forEach(query -> query.body().run());
  }

  @Override
  public List<Query> program(SparkSession spark) {
    return IntStream.rangeClosed(1, TpchQueries.COUNT)
        .mapToObj(n -> query(spark, "alone " + n, n))
        .toList();
  }

  @Override
  public List<Round> rounds(SparkSession spark) {
    return IntStream.range(0, BATCH.size())
        .mapToObj(
            i ->
                new Round(
                    query(spark, "batch " + i, BATCH.get(i)),
                    query(spark, "first " + i, FIRST.get(i)),
                    query(spark, "second " + i, SECOND.get(i)),
                    "6s",
                    "2s"))
        .toList();
  }

  private static Query query(SparkSession spark, String name, int number) {
    return new Query(name, () -> TpchQueries.run(spark, number));
  }
}
