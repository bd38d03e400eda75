package assay;

import org.junit.runner.*;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.*;

public final class JUnit4 implements Warm.Framework {
  @Override
  public void run(Class<?> type, Tally tally) {
    RunNotifier notifier = new RunNotifier();
    notifier.addListener(new RunListener() {
      @Override
      public void testStarted(Description test) {
        tally.started(key(test));
      }

      @Override
      public void testFailure(Failure failure) {
        if (tally.wants(key(failure.getDescription()))) tally.failed(key(failure.getDescription()), failure.getException());
        else tally.classFailed(failure.getException());
        if (tally.isOver()) notifier.pleaseStop();
      }

      @Override
      public void testFinished(Description test) {
        tally.passed(key(test));
      }
    });
    Filter chosen = new Filter() {
      @Override
      public boolean shouldRun(Description test) {
        return test.isTest() ? tally.wants(key(test)) : test.getChildren().stream().anyMatch(this::shouldRun);
      }

      @Override
      public String describe() {
        return "the chosen tests";
      }
    };
    try {
      Request.aClass(type).filterWith(chosen).getRunner().run(notifier);
    } catch (StoppedByUserException stopped) {
      // The first failure is the answer.
    }
  }

  private static String key(Description test) {
    return Tally.key(test.getClassName(), String.valueOf(test.getMethodName()));
  }
}
