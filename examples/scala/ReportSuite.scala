package example

import java.io.{ByteArrayOutputStream, PrintStream}

import dev.punctual.spark.Outcome.Verdict
import dev.punctual.spark.{Punctual, PunctualPlugin}
import org.apache.spark.sql.SparkSession
import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite
import org.scalatest.matchers.should.Matchers

/** How to test code that gives deadlines: start a local Spark with the plugin. */
class ReportSuite extends AnyFunSuite with Matchers with BeforeAndAfterAll {
  private lazy val spark = SparkSession
    .builder()
    .master("local[2]")
    .config("spark.plugins", classOf[PunctualPlugin].getName)
    .config("spark.punctual.strict", true)
    .config("spark.ui.enabled", false)
    .getOrCreate()

  override def beforeAll(): Unit = spark.sparkContext.setLogLevel("ERROR")

  override def afterAll(): Unit = spark.stop()

  test("a query that misses its deadline still gives its result") {
    val deadline = Punctual.of(spark).deadline("1ms")

    deadline.call(() => spark.range(1000).count()) shouldBe 1000

    deadline.outcomes().get(0).verdict shouldBe Verdict.MISSED
  }

  test("the Scala report meets its deadline") {
    printedBy(ScalaReport.main) should (include("499999500000") and include("met its deadline"))
  }

  test("the Java report meets its deadline") {
    printedBy(JavaReport.main) should (include("499999500000") and include("met its deadline"))
  }

  private def printedBy(main: Array[String] => Unit): String = {
    val (text, usual) = (new ByteArrayOutputStream, System.out)
    System.setOut(new PrintStream(text))
    try Console.withOut(text)(main(Array.empty))
    finally System.setOut(usual)
    text.toString
  }
}
