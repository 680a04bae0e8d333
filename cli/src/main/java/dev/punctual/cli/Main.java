package dev.punctual.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.punctual.cli.bench.BenchCommand;
import dev.punctual.cli.bench.DemoCommand;
import dev.punctual.cli.broker.BrokerCommand;
import dev.punctual.cli.graph.CompareCommand;
import dev.punctual.cli.graph.GenerateCommand;
import dev.punctual.cli.graph.PlanCommand;
import dev.punctual.cli.graph.TradeOffCommand;
import dev.punctual.cli.history.HistoryCommand;
import dev.punctual.cli.replay.ReplayCommand;
import dev.punctual.cli.size.SizeCommand;
import dev.punctual.cli.submit.SubmitCommand;
import dev.punctual.cli.train.TrainCommand;
import dev.punctual.input.BadInputException;
import dev.punctual.plan.OverBudgetException;
import dev.punctual.report.Text;
import java.io.PrintWriter;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code bin/punctual}. */
@Command(
    name = "punctual",
    description = "Makes Spark queries finish on time.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Done",
      "1:A fault in Punctual",
      "2:Bad input or usage",
      "3:The deadline or budget cannot be met"
    })
public final class Main {
  /** The exit code when a deadline or a budget is not kept. */
  public static final int LIMIT_BROKEN = 3;

  private static final List<Class<?>> COMMANDS =
      List.of(
          DemoCommand.class,
          BenchCommand.class,
          JarCommand.class,
          SubmitCommand.class,
          PlanCommand.class,
          TradeOffCommand.class,
          ReplayCommand.class,
          BrokerCommand.class,
          SizeCommand.class,
          HistoryCommand.class,
          TrainCommand.class,
          GenerateCommand.class,
          CompareCommand.class,
          AutoComplete.GenerateCompletion.class);

  private Main() {}

  public static void main(String[] args) {
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    int exitCode;
    try {
      exitCode = commandLineFor(args).setOut(out).execute(args);
    } catch (OutOfMemoryError e) {
      System.err.println(
          "punctual: out of memory; give Java more, as in PUNCTUAL_JAVA_OPTS=-Xmx8g");
      exitCode = CommandLine.ExitCode.USAGE;
    }
    if (out.checkError() && exitCode == 0) { // It also flushes.
      System.err.println("punctual: the output was cut short by a closed pipe or a full disk");
      exitCode = CommandLine.ExitCode.SOFTWARE;
    }
    System.exit(exitCode);
  }

  public static CommandLine commandLine() {
    return commandLine(COMMANDS);
  }

  /** Knows only the command that is asked for, since building them all is half of a short run. */
  static CommandLine commandLineFor(String... args) {
    for (Class<?> command : COMMANDS) {
      boolean listsAll = command == AutoComplete.GenerateCompletion.class;
      if (!listsAll
          && args.length > 0
          && command.getAnnotation(Command.class).name().equals(args[0])) {
        return commandLine(List.of(command));
      }
    }
    return commandLine();
  }

  private static CommandLine commandLine(List<Class<?>> commands) {
    var root = new CommandLine(new Main());
    commands.forEach(command -> root.addSubcommand(new CommandLine(command)));
    return root.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExecutionExceptionHandler(Main::reportBadInput);
  }

  private static int reportBadInput(Exception failure, CommandLine command, ParseResult parsed)
      throws Exception {
    if (!(failure instanceof BadInputException || failure instanceof OverBudgetException)) {
      throw failure;
    }
    command.getErr().println(Text.printable("punctual: " + failure.getMessage()));
    return CommandLine.ExitCode.USAGE;
  }

  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"Punctual " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
