package assay;

import java.util.*;

/** The results of one run, by `class#method`. A method that runs with many arguments is judged on its worst. */
final class Tally {
  private final Set<String> wanted;
  private final boolean stopsEarly;
  private final Map<String, String> failures = new HashMap<>();
  private final Set<String> passed = new HashSet<>();
  private String currentClass;

  Tally(List<String> tests, boolean stopsEarly) {
    this.wanted = new LinkedHashSet<>(tests);
    this.stopsEarly = stopsEarly;
  }

  static String key(String className, String method) {
    return className + "#" + method.replaceFirst("(?s)[^\\p{L}\\p{N}_$].*", "");
  }

  Set<String> classes() {
    Set<String> names = new LinkedHashSet<>();
    for (String test : wanted) names.add(test.substring(0, test.indexOf('#')));
    return names;
  }

  boolean wants(String test) {
    return wanted.contains(test) && test.startsWith(currentClass + "#");
  }

  synchronized boolean isOver() {
    return stopsEarly && !failures.isEmpty();
  }

  /** What runs outside a test, such as set-up, is marked with the class. */
  void enter(String className) {
    currentClass = className;
    started(className);
  }

  void started(String test) {
    System.setProperty("assay.test", test);
  }

  synchronized void passed(String test) {
    passed.add(test);
    started(currentClass);
  }

  synchronized void failed(String test, Throwable error) {
    failures.putIfAbsent(test, String.valueOf(error));
    started(currentClass);
  }

  void classFailed(Throwable error) {
    for (String test : wanted) if (wants(test)) failed(test, error);
  }

  /** Three words for each test that ran: its name, its status and its message. */
  synchronized List<String> rows() {
    List<String> rows = new ArrayList<>();
    for (String test : wanted) {
      if (failures.containsKey(test)) Collections.addAll(rows, test, "failed", failures.get(test));
      else if (passed.contains(test)) Collections.addAll(rows, test, "passed", "");
    }
    return rows;
  }
}
