package dev.punctual.jobs.bench;

import dev.punctual.input.BadInputException;
import dev.punctual.jobs.tpch.TpchData;
import dev.punctual.jobs.tpch.TpchQueries;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** TPC-H's short reports with deadlines, beside its heavy aggregations without. */
record TpchSuite(double scale, String parent) implements Suite {
  private static final String BEGUN = "_PUNCTUAL_BEGUN";
  private static final String WHOLE = "_PUNCTUAL_WHOLE";

  @Override
  public String title() {
    return "TPC-H at scale " + scaleText();
  }

  @Override
  public List<String> urgent() {
    return names(TpchQueries.SHORT);
  }

  @Override
  public List<String> batch() {
    return names(TpchQueries.HEAVY);
  }

  /** Writes the data once for all runs. Only its own unfinished attempt is ever deleted. */
  @Override
  public boolean prepare(SparkSession spark) {
    Path folder = folder();
    try {
      FileSystem files = folder.getFileSystem(spark.sparkContext().hadoopConfiguration());
      if (files.exists(new Path(folder, WHOLE))) {
        return false;
      }
      if (files.exists(folder) && !files.exists(new Path(folder, BEGUN))) {
        throw new BadInputException(folder + " was not made by bench; give another --data");
      }
      System.err.println("Writing " + title() + " to " + folder);
      files.delete(folder, true);
      files.create(new Path(folder, BEGUN)).close();
      TpchData.write(spark, scale, folder.toString());
      files.create(new Path(folder, WHOLE)).close();
      return true;
    } catch (IOException e) {
      throw new BadInputException(folder + " cannot be written: " + e, e);
    }
  }

  @Override
  public void open(SparkSession spark) {
    prepare(spark);
    TpchData.register(spark, folder().toString());
  }

  @Override
  public String run(SparkSession spark, String query) {
    int number = Integer.parseInt(query.substring(1));
    return Answers.digest(TpchQueries.run(spark, number));
  }

  private Path folder() {
    return new Path(parent, "punctual-tpch-" + scaleText());
  }

  private String scaleText() {
    return BigDecimal.valueOf(scale).stripTrailingZeros().toPlainString();
  }

  private static List<String> names(List<Integer> numbers) {
    return numbers.stream().map(number -> "q" + number).toList();
  }
}
