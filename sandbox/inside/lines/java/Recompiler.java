package assay;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.stream.*;
import javax.tools.ToolProvider;

/** Compiles a few sources over the classes that Maven made. */
final class Recompiler {
  /** Takes the folder of classes, the class path, then the sources. Gives the compiler's output if it failed. */
  static List<String> compile(List<String> words) throws IOException {
    Path classes = Paths.get(words.get(0));
    // In the folder itself, javac would find a module's descriptor and ask for a module path.
    Path fresh = Files.createTempDirectory("classes");
    List<String> args = new ArrayList<>(optionsBehind(classes));
    Collections.addAll(args, "-g", "-nowarn", "-encoding", "UTF-8", "-implicit:none", "-d", fresh.toString(), "-cp");
    args.addAll(words.subList(1, words.size()));
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    if (ToolProvider.getSystemJavaCompiler().run(null, said, said, args.toArray(new String[0])) != 0) {
      return Collections.singletonList(said.toString("UTF-8"));
    }
    for (Path made : classFilesIn(fresh)) {
      Path place = classes.resolve(fresh.relativize(made));
      Files.createDirectories(place.getParent());
      Files.move(made, place, StandardCopyOption.REPLACE_EXISTING);
    }
    return Collections.emptyList();
  }

  /** The runtime's class shows how Maven called the compiler. */
  private static List<String> optionsBehind(Path classes) throws IOException {
    Path runtime = classFilesIn(classes).stream().filter(path -> path.endsWith("AssayLines.class")).findAny().get();
    byte[] bytes = Files.readAllBytes(runtime);
    String level = String.valueOf(bytes[7] - 44);
    List<String> options = new ArrayList<>(Arrays.asList("-source", level, "-target", level));
    if (new String(bytes, StandardCharsets.ISO_8859_1).contains("MethodParameters")) options.add("-parameters");
    return options;
  }

  private static List<Path> classFilesIn(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(path -> path.toString().endsWith(".class")).collect(Collectors.toList());
    }
  }
}
