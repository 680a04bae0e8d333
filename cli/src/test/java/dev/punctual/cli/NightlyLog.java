package dev.punctual.cli;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The log of one job on four slots, whose tasks take a millisecond for each record. */
public record NightlyLog(String name, int day, int tasks, int records) {
  public static final String SECRET = "hunter2";

  public Path save(Path file) throws IOException {
    long start = 1_900_000_000_000L + day * 86_400_000L;
    long end = start + (tasks + 3L) / 4 * records;
    String text = '"' + new String(JsonStringEncoder.getInstance().quoteAsString(name)) + '"';
    String stage = "{'Stage ID':0,'Stage Name':%s,'Number of Tasks':%d,'Submission Time':%d";
    List<String> lines = new ArrayList<>();
    String info = stage.replace('\'', '"').formatted(text, tasks, start);
    lines.add(
        event(
            "EnvironmentUpdate",
            "'Spark Properties':{'spark.sql.catalog.db.password':'%s%d','spark.sql.url':'db://%1$s/%2$d','spark.executor.memory':'%2$dg'}",
            SECRET,
            day));
    lines.add(
        event(
            "ApplicationStart",
            "'App Name':%s,'App ID':'app-%d','Timestamp':%d",
            text,
            day,
            start));
    lines.add(
        event(
            "ExecutorAdded",
            "'Timestamp':%d,'Executor ID':%s,'Executor Info':{'Total Cores':4}",
            start,
            text));
    lines.add(
        event(
            "JobStart",
            "'Job ID':0,'Submission Time':%d,'Stage Infos':[%s}],'Properties':{'spark.job.description':'load password=%s'}",
            start,
            info,
            SECRET));
    lines.add(event("StageSubmitted", "'Stage Info':%s}", info));
    for (int task = 0; task < tasks; task++) {
      long launch = start + (long) (task / 4) * records;
      lines.add(
          event(
              "TaskEnd",
              "'Stage ID':0,'Task End Reason':{'Reason':'Success'},'Task Info':{'Index':%d,'Launch Time':%d,'Executor ID':%s,'Finish Time':%d},'Task Metrics':{'Input Metrics':{'Records Read':%d}}",
              task,
              launch,
              text,
              launch + records,
              records));
    }
    lines.add(event("StageCompleted", "'Stage Info':%s,'Completion Time':%d}", info, end));
    lines.add(
        event(
            "JobEnd",
            "'Job ID':0,'Completion Time':%d,'Job Result':{'Result':'JobSucceeded'}",
            end));
    lines.add(event("ApplicationEnd", "'Timestamp':%d", end));
    Files.createDirectories(file.getParent());
    return Files.write(file, lines);
  }

  private static String event(String kind, String members, Object... values) {
    return ("{'Event':'SparkListener" + kind + "'," + members + "}")
        .replace('\'', '"')
        .formatted(values);
  }
}
