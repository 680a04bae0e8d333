package dev.punctual.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs the common commands on tiny inputs, in a folder that it is given. {@code bin/punctual} has
 * Java archive the classes that this loads, so that later runs start sooner.
 */
public final class Rehearsal {
  private static final String LOG =
      """
      {"Event":"SparkListenerApplicationStart","App Name":"a","App ID":"a","Timestamp":1}
      {"Event":"SparkListenerExecutorAdded","Timestamp":1,"Executor ID":"e","Executor Info":{"Total Cores":2}}
      {"Event":"SparkListenerJobStart","Job ID":0,"Submission Time":2,"Stage Infos":[{"Stage ID":0}]}
      {"Event":"SparkListenerStageSubmitted","Stage Info":{"Stage ID":0,"Number of Tasks":1,"Submission Time":2}}
      {"Event":"SparkListenerTaskEnd","Stage ID":0,"Task Info":{"Launch Time":3,"Executor ID":"e","Finish Time":90}}
      {"Event":"SparkListenerStageCompleted","Stage Info":{"Stage ID":0,"Number of Tasks":1,"Completion Time":90}}
      {"Event":"SparkListenerJobEnd","Job ID":0,"Completion Time":91}
      {"Event":"SparkListenerApplicationEnd","Timestamp":99}
      """;

  /** A word that starts with @ is a file in the folder. */
  private static final List<String> COMMANDS =
      List.of(
          "generate --tasks 30 --processors 3 --power 1.5,2.5 --output @graph.json",
          "plan @graph.json --steps 200000 --json",
          "plan @graph.json -a heft --pass energy,elastic --steps 20000 --html @page.html",
          "plan @graph.dot -p 2 --csv",
          "plan @graph.csv -a heft",
          "plan @graph.dax -p 2 -a heft",
          "compare @graph.json -a heft,peft",
          "replay @log --query-deadline 3x --baseline @log --html @page.html",
          "generate --from @log --jobs 5 --output @jobs.json",
          "replay @jobs.json --executors 2 --json",
          "size @log --deadline 1h");

  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    Files.writeString(folder.resolve("log"), LOG);
    Files.writeString(folder.resolve("graph.dot"), "digraph { node [weight=1] a -> b }");
    Files.writeString(folder.resolve("graph.csv"), "task,p\na,1\n");
    Files.writeString(folder.resolve("graph.dax"), "<adag><job id='a' runtime='1'/></adag>");
    for (String command : COMMANDS) {
      String[] words =
          Stream.of(command.split(" "))
              .map(
                  word ->
                      word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
              .toArray(String[]::new);
      if (Main.commandLineFor(words).setOut(new PrintWriter(Writer.nullWriter())).execute(words)
          != 0) {
        throw new IllegalStateException("The rehearsal failed at: " + command);
      }
    }
  }
}
