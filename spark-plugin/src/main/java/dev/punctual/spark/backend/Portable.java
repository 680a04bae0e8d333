package dev.punctual.spark.backend;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import scala.collection.mutable.ArrayBuffer;

/**
 * Reaches members by name. A direct call to anything that returns a Scala {@code Seq} compiles, and
 * then fails to link on the other Scala version.
 */
public final class Portable {
  private static final ClassValue<Map<String, Optional<MethodHandle>>> GETTERS =
      new ClassValue<>() {
        @Override
        protected Map<String, Optional<MethodHandle>> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private static final Method APPEND =
      Arrays.stream(ArrayBuffer.class.getMethods())
          .filter(method -> method.getName().equals("$plus$eq") && method.getParameterCount() == 1)
          .findFirst()
          .orElseThrow();

  private Portable() {}

  static boolean has(Object target, String method) {
    return getter(target, method).isPresent();
  }

  /** Calls a public method that takes no arguments. */
  static Object get(Object target, String method) {
    try {
      return getter(target, method)
          .orElseThrow(() -> new NoSuchMethodError(target.getClass().getName() + "." + method))
          .invokeExact(target);
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new IllegalStateException(e);
    }
  }

  /** Calls a public method that takes no arguments and returns a Scala collection. */
  public static <T> List<T> list(Object target, String method, Class<T> elements) {
    List<T> list = new ArrayList<>();
    var iterator = ((scala.collection.Iterable<?>) get(target, method)).iterator();
    while (iterator.hasNext()) {
      list.add(elements.cast(iterator.next()));
    }
    return list;
  }

  /** A buffer of these elements. Appending has another return type in each Scala version. */
  static <T> ArrayBuffer<T> buffer(List<T> elements) {
    var buffer = new ArrayBuffer<T>(elements.size());
    try {
      for (T element : elements) {
        APPEND.invoke(buffer, element);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
    return buffer;
  }

  static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private static Optional<MethodHandle> getter(Object target, String method) {
    Class<?> type = target.getClass();
    return GETTERS.get(type).computeIfAbsent(method, name -> find(type, name));
  }

  private static Optional<MethodHandle> find(Class<?> type, String name) {
    try {
      MethodHandle handle = MethodHandles.lookup().unreflect(type.getMethod(name));
      return Optional.of(handle.asType(MethodType.methodType(Object.class, Object.class)));
    } catch (NoSuchMethodException | IllegalAccessException e) {
      return Optional.empty();
    }
  }
}
