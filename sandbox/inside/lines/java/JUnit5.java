package assay;

import java.util.Optional;
import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

public final class JUnit5 implements Warm.Framework {
  @Override
  public void run(Class<?> type, Tally tally) {
    PostDiscoveryFilter chosen = test -> FilterResult.includedIf(key(test.getSource()).map(tally::wants).orElse(true));
    LauncherDiscoveryRequest request = LauncherDiscoveryRequestBuilder.request()
        .selectors(DiscoverySelectors.selectClass(type))
        .filters(chosen)
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
        .build();
    LauncherFactory.create().execute(request, new TestExecutionListener() {
      /** A dynamic test may name no method, and then counts for its factory. */
      private String current;

      @Override
      public void executionStarted(TestIdentifier test) {
        current = key(test.getSource()).orElse(current);
        if (current != null) tally.started(current);
      }

      @Override
      public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        String name = key(test.getSource()).orElse(test.isTest() ? current : null);
        Throwable error = result.getThrowable().orElse(null);
        boolean hasFailed = result.getStatus() == TestExecutionResult.Status.FAILED;
        if (hasFailed && name == null) tally.classFailed(error);
        else if (hasFailed) tally.failed(name, error);
        else if (name != null) tally.passed(name);
      }
    });
  }

  private static Optional<String> key(Optional<TestSource> source) {
    return source.filter(MethodSource.class::isInstance).map(MethodSource.class::cast)
        .map(method -> Tally.key(method.getClassName(), method.getMethodName()));
  }
}
