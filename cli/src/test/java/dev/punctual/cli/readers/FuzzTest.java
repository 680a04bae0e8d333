package dev.punctual.cli.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.punctual.input.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A damaged input is either used, as far as a valid plan or a whole replay, or refused in our own
 * words. For a longer run, set the properties {@code fuzz.rounds} and {@code fuzz.seed}.
 */
class FuzzTest {
  private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 120);
  private static final long SEED = Long.getLong("fuzz.seed", 1);

  /** Their callers know the file or the setting, and name it. */
  private static final List<Input> UNNAMED = List.of(Input.RULES, Input.DURATION, Input.INSTANT);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aDamagedInputIsUsedOrRefusedByName(Input input) throws IOException {
    fuzz(input, input.save(folder, input.sample()));
  }

  @ParameterizedTest
  @EnumSource
  void soIsALogThatWasDamagedAfterItsCompression(Packing packing) throws IOException {
    fuzz(
        Input.EVENT_LOG,
        Files.write(folder.resolve("log." + packing), packing.pack(Input.EVENT_LOG.sample())));
  }

  private void fuzz(Input input, Path file) throws IOException {
    assertThat(input.use(file)).isNotEmpty();
    var mutator = new Mutator(Files.readAllBytes(file), SEED);
    Map<String, String> faults = new TreeMap<>();
    int refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
      byte[] damaged = mutator.next();
      Files.delete(file); // Some file systems flush one that is overwritten.
      try {
        assertThat(input.use(Files.write(file, damaged))).isNotNull();
      } catch (BadInputException e) {
        refused++;
        if (!UNNAMED.contains(input) && !e.getMessage().contains(folder.toString())) {
          faults.putIfAbsent(e.getStackTrace()[0].toString(), story(round, e, damaged));
        }
      } catch (RuntimeException | IOException | StackOverflowError e) {
        faults.putIfAbsent(e.getClass().getName(), story(round, e, damaged));
      }
    }
    assertThat(faults).as("%s under seed %d", file.getFileName(), SEED).isEmpty();
    assertThat(refused).isBetween(ROUNDS / 20, ROUNDS);
  }

  private static String story(int round, Throwable fault, byte[] damaged) {
    return "round %d: %s at %s%n%.6000s%n"
        .formatted(
            round,
            fault,
            Stream.of(fault.getStackTrace()).limit(6).toList(),
            new String(damaged, UTF_8));
  }
}
