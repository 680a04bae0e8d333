package dev.punctual.broker;

import dev.punctual.input.Spelling;
import java.util.ArrayList;
import java.util.List;

/** Who asks which clusters, and where a job goes when none of those can take it. */
public enum Organisation {
  /** One broker asks every cluster. */
  CENTRAL,

  /**
   * The broker of the job's site asks its clusters. If none can, it hands the job up, and the top
   * broker takes the best offer of all other sites.
   */
  HIERARCHICAL,

  /** Each cluster is its own broker, and hands what it cannot take to the next in a ring. */
  PEER_TO_PEER;

  /** The clusters that one broker asks together. */
  record Round<J>(String broker, List<Provider<J>> providers) {}

  <J> List<Round<J>> rounds(List<Provider<J>> all, int home) {
    List<Round<J>> rounds = new ArrayList<>();
    switch (this) {
      case CENTRAL -> rounds.add(new Round<>("the central broker", all));
      case HIERARCHICAL -> {
        String site = all.get(home).site();
        List<Provider<J>> near = all.stream().filter(one -> one.site().equals(site)).toList();
        List<Provider<J>> far = all.stream().filter(one -> !one.site().equals(site)).toList();
        rounds.add(new Round<>("the broker of site " + site, near));
        if (!far.isEmpty()) {
          rounds.add(new Round<>("the top broker", far));
        }
      }
      case PEER_TO_PEER -> {
        for (int hop = 0; hop < all.size(); hop++) {
          Provider<J> peer = all.get((home + hop) % all.size());
          rounds.add(new Round<>("peer " + peer.name(), List.of(peer)));
        }
      }
    }
    return rounds;
  }

  @Override
  public String toString() {
    return Spelling.of(this);
  }
}
