package dev.punctual.learn;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;

import dev.punctual.input.BadInputException;
import dev.punctual.input.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;

/**
 * A model as plain text, in the syntax of {@link Properties}. Its checksum covers the values and
 * not the bytes, so other line ends do no harm.
 *
 * @param notes further fields, each a line of ASCII without a backslash
 */
public record ModelFile(Model model, Map<String, String> notes) {
  /** Changes with the features or the layers. */
  private static final String VERSION = "1";

  private static final int MOST_BYTES = 1 << 20;
  private static final int WEIGHTS_A_LINE = 8;
  private static final String NOTE = "note.";
  private static final Map<String, Model> SHIPPED = new ConcurrentHashMap<>();

  public ModelFile {
    notes = Map.copyOf(notes);
  }

  /** The model that comes with {@link LearnedPolicy#MGS} or {@link LearnedPolicy#DRL_LSTM}. */
  public static Model shipped(String policy) {
    return SHIPPED.computeIfAbsent(policy + ".model", ModelFile::readResource);
  }

  /** Reads a file, or throws a {@link BadInputException} that names it. */
  public static ModelFile read(Path file) {
    if (Files.isDirectory(file)) {
      throw new BadInputException("'" + file + "' is a folder; give the name of a model's file");
    }
    try (InputStream in = Files.newInputStream(file)) {
      return read(file.toString(), in);
    } catch (NoSuchFileException e) {
      throw new BadInputException(file + ": there is no such file; check the path", e);
    } catch (IOException e) {
      throw new BadInputException(file + " cannot be read: " + e, e);
    }
  }

  /** Replaces a file in one step, so that an interruption leaves the old one whole. */
  public void write(Path file) {
    Path draft = file.resolveSibling(file.getFileName() + ".partial");
    try {
      Files.writeString(draft, text(), UTF_8);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new BadInputException(file + " cannot be written: " + e, e);
    }
  }

  private String text() {
    var text = new StringBuilder("# A model for Punctual, from bin/punctual train\n");
    text.append("punctual-model = " + VERSION + "\n")
        .append("encoder = " + Spelling.of(model.design().encoder()) + "\n")
        .append("form = " + Spelling.of(model.design().form()) + "\n")
        .append("episodes = " + model.episodes() + "\n");
    new TreeMap<>(notes).forEach((key, value) -> text.append(NOTE + key + " = " + value + "\n"));
    text.append("checksum = " + checksum() + "\nweights =");
    double[] weights = model.weights();
    for (int i = 0; i < weights.length; i++) {
      text.append(i % WEIGHTS_A_LINE == 0 ? " \\\n  " : " ").append((float) weights[i]);
    }
    return text.append('\n').toString();
  }

  private String checksum() {
    var sum = new CRC32();
    Design design = model.design();
    String head = Spelling.of(design.encoder()) + Spelling.of(design.form()) + model.episodes();
    sum.update((head + new TreeMap<>(notes)).getBytes(UTF_8));
    for (double weight : model.weights()) {
      sum.update(Integer.toHexString(Float.floatToIntBits((float) weight)).getBytes(UTF_8));
    }
    return Long.toHexString(sum.getValue());
  }

  private static Model readResource(String name) {
    try (InputStream in = requireNonNull(ModelFile.class.getResourceAsStream(name), name)) {
      return read(name, in).model();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ModelFile read(String name, InputStream in) throws IOException {
    byte[] bytes = in.readNBytes(MOST_BYTES + 1);
    String text = new String(bytes, ISO_8859_1);
    if (bytes.length > MOST_BYTES) {
      throw new BadInputException(name + " is not a model: it is over the limit of 1 MiB");
    }
    if (!text.contains("punctual-model")) {
      throw new BadInputException(
          name + " is not a model; give a file as bin/punctual train wrote it");
    }
    try {
      var fields = new Properties();
      // An editor's spaces or blank lines after a backslash would end the list of weights.
      fields.load(
          new StringReader(
              text.lines().map(String::strip).filter(not(String::isEmpty)).collect(joining("\n"))));
      String version = field(fields, "punctual-model");
      if (!version.equals(VERSION)) {
        throw new BadInputException(
            "%s is a model of version %.20s, and this Punctual reads version %s; train it again"
                .formatted(name, version, VERSION));
      }
      return parse(fields);
    } catch (BadInputException e) {
      throw e;
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "%s is damaged: %.200s; copy or train it again".formatted(name, e.getMessage()), e);
    }
  }

  private static ModelFile parse(Properties fields) {
    var design =
        new Design(
            constant(fields, "encoder", Design.Encoder.values()),
            constant(fields, "form", Design.Form.values()));
    String[] words = field(fields, "weights").split("\\s+", -1);
    int needed = new Network(design).size();
    if (words.length != needed) {
      throw new IllegalArgumentException(
          "it has " + words.length + " weights, and its network needs " + needed);
    }
    Map<String, String> notes = new TreeMap<>();
    for (String key : fields.stringPropertyNames()) {
      if (key.startsWith(NOTE)) {
        notes.put(key.substring(NOTE.length()), field(fields, key));
      }
    }
    double[] weights = Arrays.stream(words).mapToDouble(ModelFile::number).toArray();
    long episodes = Long.parseLong(field(fields, "episodes"));
    var file = new ModelFile(new Model(design, episodes, weights), notes);
    if (!file.checksum().equalsIgnoreCase(field(fields, "checksum"))) {
      throw new IllegalArgumentException("its values do not match its checksum");
    }
    return file;
  }

  private static double number(String word) {
    try {
      return Float.parseFloat(word);
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException("the weight '" + word + "' is not a number", e);
    }
  }

  private static String field(Properties fields, String key) {
    String value = fields.getProperty(key);
    if (value == null) {
      throw new IllegalArgumentException("it has no '" + key + "'");
    }
    return value.strip();
  }

  private static <T extends Enum<T>> T constant(Properties fields, String key, T[] known) {
    String value = field(fields, key);
    return Arrays.stream(known)
        .filter(constant -> constant.name().equalsIgnoreCase(value))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("there is no " + key + " '" + value + "'"));
  }
}
