package dev.punctual.cli.common;

import dev.punctual.report.Table;
import dev.punctual.report.Text;
import java.io.IOException;
import java.io.PrintWriter;
import picocli.CommandLine.Model.CommandSpec;

/** Where a command's results and remarks go. No text in a remark can steer the terminal. */
public record Terminal(PrintWriter out, PrintWriter err) {
  public static Terminal of(CommandSpec command) {
    return new Terminal(command.commandLine().getOut(), command.commandLine().getErr());
  }

  /** Says something beside the results. */
  public void note(String line) {
    err.println(Text.printable(line));
  }

  /** Says what went wrong, in the program's name. */
  public void complain(String line) {
    note("punctual: " + line);
  }

  public void print(Table table, boolean asCsv) throws IOException {
    if (asCsv) {
      table.writeCsv(out);
    } else {
      table.writeText(out);
    }
    out.flush();
  }
}
