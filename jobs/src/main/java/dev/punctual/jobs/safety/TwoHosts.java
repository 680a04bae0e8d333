package dev.punctual.jobs.safety;

import org.apache.spark.deploy.master.Master;
import org.apache.spark.deploy.worker.Worker;

/**
 * A standalone master with two workers, in one process. Each worker has a loopback address of its
 * own, because Spark launches a speculative copy only on another host.
 */
public final class TwoHosts {
  private TwoHosts() {}

  public static void main(String[] args) {
    for (int host = 1; host <= Session.EXECUTORS; host++) {
      // Room for one executor: the scripts give each 512 MiB.
      String options =
          "--host 127.0.0.%d --webui-port 0 --cores 4 --memory 600m --work-dir worker-%d %s"
              .formatted(host, host, "spark://127.0.0.1:7077");
      new Thread(() -> Worker.main(options.split(" "))).start();
    }
    Master.main("--host 127.0.0.1 --port 7077 --webui-port 0".split(" "));
  }
}
