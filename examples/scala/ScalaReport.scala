package example

import dev.punctual.spark.Punctual
import org.apache.spark.sql.SparkSession

/** Gives a report 30 seconds, and prints how it fared. */
object ScalaReport {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    val report = spark.range(1000000).selectExpr("sum(id) AS total")

    val deadline = Punctual.of(spark).deadline("30s")
    val row = deadline.call(() => report.first())

    println(s"The total is ${row.getLong(0)}")
    deadline.outcomes().forEach(outcome => println(outcome))
  }
}
