package assay;

import java.io.*;
import java.net.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.*;

/**
 * Runs one module's tests again and again. Libraries stay loaded, and the project's own classes are loaded afresh.
 * Takes the framework's class, then the folders of classes. Requests and answers are lists of percent-encoded words.
 */
public final class Warm {
  public static void main(String[] args) throws Exception {
    // Standard input is a socket, so answers go back through it, clear of whatever the tests print.
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    PrintStream answers = new PrintStream(new FileOutputStream(FileDescriptor.in), true);
    Framework framework = args[0].isEmpty() ? null : (Framework) Class.forName("assay." + args[0]).getConstructor().newInstance();
    List<String> folders = Arrays.asList(args).subList(1, args.length);
    System.setProperty("java.class.path", String.join(":", folders) + ":" + System.getProperty("java.class.path"));
    for (String line; (line = requests.readLine()) != null; ) {
      List<String> words = new ArrayList<>();
      for (Matcher word = Pattern.compile("\"([^\"]*)\"").matcher(line); word.find(); ) {
        words.add(URLDecoder.decode(word.group(1), "UTF-8"));
      }
      String verb = words.remove(0);
      List<String> answer = verb.equals("compile") ? Recompiler.compile(words) : run(framework, folders, words, verb.equals("try"));
      StringJoiner encoded = new StringJoiner(",", "[", "]");
      for (String word : answer) encoded.add('"' + URLEncoder.encode(word, "UTF-8").replace("+", "%20") + '"');
      answers.println(encoded);
    }
    Runtime.getRuntime().halt(0);
  }

  private static List<String> run(Framework framework, List<String> folders, List<String> tests, boolean stopsEarly)
      throws IOException {
    Properties properties = (Properties) System.getProperties().clone();
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    Tally tally = new Tally(tests, stopsEarly);
    try (PrintStream nowhere = new PrintStream("/dev/null"); URLClassLoader loader = new OwnFirst(folders)) {
      System.setIn(new ByteArrayInputStream(new byte[0]));
      System.setOut(nowhere);
      System.setErr(nowhere);
      for (String name : tally.classes()) {
        if (tally.isOver()) break;
        Thread.currentThread().setContextClassLoader(loader);
        tally.enter(name);
        try {
          framework.run(Class.forName(name, false, loader), tally);
        } catch (Throwable error) {
          tally.classFailed(error);
        }
      }
    } finally {
      Thread.interrupted();
      System.setProperties(properties);
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
    return tally.rows();
  }

  interface Framework {
    void run(Class<?> type, Tally tally) throws Exception;
  }

  /** As on Surefire's class path, the project comes before its libraries, one of which may be its own old release. */
  private static final class OwnFirst extends URLClassLoader {
    OwnFirst(List<String> folders) throws IOException {
      super(new URL[0]);
      for (String folder : folders) addURL(new File(folder).toURI().toURL());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) return loaded;
      return findResource(name.replace('.', '/') + ".class") == null ? super.loadClass(name, resolves) : findClass(name);
    }

    @Override
    public URL getResource(String name) {
      URL own = findResource(name);
      return own == null ? super.getResource(name) : own;
    }
  }
}
