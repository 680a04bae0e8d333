package dev.punctual.spark.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.codahale.metrics.Counter;
import dev.punctual.input.BadInputException;
import dev.punctual.spark.DeadlineListener;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ListenersTest {
  private final Counter lost = new Counter();
  private final Listeners listeners = new Listeners(lost);
  private final DeadlineListener bad = new DeadlineListener() {};
  private final DeadlineListener good = new DeadlineListener() {};

  @Test
  void oneThatHangsLosesCallsAndHoldsNobodyUp() throws InterruptedException {
    var never = new Semaphore(0);
    var called = new Semaphore(0);
    listeners.add(bad);
    listeners.add(good);

    for (int i = 0; i < Listeners.MOST_BEHIND + 6; i++) {
      listeners.tell(
          listener -> {
            if (listener == bad) {
              never.acquireUninterruptibly();
            } else {
              called.release();
            }
          });
      called.acquire();
    }
    listeners.stop(Duration.ofMillis(10));

    assertThat(lost.getCount()).isEqualTo(5);
    never.release();
  }

  @Test
  void oneThatThrowsGetsEveryCallInOrderAndOnce() {
    List<Integer> calls = new CopyOnWriteArrayList<>();
    listeners.add(bad);
    listeners.add(bad);
    listeners.add(good);
    listeners.remove(good);

    IntStream.range(0, 3)
        .forEach(
            number ->
                listeners.tell(
                    listener -> {
                      calls.add(number);
                      throw new StackOverflowError();
                    }));
    listeners.stop(Duration.ofMinutes(1));

    assertThat(calls).containsExactly(0, 1, 2);
    assertThat(lost.getCount()).isEqualTo(3);
  }

  @Test
  void aClassThatIsNoListenerIsNamed() {
    assertThatThrownBy(() -> Listeners.instantiate("java.lang.String"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(
            "spark.punctual.listeners", "java.lang.String", "DeadlineListener");
  }
}
