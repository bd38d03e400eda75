
/**
 * What Java's wraps call. The driver copies it into each package that has some, and fills in the folder.
 * It keeps to Java 6, and has no imports, which a class of that package might clash with.
 */
@SuppressWarnings("all")
final class AssayLines {
  private static final String FOLDER = "ASSAY_LINES";
  private static final int ACTIVE = active();
  private static final java.util.Map<Integer, String> LAST_TEST = new java.util.concurrent.ConcurrentHashMap<Integer, String>();

  private AssayLines() {}

  static boolean on(int id) {
    if (ACTIVE == 0 || ACTIVE == id) report(id);
    return ACTIVE == id;
  }

  static boolean value(int id, boolean value) { return on(id) != value; }
  static byte value(int id, byte value) { return on(id) ? (byte) (value + 1) : value; }
  static short value(int id, short value) { return on(id) ? (short) (value + 1) : value; }
  static char value(int id, char value) { return on(id) ? (char) (value + 1) : value; }
  static int value(int id, int value) { return on(id) ? value + 1 : value; }
  static long value(int id, long value) { return on(id) ? value + 1 : value; }
  static float value(int id, float value) { return on(id) ? (value + 1 > value ? value + 1 : 0) : value; }
  static double value(int id, double value) { return on(id) ? (value + 1 > value ? value + 1 : 0) : value; }

  static <T> T value(int id, T value) {
    if (ACTIVE == 0) report(id);
    if (ACTIVE != id) return value;
    Object other = wrong(id, value);
    report(other == value ? -id : id);
    return (T) other;
  }

  /** A switch's subject, made wrong only where it matches one label. */
  static byte label(int id, byte value, String label) { return matches(value, label) ? value(id, value) : value; }
  static short label(int id, short value, String label) { return matches(value, label) ? value(id, value) : value; }
  static char label(int id, char value, String label) { return matches(value, label) ? value(id, value) : value; }
  static int label(int id, int value, String label) { return matches(value, label) ? value(id, value) : value; }
  static <T> T label(int id, T value, String label) { return matches(value, label) ? value(id, value) : value; }

  /** A label is `=` and its value, or else a name, which only an enum's constant can be held against. */
  private static boolean matches(Object value, String label) {
    if (!label.startsWith("=")) return !(value instanceof Enum) || ((Enum) value).name().equals(label);
    return label.equals("=" + (value instanceof Character ? Integer.valueOf((Character) value) : value));
  }

  private static Object wrong(int id, Object value) {
    if (value == null) return null;
    if (value instanceof String) return "~" + value;
    if (value instanceof Boolean) return !(Boolean) value;
    if (value instanceof Byte) return value(id, ((Byte) value).byteValue());
    if (value instanceof Short) return value(id, ((Short) value).shortValue());
    if (value instanceof Character) return value(id, ((Character) value).charValue());
    if (value instanceof Integer) return (Integer) value + 1;
    if (value instanceof Long) return (Long) value + 1;
    if (value instanceof Float) return value(id, ((Float) value).floatValue());
    if (value instanceof Double) return value(id, ((Double) value).doubleValue());
    if (value instanceof java.math.BigDecimal) return ((java.math.BigDecimal) value).add(java.math.BigDecimal.ONE);
    if (value instanceof java.math.BigInteger) return ((java.math.BigInteger) value).add(java.math.BigInteger.ONE);
    if (value instanceof StringBuilder) return new StringBuilder("~").append(value);
    if (value instanceof Enum) {
      Object[] all = ((Enum) value).getDeclaringClass().getEnumConstants();
      return all[(((Enum) value).ordinal() + 1) % all.length];
    }
    Class<?> type = value.getClass();
    if (type.isArray()) {
      int length = java.lang.reflect.Array.getLength(value);
      Object rest = java.lang.reflect.Array.newInstance(type.getComponentType(), Math.abs(length - 1));
      if (length > 0) System.arraycopy(value, 1, rest, 0, length - 1);
      return rest;
    }
    try {
      if (type.getName().equals("java.util.Optional")) return type.getMethod("empty").invoke(null);
      if (value instanceof java.util.Map && !((java.util.Map) value).isEmpty()) return emptyLike(type, new java.util.HashMap());
      if (!(value instanceof java.util.Collection) || ((java.util.Collection) value).isEmpty()) return null;
      java.util.List items = new java.util.ArrayList((java.util.Collection) value);
      Object plain = value instanceof java.util.Set ? new java.util.LinkedHashSet() : new java.util.ArrayList();
      java.util.Collection rest = (java.util.Collection) emptyLike(type, plain);
      rest.addAll(items.subList(1, items.size()));
      return rest;
    } catch (Exception unmade) {
      return null;
    }
  }

  /** Code can know a hidden class only by its interface, so any other class with that interface will do. */
  private static Object emptyLike(Class<?> type, Object plain) throws Exception {
    return java.lang.reflect.Modifier.isPublic(type.getModifiers()) ? type.getConstructor().newInstance() : plain;
  }

  private static int active() {
    java.util.Scanner file = null;
    try {
      file = new java.util.Scanner(new java.io.File(FOLDER, "breakage"));
      return Integer.parseInt(file.next());
    } catch (java.io.IOException error) {
      throw new IllegalStateException(error);
    } finally {
      if (file != null) file.close();
    }
  }

  private static void report(int id) {
    String test = System.getProperty("assay.test", "");
    if (test.equals(LAST_TEST.get(id))) return;
    LAST_TEST.put(id, test);
    // A class is set up once, for every test that uses it.
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getMethodName().equals("<clinit>")) test = "";
    }
    try {
      java.io.OutputStream hits = new java.io.FileOutputStream(FOLDER + "/hits", true);
      hits.write((id + "\t" + test + "\n").getBytes("UTF-8"));
      hits.close();
    } catch (java.io.IOException error) {
      throw new IllegalStateException(error);
    }
  }
}
