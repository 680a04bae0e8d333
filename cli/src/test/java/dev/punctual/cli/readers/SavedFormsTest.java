package dev.punctual.cli.readers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A file as editors and spreadsheets save it gives the same result as a clean one. */
class SavedFormsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.EXCLUDE,
      names = {"STATUS", "DURATION", "INSTANT"}) // No one edits them as files.
  void aByteOrderMarkOtherLineEndsAndBlankLinesChangeNothing(Input input) throws IOException {
    String clean = new String(input.sample(), UTF_8);

    assertThat(
            List.of(
                "\uFEFF" + clean,
                clean.replace("\n", "\r\n"),
                clean.replace("\n", "\n\n"),
                clean.replace("\n", " \n"),
                clean.strip()))
        .allSatisfy(saved -> assertThat(use(input, saved)).isEqualTo(use(input, clean)));
  }

  @ParameterizedTest
  @EnumSource(names = {"MATRIX", "EDGES", "TRACE"})
  void anotherSeparatorAndEmptyRowsChangeNothing(Input input) throws IOException {
    String clean = new String(input.sample(), UTF_8);

    for (String separator : List.of(";", "\t", "|")) {
      String saved = clean.replace("\n", "\n,,,\n").replaceAll(",(?! )", separator);
      assertThat(use(input, saved)).isEqualTo(use(input, clean));
    }
  }

  private String use(Input input, String text) throws IOException {
    return input.use(input.save(folder, text.getBytes(UTF_8)));
  }
}
