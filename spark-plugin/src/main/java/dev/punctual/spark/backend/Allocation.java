package dev.punctual.spark.backend;

import java.lang.reflect.Field;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.spark.ExecutorAllocationClient;
import org.apache.spark.ExecutorAllocationManager;
import org.apache.spark.SparkContext;
import org.apache.spark.resource.ResourceProfile;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Option;
import scala.collection.immutable.Map;

/**
 * Narrows the bounds within which Spark's dynamic allocation works. Only Spark releases executors,
 * by its own rules, so it keeps those with shuffle or cached data as it always does.
 */
final class Allocation {
  private static final Logger LOG = LoggerFactory.getLogger(Allocation.class);
  private static final int PROFILE = ResourceProfile.DEFAULT_RESOURCE_PROFILE_ID();
  private static final String PRIVATE =
      ExecutorAllocationManager.class.getName().replace('.', '$') + "$$";

  private final ExecutorAllocationManager manager;
  private final ExecutorAllocationClient client;
  private final Field maximum;
  private final Field minimum;
  private final int least;
  private final int most;
  private volatile boolean oneProfile = true;

  private Allocation(ExecutorAllocationManager manager) throws ReflectiveOperationException {
    this.manager = manager;
    client = (ExecutorAllocationClient) field(PRIVATE + "client").get(manager);
    maximum = field("maxNumExecutors");
    minimum = field("minNumExecutors");
    least = minimum.getInt(manager);
    most = maximum.getInt(manager);
  }

  /** Empty without dynamic allocation. */
  static Optional<Allocation> of(SparkContext context) throws ReflectiveOperationException {
    Option<ExecutorAllocationManager> manager = context.executorAllocationManager();
    return manager.isDefined() ? Optional.of(new Allocation(manager.get())) : Optional.empty();
  }

  /** Spark has one maximum for all resource profiles, so it cannot be narrowed for one of them. */
  boolean canBeLimited() {
    return oneProfile;
  }

  /**
   * Keeps Spark from releasing the reserve: alone it would count only tasks, and leave no slot
   * over. It takes no lock, as the manager holds its own while it waits for the cluster.
   */
  void keep(int executors) {
    try {
      minimum.setInt(manager, Math.min(most, Math.max(least, executors)));
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** With no limit, Spark is as it was configured. It may wait for the cluster manager. */
  void limit(OptionalInt limit) {
    synchronized (manager) {
      var targets = manager.numExecutorsTargetPerResourceProfileId();
      oneProfile = targets.size() == 1;
      int bound = narrow(oneProfile ? limit.orElse(most) : most);
      if (oneProfile && limit.isPresent()) {
        int target = (Integer) targets.get(PROFILE).get();
        int needed = manager.maxNumExecutorsNeededPerResourceProfile(PROFILE);
        int wanted = Math.min(bound, Math.max(target, needed));
        if (wanted != target && request(wanted)) {
          targets.put(PROFILE, wanted);
        }
      }
    }
  }

  private int narrow(int limit) {
    try {
      int bound = Math.max(minimum.getInt(manager), Math.min(most, limit));
      maximum.setInt(manager, bound);
      return bound;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /** As the manager does itself, with its preferences for hosts. */
  @SuppressWarnings("unchecked")
  private boolean request(int executors) {
    var localTasks =
        (scala.collection.Map<Object, Object>)
            Portable.get(manager, PRIVATE + "numLocalityAwareTasksPerResourceProfileId");
    Option<Object> local = localTasks.get(PROFILE);
    try {
      return client.requestTotalExecutors(
          new Map.Map1<>(PROFILE, executors),
          new Map.Map1<>(PROFILE, local.isDefined() ? local.get() : 0),
          (Map<Object, Map<String, Object>>)
              Portable.get(manager, PRIVATE + "rpIdToHostToLocalTaskCount"));
    } catch (Exception e) {
      // As while YARN restarts its application master. The next call tries again.
      LOG.debug("The cluster manager did not take a request for executors", e);
      return false;
    }
  }

  private static Field field(String name) throws NoSuchFieldException {
    return Portable.field(ExecutorAllocationManager.class, name);
  }
}
