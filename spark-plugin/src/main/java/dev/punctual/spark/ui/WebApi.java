package dev.punctual.spark.ui;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.lang3.reflect.ConstructorUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.status.api.v1.TaskData;
import org.apache.spark.ui.JettyUtils;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.ui.SparkUITab;
import org.apache.spark.ui.UIUtils;
import scala.Function0;
import scala.Function1;
import scala.Option;
import scala.xml.Unparsed;

/**
 * All that the tab asks of Spark's web server. Requests are of javax in Spark 3.5 and of jakarta in
 * 4, and Jetty's package moves again in 4.3, so it names none of their types and calls by name.
 */
final class WebApi {
  private interface Call {
    Object run() throws ReflectiveOperationException;
  }

  private final SparkUI ui;

  WebApi(SparkUI ui) {
    this.ui = ui;
  }

  /** One HTTP request. */
  final class Request {
    private final Object servletRequest;

    private Request(Object servletRequest) {
      this.servletRequest = servletRequest;
    }

    /** Empty if it is absent. */
    String parameter(String name) {
      return Objects.toString(
          call(() -> MethodUtils.invokeMethod(servletRequest, "getParameter", name)), "");
    }

    /** A proxy may name its prefix in each request. */
    Site site() {
      return new Site(
          (String)
              call(
                  () ->
                      MethodUtils.invokeStaticMethod(
                          UIUtils.class, "prependBaseUri", servletRequest, ui.basePath(), "")));
    }

    /** Puts Spark's header and tabs around some HTML. Releases differ in their trailing flags. */
    String frame(SparkUITab tab, String title, String html) {
      Method header =
          Arrays.stream(UIUtils.class.getMethods())
              .filter(method -> method.getName().equals("headerSparkPage"))
              .findFirst()
              .orElseThrow();
      Function0<Unparsed> content = () -> new Unparsed(html);
      Object[] arguments =
          Arrays.copyOf(
              new Object[] {servletRequest, title, content, tab, Option.empty()},
              header.getParameterCount());
      Arrays.fill(arguments, 5, arguments.length, false);
      return "<!DOCTYPE html>" + call(() -> header.invoke(null, arguments));
    }
  }

  void serve(String path, String contentType, Function<Request, String> page) {
    Function1<Object, String> responder = request -> page.apply(new Request(request));
    Function1<String, String> asItIs = text -> text;
    Object servlet =
        call(
            () ->
                ConstructorUtils.invokeConstructor(
                    JettyUtils.ServletParams.class, responder, contentType, asItIs));
    Object handler =
        call(
            () ->
                MethodUtils.invokeStaticMethod(
                    JettyUtils.class,
                    "createServletHandler",
                    path,
                    servlet,
                    ui.conf(),
                    ui.basePath()));
    var unused = call(() -> MethodUtils.invokeMethod(ui, "attachHandler", handler));
  }

  /** Those of the tasks of an attempt at a stage that Spark's UI still has. */
  List<Timeline.Task> tasks(int stage, int attempt, int most) {
    var found =
        (scala.collection.Iterable<?>)
            call(() -> MethodUtils.invokeMethod(ui.store(), "taskList", stage, attempt, most));
    List<Timeline.Task> tasks = new ArrayList<>();
    for (var each = found.iterator(); each.hasNext(); ) {
      var task = (TaskData) each.next();
      long launch = task.launchTime().toInstant().toEpochMilli();
      boolean ended = task.duration().isDefined() && !task.status().equals("RUNNING");
      // Spark stamps a finish after it has reused the slot, so whole durations would overlap.
      long finish =
          ended ? launch + (Long) task.duration().get() - task.schedulerDelay() : Long.MAX_VALUE;
      tasks.add(new Timeline.Task(task.index(), task.executorId(), launch, finish, task.status()));
    }
    return tasks;
  }

  private static Object call(Call call) {
    try {
      return call.run();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("A call to Spark's UI has failed", e);
    }
  }
}
