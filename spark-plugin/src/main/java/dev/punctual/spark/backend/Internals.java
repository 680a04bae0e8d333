package dev.punctual.spark.backend;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.apache.spark.scheduler.Pool;
import org.apache.spark.scheduler.SchedulableBuilder;
import org.apache.spark.scheduler.TaskSetManager;

/**
 * Checks, before anything is changed, what no guard could catch later. A call to a member that has
 * gone throws, and so hands scheduling back. But an override of one is silently never called, and a
 * new abstract method would throw inside Spark.
 */
final class Internals {
  private static final String TOO_OLD = "([012]|3\\.[0-4])\\..*";

  private Internals() {}

  static void check(String sparkVersion) throws ReflectiveOperationException {
    if (sparkVersion.matches(TOO_OLD)) {
      throw new ReflectiveOperationException(
          "Punctual needs Spark 3.5 or later, and this is Spark " + sparkVersion);
    }
    checkFit(SteeredTaskSet.class, TaskSetManager.class);
    checkFit(SteeredRootPool.class, Pool.class);
    checkFit(SteeringBuilder.class, SchedulableBuilder.class);
  }

  /** Every public method of our classes is an override. */
  private static void checkFit(Class<?> ours, Class<?> sparks) throws NoSuchMethodException {
    for (Method method : ours.getMethods()) {
      boolean fits =
          method.getDeclaringClass() == ours
              ? sparks.getMethod(method.getName(), method.getParameterTypes()).getReturnType()
                  == method.getReturnType()
              : !Modifier.isAbstract(method.getModifiers());
      if (!fits) {
        throw new NoSuchMethodException(method.toString());
      }
    }
  }
}
