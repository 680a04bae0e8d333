package dev.punctual.jobs.safety;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;

/** A signal between the processes of one machine. */
record Flag(File file) implements Serializable {
  /** Returns true to the first caller alone. */
  boolean raise() throws IOException {
    return file.createNewFile();
  }

  boolean isRaised() {
    return file.exists();
  }

  Flag of(String owner) {
    return new Flag(new File(file + "-" + owner));
  }
}
