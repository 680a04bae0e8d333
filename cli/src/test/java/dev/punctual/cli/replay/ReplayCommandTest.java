package dev.punctual.cli.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** There is no Spark or Hadoop on this class path, so these also show that local logs need none. */
class ReplayCommandTest {
  @TempDir Path folder;

  private final StringWriter errors = new StringWriter();

  @BeforeEach
  void saveFiles() throws IOException {
    save(
        "w.json",
        "{'jobs': [{'id': '=j', 'deadline': 2, 'stages': [{'id': 0, 'tasks': [2, 4]}]}]}");
    save(
        "c.json",
        "{'launchOverhead': 0.5, 'executors': [{'name': 'fast', 'speed': 2, 'joins': 1}]}");
    saveLog("logs/monday.json", "nightly", "2030-06-03T12:00:00Z");
    saveLog("logs/friday", "weekly", "2030-06-07T12:00:00Z");
  }

  @Test
  void aWorkloadGivesJsonAndATrace() {
    assertThat(run(0, "replay @w.json --cluster @c.json --policy fifo --trace @t.csv --json"))
        .hasLineCount(1)
        .contains("\"policy\":\"fifo\",\"met\":0,\"missed\":1", "\"deadline\":2,\"finish\":5}");
    assertThat(folder.resolve("t.csv"))
        .hasContent(
            "job,stage,task,executor,start,finish\n'=j,0,0,fast-0,1,2.5\n'=j,0,1,fast-0,2.5,5");
  }

  @Test
  void aLogGivesASummaryACurveAndHowFarToTrustThem() {
    assertThat(
            run(0, "replay @logs/friday --policy fifo --deadline 1500ms --sizes 1,8 --price 3600"))
        .contains("weekly (app-weekly): 1 query", "2 tasks on 1 executor with 1 slot", "2s late")
        .containsPattern("fifo +8 +8 +0 +1s +0.002\\d* +8")
        .contains("outside what was validated", "more than 4 times");
  }

  @Test
  void applicationsAreReplayedApartOrTogetherAndChosenByNameOrDate() {
    assertThat(run(0, "replay @logs --json"))
        .startsWith("{\"version\":1,\"applications\":[{")
        .endsWith("]}\n");
    assertThat(run(0, "replay @logs --together")).contains("2 applications: 2 queries");
    assertThat(run(0, "replay @logs --application NIGHT*"))
        .contains("nightly")
        .doesNotContain("weekly");
    assertThat(run(0, "replay @logs --since 2030-06-05"))
        .contains("weekly")
        .doesNotContain("nightly");
    assertThat(run(0, "replay @logs --until 2030-06-03T12:00:00Z"))
        .contains("nightly")
        .doesNotContain("weekly");
  }

  @Test
  void aDamagedLogIsReportedAndTheOthersAreStillReplayed() throws IOException {
    save("logs/bad", "{'Event':'x'}\n???\n{'Event':'x'}");

    assertThat(run(2, "replay @logs")).contains("nightly", "weekly");
    assertThat(errors.toString()).contains("bad, line 2");
  }

  @Test
  void aQuerysDagCanBePlannedOrDrawn() {
    run(0, "replay @logs/friday --cores 2 --dag @g.json");
    run(0, "replay @logs/friday --query job-0 --dag @g.dot");

    assertThat(run(0, "plan @g.json -a heft --json")).contains("\"makespan\":1,");
    assertThat(folder.resolve("g.dot")).content().contains("stage 0: 2 tasks, 2 s of work");
  }

  @Test
  void aGeneratedStreamCanBeReplayed() {
    run(0, "generate --from @logs --jobs 30 --load 0.01 --slack 5 --executors 2 -o @s.json.gz");

    assertThat(run(0, "replay @s.json.gz --executors 2 --json"))
        .contains("\"met\":30,\"missed\":0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          replay @w.json                                  | give --cluster FILE
          replay @w.json --executors 0                    | from 1 to
          replay @w.json --cores 1 --trace @w.json        | is also an input
          replay @none                                    | no such file
          replay @logs --trace @t.csv                     | holds 2 applications
          replay @logs --policy fifo,fair --trace @t.csv  | one policy
          replay @logs --policy far                       | Did you mean 'fair'
          replay @logs --deadline 5                       | not a duration
          replay @logs --since 03/06/2030                 | give a day such as
          replay @logs --application x                    | none of the 2 applications
          replay @logs/friday --dag @g.dot --query x      | No query with tasks
          replay hdfs://127.0.0.1/logs                    | Hadoop's client on the class path
          generate --load 1                               | add --from
          generate --from @logs --load 0                  | The load is 0
          """)
  void badInputNamesItsCause(String command, String cause) {
    assertThat(run(2, command)).isEmpty();
    assertThat(errors.toString()).contains(cause).hasLineCount(1);
  }

  /** One job of two tasks, each of a second, on one slot. */
  private void saveLog(String file, String name, String start) throws IOException {
    String task =
        "{'Event':'SparkListenerTaskEnd','Stage ID':0,'Task End Reason':{'Reason':'Success'},'Task Info':";
    long time = Instant.parse(start).toEpochMilli();
    save(
        file,
        """
        {'Event':'SparkListenerApplicationStart','App Name':'%1$s','App ID':'app-%1$s','Timestamp':%2$d}
        {'Event':'SparkListenerJobStart','Job ID':0,'Submission Time':%2$d,'Stage IDs':[0]}
        %5$s{'Index':0,'Executor ID':'1','Launch Time':%2$d,'Finish Time':%3$d}}
        %5$s{'Index':1,'Executor ID':'1','Launch Time':%3$d,'Finish Time':%4$d}}
        {'Event':'SparkListenerJobEnd','Job ID':0,'Completion Time':%4$d}
        {'Event':'SparkListenerApplicationEnd','Timestamp':%4$d}
        """
            .formatted(name, time, time + 1000, time + 2000, task));
  }

  private void save(String file, String json) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), json.replace('\'', '"'));
  }

  /** Returns the output. A word that starts with @ is a path in the test's folder. */
  private String run(int exitCode, String command) {
    var out = new StringWriter();
    String[] words =
        Stream.of(command.split(" +"))
            .map(word -> word.replace("@", folder + "/"))
            .toArray(String[]::new);
    int exit =
        Main.commandLine()
            .setOut(new PrintWriter(out))
            .setErr(new PrintWriter(errors))
            .execute(words);
    assertThat(exit).as("%s: %s", command, errors).isEqualTo(exitCode);
    return out.toString();
  }
}
