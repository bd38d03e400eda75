package assay;

import java.util.stream.Collectors;
import org.testng.*;

public final class TestNG implements Warm.Framework {
  @Override
  public void run(Class<?> type, Tally tally) {
    org.testng.TestNG runner = new org.testng.TestNG(false);
    runner.setVerbose(0);
    runner.setTestClasses(new Class<?>[] {type});
    runner.setMethodInterceptor((methods, context) ->
        methods.stream().filter(each -> tally.wants(key(type, each.getMethod()))).collect(Collectors.toList()));
    runner.addListener((ITestNGListener) new TestListenerAdapter() {
      @Override
      public void onTestStart(ITestResult test) {
        tally.started(key(type, test.getMethod()));
      }

      @Override
      public void onTestSuccess(ITestResult test) {
        tally.passed(key(type, test.getMethod()));
      }

      @Override
      public void onTestFailure(ITestResult test) {
        tally.failed(key(type, test.getMethod()), test.getThrowable());
      }

      @Override
      public void onConfigurationFailure(ITestResult setUp) {
        tally.classFailed(setUp.getThrowable());
      }
    });
    runner.run();
  }

  private static String key(Class<?> type, ITestNGMethod method) {
    return Tally.key(type.getName(), method.getMethodName());
  }
}
