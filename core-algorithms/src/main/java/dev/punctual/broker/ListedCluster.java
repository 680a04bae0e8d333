package dev.punctual.broker;

/** A provider that stands for one cluster of a {@link ClustersFile}. */
interface ListedCluster<J> extends Provider<J> {
  Member member();

  @Override
  default String name() {
    return member().name();
  }

  @Override
  default String site() {
    return member().site();
  }
}
