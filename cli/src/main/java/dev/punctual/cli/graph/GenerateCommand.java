package dev.punctual.cli.graph;

import static java.util.Objects.requireNonNull;

import dev.punctual.cli.common.OutputFile;
import dev.punctual.cli.common.Terminal;
import dev.punctual.format.GraphWriter;
import dev.punctual.format.WorkloadWriter;
import dev.punctual.generate.Family;
import dev.punctual.generate.Parameter;
import dev.punctual.generate.PowerSetting;
import dev.punctual.generate.Recipe;
import dev.punctual.input.BadInputException;
import dev.punctual.model.TaskGraph;
import dev.punctual.simulate.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "generate",
    description = "Writes random or structured task graphs, or streams of jobs.",
    sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class GenerateCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      arity = "0..1",
      paramLabel = "FAMILY",
      description =
          "random (default), layered, chain, independent, fork-join, out-tree, in-tree,"
              + " map-reduce, wavefront, gaussian, fft or cholesky.")
  String family = "random";

  @Option(
      names = {"-p", "--processors"},
      paramLabel = "N",
      description = "Default: 10.")
  @Nullable Integer processors;

  @Mixin RecipeOptions parameters;

  @Option(
      names = "--power",
      split = ",",
      paramLabel = "TIME,POWER",
      hideParamSyntax = true,
      description = "Give the processors power and prices, spread by these ratios, as in 1.5,2.5.")
  List<Double> power = new ArrayList<>();

  @Option(names = "--seed", paramLabel = "N", description = "Decides the result. Default: 1.")
  long seed = 1;

  @Option(
      names = "--count",
      paramLabel = "N",
      description = "Write N graphs, with seeds in a row, into the folder that --output names.")
  @Nullable Integer count;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "PATH",
      description = "Write here, gzipped if it ends in .gz. Default: standard output.")
  @Nullable Path output;

  @Mixin StreamOptions stream;

  @Override
  public Integer call() throws IOException {
    if (stream.source != null) {
      writeStream(stream.source);
      return 0;
    }
    for (OptionSpec option : requireNonNull(spec.mixins().get("stream")).options()) {
      if (spec.commandLine().getParseResult().hasMatchedOption(option.longestName())) {
        throw new BadInputException(
            option.longestName() + " shapes a stream of jobs; add --from SOURCE");
      }
    }
    LongFunction<TaskGraph> recipe = graphOfSeed();
    if (count != null) {
      if (count < 1 || output == null || Files.isRegularFile(output)) {
        throw new BadInputException("--count needs a number of 1 or more, and --output FOLDER");
      }
      Files.createDirectories(output);
      for (int i = 0; i < count; i++) {
        write(recipe, seed + i, output.resolve(Family.named(family) + "-" + (seed + i) + ".json"));
      }
    } else if (output != null) {
      write(recipe, seed, output);
    } else {
      GraphWriter.write(recipe.apply(seed), spec.commandLine().getOut());
    }
    return 0;
  }

  private LongFunction<TaskGraph> graphOfSeed() {
    Recipe recipe = parameters.toRecipe(family, processors);
    if (power.isEmpty()) {
      return recipe::generate;
    }
    if (power.size() != 2
        || parameters.speeds != null
        || spec.commandLine().getParseResult().hasMatchedOption("--ccr")) {
      throw new BadInputException(
          "--power takes two ratios, as in 1.5,2.5, and sets what --speeds and --ccr would");
    }
    var setting = new PowerSetting(power.get(0), power.get(1));
    int size = (int) recipe.get(Parameter.PROCESSORS);
    return own -> setting.recast(recipe.with(Recipe.Speeds.EQUAL).generate(own), size);
  }

  private void writeStream(String source) throws IOException {
    if (count != null || processors != null || !power.isEmpty()) {
      throw new BadInputException(
          "--count, --processors and --power are for graphs; a stream takes --jobs and --executors");
    }
    OutputFile file = output == null ? null : new OutputFile(output, List.of(Path.of(source)));
    List<Job> jobs = stream.draw(source, seed, Terminal.of(spec));
    if (file == null) {
      WorkloadWriter.write(jobs, spec.commandLine().getOut());
    } else {
      file.write(out -> WorkloadWriter.write(jobs, out));
    }
  }

  private static void write(LongFunction<TaskGraph> recipe, long seed, Path path)
      throws IOException {
    OutputFile file = new OutputFile(path, List.of());
    TaskGraph graph = recipe.apply(seed);
    file.write(out -> GraphWriter.write(graph, out));
  }
}
