package dev.punctual.cli.broker;

import dev.punctual.broker.Dimension;
import dev.punctual.broker.Terms;
import dev.punctual.cli.common.Numbers;
import dev.punctual.input.BadInputException;
import dev.punctual.input.Durations;
import dev.punctual.report.Text;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a job asks of the cluster that a broker chooses for it. */
public final class TermsOptions {
  private static final double USUAL_MARGIN = 0.1;
  private static final double WIDEST_MARGIN = 10;

  @Option(names = "--budget", paramLabel = "B", description = "The most that a job may cost.")
  @Nullable Double budget;

  @Option(
      names = "--limit",
      split = ",",
      paramLabel = "NAME=X",
      description = "The most time or cost, or the least fidelity, reliability or security.")
  Map<String, String> limits = new LinkedHashMap<>();

  @Option(
      names = "--weight",
      split = ",",
      paramLabel = "NAME=X",
      description = "Ranks offers by those five. Default: cost if there is a deadline, else time.")
  Map<String, String> weights = new LinkedHashMap<>();

  @Option(
      names = "--margin",
      paramLabel = "P",
      description = "Added to each cluster's forecast time. Default: 10%%.")
  @Nullable String margin;

  public boolean anyGiven() {
    return budget != null || margin != null || !limits.isEmpty() || !weights.isEmpty();
  }

  public Terms toTerms() {
    Terms terms = Terms.NONE;
    for (Map.Entry<String, String> limit : limits.entrySet()) {
      Dimension dimension = Dimension.named(limit.getKey());
      terms =
          terms.withLimit(
              dimension,
              dimension == Dimension.TIME
                  ? Durations.parse(limit.getValue()).toMillis() / 1000.0
                  : Numbers.amount("--limit " + dimension, limit.getValue()));
    }
    for (Map.Entry<String, String> weight : weights.entrySet()) {
      Dimension dimension = Dimension.named(weight.getKey());
      terms =
          terms.withWeight(dimension, Numbers.amount("--weight " + dimension, weight.getValue()));
    }
    return budget == null ? terms : terms.within(Dimension.COST, budget);
  }

  public double margin() {
    double share = margin == null ? USUAL_MARGIN : Numbers.share("--margin", margin);
    if (share < 0 || share > WIDEST_MARGIN) {
      throw new BadInputException(
          "--margin is %s; give one from 0%% to 1000%%".formatted(Text.percent(share)));
    }
    return share;
  }
}
