package dev.punctual.benchmarks.speed;

import dev.punctual.simulate.Fleet;
import dev.punctual.simulate.Job;
import dev.punctual.simulate.Launch;
import dev.punctual.simulate.Machine;
import dev.punctual.simulate.Scheduling;
import dev.punctual.simulate.Simulator;
import dev.punctual.simulate.Workload;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a simulated run of RDD jobs as Spark would log it, with task events of Spark's size. */
final class EventLogWriter {
  private record Event(double time, String kind, String fields) {}

  private static final long START = 1_900_000_000_000L;
  private static final String ACCUMULABLES =
      IntStream.range(0, 12)
          .mapToObj(
              "{'ID':%d,'Name':'internal.metrics.executorRunTime','Update':412,'Value':98765,'Internal':true,'Count Failed Values':true}"
                  ::formatted)
          .collect(Collectors.joining(","));
  private static final String METRICS =
      """
      'Executor CPU Time':310000000,'Peak Execution Memory':262144,'Result Size':4100,'JVM GC Time':0,\
      'Result Serialization Time':1,'Memory Bytes Spilled':0,'Disk Bytes Spilled':0,\
      'Shuffle Read Metrics':{'Remote Blocks Fetched':3,'Local Blocks Fetched':1,'Fetch Wait Time':0,\
      'Remote Bytes Read':5120,'Local Bytes Read':1024,'Total Records Read':100},\
      'Shuffle Write Metrics':{'Shuffle Bytes Written':2048,'Shuffle Write Time':90000,'Shuffle Records Written':50},\
      'Input Metrics':{'Bytes Read':0,'Records Read':0},'Output Metrics':{'Bytes Written':0,'Records Written':0},\
      'Updated Blocks':[]\
      """;

  private final Writer out;
  private final List<Event> events = new ArrayList<>();
  private final Map<List<String>, List<Launch>> launches = new HashMap<>();
  private int stages;

  EventLogWriter(Writer out) {
    this.out = out;
  }

  void write(List<Job> jobs, Fleet fleet) throws IOException {
    var run =
        Simulator.run(
            Workload.of(jobs),
            fleet,
            Scheduling.FIFO,
            Simulator.DEFAULT_SEED,
            launch ->
                launches
                    .computeIfAbsent(
                        List.of(launch.job(), launch.stage()), key -> new ArrayList<>())
                    .add(launch));
    add(0, "LogStart", "'Spark Version':'4.0.0'");
    add(0, "ApplicationStart", "'App Name':'speed','App ID':'app-1','Timestamp':" + millis(0));
    for (Machine machine : fleet.machines()) {
      add(
          0,
          "ExecutorAdded",
          "'Timestamp':%d,'Executor ID':'%s','Executor Info':{'Total Cores':%d}"
              .formatted(millis(0), machine.id(), machine.slots()));
    }
    for (int number = 0; number < jobs.size(); number++) {
      addJob(number, jobs.get(number), run.jobs().get(number).finish());
    }
    add(run.finish(), "ApplicationEnd", "'Timestamp':" + millis(run.finish()));
    events.sort(Comparator.comparingDouble(Event::time));
    for (Event event : events) {
      out.write(
          ("{'Event':'SparkListener" + event.kind + "'," + event.fields + "}\n")
              .replace('\'', '"'));
    }
  }

  private void addJob(int number, Job job, double finish) {
    int first = stages;
    List<String> infos = new ArrayList<>();
    for (Job.Stage stage : job.stages()) {
      infos.add(
          "'Stage ID':%d,'Stage Attempt ID':0,'Stage Name':'map at Job.scala:%d','Number of Tasks':%d,'RDD Info':[{'RDD ID':%1$d}],'Parent IDs':%s"
              .formatted(
                  stages++,
                  infos.size(),
                  stage.actual().tasks(),
                  stage.parents().stream().map(parent -> first + parent).toList()));
    }
    add(
        job.arrival(),
        "JobStart",
        "'Job ID':%d,'Submission Time':%d,'Stage Infos':[{%s}],'Properties':{}"
            .formatted(number, millis(job.arrival()), String.join("},{", infos)));
    for (int i = 0; i < infos.size(); i++) {
      addStage(
          first + i,
          infos.get(i),
          launches.getOrDefault(List.of(job.id(), job.stages().get(i).id()), List.of()));
    }
    add(finish, "JobEnd", "'Job ID':%d,'Completion Time':%d".formatted(number, millis(finish)));
  }

  private void addStage(int id, String info, List<Launch> tasks) {
    double start = tasks.get(0).start();
    double end = tasks.stream().mapToDouble(Launch::finish).max().orElse(start);
    String submitted = "'Stage Info':{" + info + ",'Submission Time':" + millis(start);
    add(start, "StageSubmitted", submitted + "}");
    for (Launch task : tasks) {
      String about =
          "'Task Info':{'Index':"
              + task.task()
              + ",'Launch Time':"
              + millis(task.start())
              + ",'Executor ID':'"
              + task.executor()
              + "','Host':'10.0.0.1','Locality':'PROCESS_LOCAL','Speculative':false";
      add(task.start(), "TaskStart", "'Stage ID':" + id + "," + about + ",'Accumulables':[]}");
      add(
          task.finish(),
          "TaskEnd",
          "'Stage ID':%d,'Stage Attempt ID':0,'Task End Reason':{'Reason':'Success'},%s,'Finish Time':%d,'Accumulables':[%s]},'Task Metrics':{'Executor Deserialize Time':0,'Executor Run Time':%d,%s}"
              .formatted(
                  id,
                  about,
                  millis(task.finish()),
                  ACCUMULABLES,
                  millis(task.finish()) - millis(task.start()),
                  METRICS));
    }
    add(end, "StageCompleted", submitted + ",'Completion Time':" + millis(end) + "}");
  }

  private void add(double time, String kind, String fields) {
    events.add(new Event(time, kind, fields));
  }

  private static long millis(double seconds) {
    return START + Math.round(1000 * seconds);
  }
}
