package dev.punctual.benchmarks.speed;

/** How large the inputs are. */
enum Scale {
  SMALL(10, 5, 2, 10),
  USUAL(10_000, 500, 50, 40),
  TEN_TIMES(100_000, 5_000, 500, 400);

  /** Of a graph. */
  final int tasks;

  /** Of a workload or a trace. */
  final int jobs;

  /** Of an event log, or of the shorter workload. */
  final int queries;

  /** Of training. */
  final int episodes;

  Scale(int tasks, int jobs, int queries, int episodes) {
    this.tasks = tasks;
    this.jobs = jobs;
    this.queries = queries;
    this.episodes = episodes;
  }
}
