package dev.punctual;

import static dev.punctual.simulate.Stories.job;
import static dev.punctual.simulate.Stories.slots;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.model.Examples;
import dev.punctual.model.Validator;
import dev.punctual.pass.Pass;
import dev.punctual.pass.Passes;
import dev.punctual.plan.Plan;
import dev.punctual.plan.PlanOptions;
import dev.punctual.plan.Planner;
import dev.punctual.plan.Planners;
import dev.punctual.simulate.Stories;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles and runs the examples in docs/java-api.md and docs/extending.md. */
class ManualTest {
  private static final String HEAD =
      """
      package ours;
      import dev.punctual.dispatch.*;
      import dev.punctual.model.*;
      import dev.punctual.pass.*;
      import dev.punctual.plan.*;
      import java.util.*;
      """;

  private final ClassLoader usualLoader = Thread.currentThread().getContextClassLoader();
  private final PrintStream usualOut = System.out;

  @TempDir Path folder;

  @AfterEach
  void restore() {
    Thread.currentThread().setContextClassLoader(usualLoader);
    System.setOut(usualOut);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void anExamplePrintsWhatTheManualSays(int number) throws Exception {
    String body = block("java-api", "java", number);
    Class<?> example =
        load("Example", "public class Example { public static void run() {" + body + "} }");
    var printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));

    example.getMethod("run").invoke(null);

    assertThat(printed.toString(UTF_8))
        .isEqualToNormalizingNewlines(block("java-api", "text", number));
  }

  @Test
  void thePlannerIsFoundByNameIsValidAndCanDriveJobs() throws Exception {
    list(Planner.class, load("Greedy", block("extending", "java", 0)));

    assertThat(Planners.names()).contains("heft", "greedy");
    for (int seed = 0; seed < 50; seed++) {
      Plan plan = Planners.named("greedy").plan(Examples.awkward(seed, 30, 1));
      assertThat(Validator.violations(plan.schedule())).isEmpty();
    }
    assertThat(Stories.run("greedy", slots(2), job("q", 0, 60, 3, 3, 3, 3)).finish("q"))
        .isEqualTo(6);
  }

  @Test
  void thePassIsFoundByNameAndItsWindowsAreValid() throws Exception {
    list(Pass.class, load("Rigid", block("extending", "java", 1)));
    Plan heft = Planners.named("heft").plan(Examples.classic());

    Plan reserved = Passes.named("rigid").apply(heft, PlanOptions.defaults());

    assertThat(Validator.violations(reserved.windows().orElseThrow())).isEmpty();
  }

  @Test
  void thePolicyIsFoundByItsClassAndPutsADeadlineFirst() throws Exception {
    String policy = load("ByImportance", block("extending", "java", 2)).getName();

    var run =
        Stories.run(
            policy,
            slots(1),
            job("bulk", 0, Double.POSITIVE_INFINITY, 2, 2, 2),
            job("urgent", 1, 9, 1));

    assertThat(run.finish("urgent")).isEqualTo(3);
  }

  private static String block(String page, String language, int index) throws IOException {
    return Pattern.compile("```" + language + "\\R(.*?)```", Pattern.DOTALL)
        .matcher(Files.readString(Path.of("../docs/" + page + ".md")))
        .results()
        .toList()
        .get(index)
        .group(1);
  }

  private void list(Class<?> kind, Class<?> ours) throws IOException {
    Path services = Files.createDirectories(folder.resolve("META-INF/services"));
    Files.writeString(services.resolve(kind.getName()), ours.getName());
  }

  /** Compiles a class, and puts it on this thread's class path. */
  private Class<?> load(String name, String source) throws IOException, ClassNotFoundException {
    Path file = Files.writeString(folder.resolve(name + ".java"), HEAD + source);
    String[] arguments = {"-cp", "target/classes", "-d", folder.toString(), file.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, usualLoader);
    Thread.currentThread().setContextClassLoader(loader);
    return loader.loadClass("ours." + name);
  }
}
